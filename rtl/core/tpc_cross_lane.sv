// SHUFFLE, MOV_GROUP and MOV_DUAL_GROUP. A vector is four dual groups of two groups of eight lanes. Combinational.
module tpc_cross_lane
  import tpc_isa_pkg::*;
  import tpc_pkg::*;
(
    input  mnemonic_e mnemonic_i,
    input  slot_t     fields_i,
    input  vector_t   source_i,
    input  vector_t   controls_i,          // of a group move, its byte mask in every lane
    input  logic      control_is_scalar_i,  // and so one byte
    output vector_t   value_o,
    output bytes_t    written_o
);
  // Where each group comes from, and whether it is written.
  logic [7:0][2:0] from;
  logic [7:0] is_written;

  always_comb begin
    logic [3:0][1:0] sources, enables;
    logic [3:0] dual_groups;
    sources = {mov_dg_sdg3(fields_i), mov_dg_sdg2(fields_i), mov_dg_sdg1(fields_i), mov_dg_sdg0(fields_i)};
    enables = {mov_dg_weg3(fields_i), mov_dg_weg2(fields_i), mov_dg_weg1(fields_i), mov_dg_weg0(fields_i)};
    dual_groups = '1;
    if (mnemonic_i == OpMovG) begin
      sources = {2'd3, 2'd2, 2'd1, 2'd0};
      enables = {4{mov_g_g_en(fields_i)}};
      dual_groups = mov_g_dg_en(fields_i);
    end else if (mov_dg_all(fields_i) == '0) begin
      sources = {4{mov_dg_src(fields_i)}};
      enables = {4{mov_dg_wr_ug(fields_i), mov_dg_wr_lg(fields_i)}};
      dual_groups = 4'd1 << mov_dg_dst(fields_i);
    end
    for (int group = 0; group < 8; group++) begin
      from[group] = {sources[group/2], group[0] != (mnemonic_i == OpMovG)};
      is_written[group] = dual_groups[group/2] && enables[group/2][group%2];
    end
  end

  always_comb begin
    logic [7:0] control;
    logic unused_bits;
    control = '0;
    value_o = '0;
    written_o = '0;
    if (mnemonic_i == OpShuffle) begin
      for (int index = 0; index < VectorBytes; index++) begin
        control = control_is_scalar_i ? controls_i[0][7:0] : controls_i[index/4][8*(index%4)+:8];
        value_o[index/4][8*(index%4)+:8] = source_i[{index[7:6], control[5], control[2:0]}][8*(index%4)+:8];
        written_o[index] = control[7];
      end
    end else if (mnemonic_i inside {OpMovG, OpMovDg}) begin
      for (int lane = 0; lane < Lanes; lane++) value_o[lane] = source_i[{from[lane/8], lane[2:0]}];
      for (int group = 0; group < 8; group++) written_o[32*group+:32] = is_written[group] ? controls_i[0] : '0;
    end
    unused_bits = ^control;
  end
endmodule

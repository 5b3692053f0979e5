// The VPU: 64 lanes of arithmetic, a second multiply-add in each for the x2 forms, moves and cross-lane moves.
// Combinational.
module tpc_vector_unit
  import tpc_isa_pkg::*;
  import tpc_alu_pkg::*;
  import tpc_pkg::*;
  import tpc_vector_pkg::*;
(
    input  instruction_t instruction_i,
    input  vector_t      a_i,
    input  vector_t      b_i,
    input  vector_t      c_i,
    input  vector_t      d_i,
    input  vector_t      second_a_i,
    input  vector_t      second_c_i,
    output vector_t      value_o,
    output vector_t      second_value_o,
    output bytes_t       written_o
);
  alu_control_t control;
  bytes_t carry_bits;
  logic [Lanes-1:0] carries, flags;
  vector_t computed, high;

  assign control = instruction_i.alu;
  assign carry_bits = c_i[7:0];

  always_comb begin
    carries = '0;
    if (instruction_i.sources[C] == VectorCarry) begin
      for (int lane = 0; lane < Lanes; lane++) carries[lane] = carry_bits[4*lane];
    end
  end

  tpc_alu #(
      .Lanes(Lanes)
  ) u_lanes (
      .control_i(control),
      .a_i,
      .b_i,
      .c_i,
      .d_i,
      .carry_i  (carries),
      .value_o  (computed),
      .high_o   (high),
      .flag_o   (flags)
  );

  vector_t moved, crossed;
  bytes_t moved_bytes, crossed_bytes;

  tpc_vector_move u_move (
      .instruction_i,
      .source_i (a_i),
      .value_o  (moved),
      .written_o(moved_bytes)
  );

  tpc_cross_lane u_cross_lane (
      .mnemonic_i         (instruction_i.mnemonic),
      .fields_i           (instruction_i.fields),
      .source_i           (a_i),
      .controls_i         (b_i),
      .control_is_scalar_i(instruction_i.sources[B].kind != KindVector),
      .value_o            (crossed),
      .written_o          (crossed_bytes)
  );

  always_comb begin
    written_o = '1;
    if (control.op == AluCompare) begin
      value_o = vector_t'(bytes_of_lanes(flags));
    end else if (control.op != AluNone) begin
      value_o = computed;
    end else if (instruction_i.mnemonic == OpMov) begin
      value_o   = moved;
      written_o = moved_bytes;
    end else begin
      value_o   = crossed;
      written_o = crossed_bytes;
    end
  end

  always_comb begin
    second_value_o = high;
    if (instruction_i.second_dest == VectorCarry) begin
      second_value_o = vector_t'(bytes_of_lanes(flags));
    end else if (instruction_i.mnemonic == OpMov) begin
      second_value_o = second_a_i;
    end else if (instruction_i.is_paired) begin
      for (int lane = 0; lane < Lanes; lane++) second_value_o[lane] = fused(control.op, control.negates, second_a_i[lane], d_i[lane], second_c_i[lane]);
    end
  end
endmodule

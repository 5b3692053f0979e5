// Lanes of arithmetic under one control. Combinational.
module tpc_alu
  import tpc_alu_pkg::*;
#(
    parameter int unsigned Lanes = 1
) (
    input  alu_control_t                   control_i,
    input  logic         [Lanes-1:0][31:0] a_i,
    input  logic         [Lanes-1:0][31:0] b_i,
    input  logic         [Lanes-1:0][31:0] c_i,
    input  logic         [Lanes-1:0][31:0] d_i,
    input  logic         [Lanes-1:0]       carry_i,
    output logic         [Lanes-1:0][31:0] value_o,
    output logic         [Lanes-1:0][31:0] high_o,
    output logic         [Lanes-1:0]       flag_o
);
  always_comb begin
    alu_words_t words;
    logic flag;
    words = '0;
    flag = 1'b0;
    value_o = '0;
    high_o = '0;
    flag_o = '0;
    if (control_i.op != AluNone) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        words = compute(control_i, a_i[lane], b_i[lane], c_i[lane], d_i[lane], carry_i[lane], flag);
        value_o[lane] = words.value;
        high_o[lane] = words.high;
        flag_o[lane] = flag;
      end
    end
  end
endmodule

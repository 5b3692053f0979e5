// One lane of the core's arithmetic, with plain ports for a test.
module float_unit
  import tpc_alu_pkg::*;
(
    input  logic [ 2:0] operation_i,  // as Operation in float_test.cpp
    input  logic        is_signed_i,
    input  logic [ 2:0] rounding_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    output logic [31:0] value_o
);
  alu_control_t control;
  number_e integer_type;
  logic [31:0] unused_high;
  logic unused_flag;

  assign integer_type = is_signed_i ? Signed : Unsigned;

  always_comb begin
    control = '0;
    control.source = operation_i == 3'd5 ? integer_type : Float;
    control.target = operation_i == 3'd4 ? integer_type : Float;
    control.rounding = rounding_i;
    case (operation_i)
      3'd0: control.op = AluAdd;
      3'd1: control.op = AluSub;
      3'd2: control.op = AluMul;
      3'd3: control.op = AluMultiplyAdd;
      3'd4, 3'd5: control.op = AluConvert;
      default: control.op = AluNearbyInt;
    endcase
  end

  tpc_alu u_alu (
      .control_i(control),
      .a_i,
      .b_i,
      .c_i,
      .d_i      ('0),
      .carry_i  ('0),
      .value_o,
      .high_o   (unused_high),
      .flag_o   (unused_flag)
  );
endmodule

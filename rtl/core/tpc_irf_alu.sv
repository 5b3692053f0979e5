// The five lanes of IRF arithmetic, which only the SPU slot has. Combinational.
module tpc_irf_alu (
    input  logic [  4:0] op_i,
    input  logic [159:0] a_i,
    input  logic [159:0] b_i,
    output logic [159:0] value_o,
    output logic [  4:0] holds_o   // the compare, in each lane
);
  for (genvar dim = 0; dim < tpc_irf_pkg::Dims; dim++) begin : gen_lanes
    logic [31:0] a, b, value, magnitude, shifted;
    logic [7:0] places;
    logic less, equal, holds, shifts_left;

    assign a = a_i[dim*32+:32];
    assign b = b_i[dim*32+:32];
    assign less = $signed(a) < $signed(b);
    assign equal = a == b;
    assign magnitude = a[31] ? -a : a;

    // The count is the signed low byte, and a negative one turns the shift around.
    assign places = b[7] ? -b[7:0] : b[7:0];
    assign shifts_left = (op_i == tpc_irf_pkg::IrfShl) != b[7];
    assign shifted = shifts_left ? a << places : a >> places;

    always_comb begin
      case (op_i)
        tpc_irf_pkg::IrfAdd: value = a + b;
        tpc_irf_pkg::IrfSub: value = a - b;
        tpc_irf_pkg::IrfMul: value = a * b;
        tpc_irf_pkg::IrfMax: value = less ? b : a;
        tpc_irf_pkg::IrfMin: value = less ? a : b;
        tpc_irf_pkg::IrfAnd: value = a & b;
        tpc_irf_pkg::IrfOr: value = a | b;
        tpc_irf_pkg::IrfXor: value = a ^ b;
        tpc_irf_pkg::IrfNot: value = ~a;
        tpc_irf_pkg::IrfAbs: value = magnitude[31] ? 32'h7FFF_FFFF : magnitude;
        tpc_irf_pkg::IrfAbsNoSat: value = magnitude;
        tpc_irf_pkg::IrfShl, tpc_irf_pkg::IrfShr: value = shifted;
        default: value = a;
      endcase

      case (op_i)
        tpc_irf_pkg::IrfNotEqual: holds = !equal;
        tpc_irf_pkg::IrfLess: holds = less;
        tpc_irf_pkg::IrfLessEqual: holds = less || equal;
        tpc_irf_pkg::IrfGreater: holds = !less && !equal;
        tpc_irf_pkg::IrfGreaterEqual: holds = !less;
        default: holds = equal;
      endcase
    end

    assign value_o[dim*32+:32] = value;
    assign holds_o[dim] = holds;
  end
endmodule

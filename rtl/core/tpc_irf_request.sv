// What one slot's instruction asks of the IRF unit. Combinational.
module tpc_irf_request
  import tpc_isa_pkg::*;
  import tpc_irf_pkg::irf_request_t;
  import tpc_irf_pkg::irf_op_e;
  import tpc_pkg::*;
(
    input  instruction_t instruction_i,
    input  values_t      values_i,
    output irf_request_t request_o
);
  logic unused_inputs;
  assign unused_inputs = ^{instruction_i, values_i};

  irf_op_e op;
  logic a_is_scalar;

  assign a_is_scalar = instruction_i.sources[A].kind != KindIndex;

  always_comb begin
    case (instruction_i.mnemonic)
      OpAdd: op = tpc_irf_pkg::IrfAdd;
      OpSub: op = tpc_irf_pkg::IrfSub;
      OpMul: op = tpc_irf_pkg::IrfMul;
      OpMax: op = tpc_irf_pkg::IrfMax;
      OpMin: op = tpc_irf_pkg::IrfMin;
      OpAnd: op = tpc_irf_pkg::IrfAnd;
      OpOr: op = tpc_irf_pkg::IrfOr;
      OpXor: op = tpc_irf_pkg::IrfXor;
      OpNot: op = tpc_irf_pkg::IrfNot;
      OpAbs: op = abs_no_sat(instruction_i.fields) ? tpc_irf_pkg::IrfAbsNoSat : tpc_irf_pkg::IrfAbs;
      OpShl: op = tpc_irf_pkg::IrfShl;
      OpShr: op = tpc_irf_pkg::IrfShr;
      OpMov, OpSetIndx: op = tpc_irf_pkg::IrfMove;
      OpLdG: op = tpc_irf_pkg::IrfLoad;
      OpPrmtIndx: op = tpc_irf_pkg::IrfPermute;
      OpMovIrfDim: op = tpc_irf_pkg::IrfMoveDim;
      OpCmpEq: op = tpc_irf_pkg::IrfEqual;
      OpCmpNeq: op = tpc_irf_pkg::IrfNotEqual;
      OpCmpLess: op = tpc_irf_pkg::IrfLess;
      OpCmpLeq: op = tpc_irf_pkg::IrfLessEqual;
      OpCmpGrt: op = tpc_irf_pkg::IrfGreater;
      OpCmpGeq: op = tpc_irf_pkg::IrfGreaterEqual;
      default: op = tpc_irf_pkg::IrfCoordinates;
    endcase
    if (instruction_i.dest.kind != KindIndex && a_is_scalar) op = tpc_irf_pkg::IrfNone;
  end

  assign request_o = '{
          op: op,
          predicate: values_i[Guard][0],
          polarity: instruction_i.fields.polarity,
          dim_mask: instruction_i.sources[Setting].kind == KindNone ? 5'b11111 : values_i[Setting][4:0],
          dest: instruction_i.dest.number[4:0],
          a_is_scalar: a_is_scalar,
          a: instruction_i.sources[A].number[4:0],
          b_is_scalar: instruction_i.sources[B].kind != KindIndex,
          b: instruction_i.sources[B].number[4:0],
          scalar: a_is_scalar ? values_i[A] : values_i[B]
      };
endmodule

// The control of the arithmetic lanes for an SPU or VPU instruction. Combinational.
module tpc_decode_alu
  import tpc_isa_pkg::*;
  import tpc_alu_pkg::*;
#(
    parameter bit IsVector = 1'b0
) (
    input  mnemonic_e    mnemonic_i,
    input  slot_t        fields_i,
    output alu_control_t control_o
);
  function automatic number_e number_of(logic [3:0] type_code);
    return type_code == TypeF32 ? Float : type_code == TypeI32 ? Signed : Unsigned;
  endfunction

  always_comb begin
    control_o = '0;
    control_o.source = number_of(fields_i.type_code);
    case (mnemonic_i)
      OpAdd: begin
        control_o.op = AluAdd;
        control_o.saturates = add_st(fields_i);
      end
      OpSub: begin
        control_o.op = AluSub;
        control_o.saturates = sub_st(fields_i);
        control_o.negates = sub_neg(fields_i);
      end
      OpMul: begin
        control_o.op = AluMul;
        if (!IsVector && mul_upper32(fields_i)) control_o.op = AluMulHigh;
        if (IsVector && mul_double_and_round32(fields_i) != '0) control_o.op = AluMulRound;
      end
      OpMac, OpMadd: begin
        control_o.op = AluMultiplyAdd;
        control_o.negates = mnemonic_i == OpMac ? mac_neg(fields_i) : madd_neg(fields_i);
      end
      OpMax: control_o.op = AluMax;
      OpMin: control_o.op = AluMin;
      OpAbs: begin
        control_o.op = AluAbs;
        control_o.saturates = !abs_no_sat(fields_i);
      end
      OpAnd: control_o.op = IsVector && and_andn(fields_i) ? AluAndNot : AluAnd;
      OpOr: control_o.op = AluOr;
      OpXor: control_o.op = AluXor;
      OpNot: control_o.op = AluNot;
      OpShl: control_o.op = AluShl;
      OpShr: control_o.op = AluShr;
      OpAsh: begin
        control_o.op = AluAsh;
        control_o.rounds_half_up = ash_rhu(fields_i);
      end
      OpConvert: begin
        control_o.op = AluConvert;
        control_o.target = number_of(convert_target_type(fields_i));
        control_o.rounding = convert_rm(fields_i);
      end
      OpNearbyint: begin
        control_o.op = AluNearbyInt;
        control_o.rounding = nearbyint_rm(fields_i);
      end
      OpCmpEq, OpCmpNeq, OpCmpLess, OpCmpLeq, OpCmpGrt, OpCmpGeq: control_o.op = AluCompare;
      OpSelEq, OpSelNeq, OpSelLess, OpSelLeq, OpSelGrt, OpSelGeq: control_o.op = AluSelect;
      default: ;
    endcase

    case (mnemonic_i)
      OpCmpEq: control_o.condition = cmp_eq_mask_eq_zero(fields_i) ? NoCommonBit : Equal;
      OpSelEq: control_o.condition = sel_eq_mask_eq_zero(fields_i) ? NoCommonBit : Equal;
      OpCmpNeq, OpSelNeq: control_o.condition = NotEqual;
      OpCmpLess, OpSelLess: control_o.condition = Less;
      OpCmpLeq, OpSelLeq: control_o.condition = LessEqual;
      OpCmpGeq, OpSelGeq: control_o.condition = GreaterEqual;
      default: control_o.condition = Greater;
    endcase
  end
endmodule

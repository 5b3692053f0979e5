// Decodes one slot of a bundle into its operands and controls. Combinational.
module tpc_decode
  import tpc_isa_pkg::*;
  import tpc_alu_pkg::*;
  import tpc_pkg::*;
#(
    parameter int unsigned Slot = Load
) (
    input  bundle_t      bundle_i,
    input  word_t        pc_i,
    output instruction_t instruction_o
);
  slot_t fields, spu_fields;
  mnemonic_e mnemonic;
  alu_control_t alu;

  assign spu_fields = spu_slot(bundle_i);

  always_comb begin
    case (Slot)
      Load: fields = load_slot(bundle_i);
      Spu: fields = spu_fields;
      Vpu: fields = vpu_slot(bundle_i);
      default: fields = store_slot(bundle_i);
    endcase
    case (Slot)
      Load: mnemonic = load_mnemonic(fields.opcode);
      Spu: mnemonic = spu_mnemonic(fields.opcode);
      Vpu: mnemonic = vpu_mnemonic(fields.opcode);
      default: mnemonic = store_mnemonic(fields.opcode);
    endcase
    // LOOP fills the bundle.
    if (Slot != Spu && spu_mnemonic(spu_fields.opcode) == OpLoop) mnemonic = OpNop;
  end

  if (Slot == Spu || Slot == Vpu) begin : gen_alu
    tpc_decode_alu #(
        .IsVector(Slot == Vpu)
    ) u_alu (
        .mnemonic_i(mnemonic),
        .fields_i  (fields),
        .control_o (alu)
    );
  end else begin : gen_no_alu
    assign alu = '0;
  end

  // The operands that the fields name, if they name any.

  function automatic operand_t register_of(logic [7:0] code);
    if (Slot == Spu) begin
      register_of = '{KindScalar, 6'(code - SpuCodeS0)};
      if (code >= SpuCodeSp0) register_of = '{KindPredicate, 6'(code - SpuCodeSp0)};
      if (code >= SpuCodeI0) register_of = '{KindIndex, 6'(code - SpuCodeI0)};
      if (code >= SpuCodeAd0) register_of = '{KindAddress, 6'(code - SpuCodeAd0)};
    end else begin
      register_of = '{KindVector, 6'(code - CodeV0)};
      if (code >= CodeS0) register_of = '{KindScalar, 6'(code - CodeS0)};
      if (code >= CodeI0) register_of = '{KindIndex, 6'(code - CodeI0)};
      if (code >= CodeAd0) register_of = '{KindAddress, 6'(code - CodeAd0)};
      if (code >= CodeSp0) register_of = '{KindPredicate, 6'(code - CodeSp0)};
      if (code >= CodeVp0) register_of = '{KindVectorPredicate, 6'(code - CodeVp0)};
    end
  endfunction

  function automatic operand_t source_of(logic [7:0] code, logic is_signed);
    logic [3:0] value = code == CodeShort15 ? 4'd15 : 4'(code - CodeShort0);
    if (code == CodeLong) return '{KindLong, 6'd0};
    if (code >= CodeShort15 && code < CodeLong) return '{KindShort, {{2{is_signed && value[3]}}, value}};
    return register_of(code);
  endfunction

  function automatic operand_t hardware(logic [5:0] number);
    if (number == HwVCarry) return VectorCarry;
    return number == HwZpReg ? ZeroPoint : {KindHardware, number};
  endfunction

  function automatic operand_t following(operand_t first);
    return '{first.kind, first.number + 6'd1};
  endfunction

  function automatic operand_t dim_mask(logic [4:0] value, logic is_register);
    return is_register ? {KindHardware, HwM0 + 6'(value)} : {KindShort, 6'(value)};
  endfunction

  function automatic operand_t tensor(logic [4:0] number, logic is_register, logic [5:0] id_register);
    return is_register ? {KindHardware, id_register} : {KindShort, 6'(number)};
  endfunction

  function automatic operand_t loop_operand(logic [5:0] number, logic is_immediate);
    return '{is_immediate ? KindNone : KindScalar, number};
  endfunction

  operand_t dest, a, b, c, d;
  logic [3:0] type_code;
  logic has_signed_shorts;

  assign dest = register_of(fields.dest);
  assign type_code = Slot == Load ? mov_type(fields) : fields.type_code;

  always_comb begin
    has_signed_shorts = type_code inside {TypeI32, TypeI16, TypeI8, TypeI4};
    if (mnemonic == OpSetIndx || (mnemonic == OpMov && dest.kind inside {KindIndex, KindVectorPredicate})) has_signed_shorts = 1'b1;
    else if (mnemonic inside {OpShl, OpShr} || (Slot inside {Load, Store} && mnemonic != OpMov)) has_signed_shorts = 1'b0;
  end

  assign a = source_of(fields.src_a, has_signed_shorts);
  assign b = source_of(fields.src_b[7:0], has_signed_shorts);
  assign c = source_of(fields.src_c, has_signed_shorts);
  assign d = source_of(fields.src_d, has_signed_shorts);

  // The four kinds of instruction. Each fills in what it uses.

  function automatic instruction_t with_arithmetic(instruction_t plain);
    instruction_t it = plain;
    logic is_sum = mnemonic inside {OpAdd, OpSub};
    operand_t carry = Slot == Vpu ? VectorCarry : ScalarCarry;
    it.dest = dest;
    it.sources[A] = a;
    if (!(mnemonic inside {OpAbs, OpNot, OpConvert, OpNearbyint})) it.sources[B] = b;
    if (dest.kind == KindIndex || a.kind == KindIndex) begin
      it.sources[Setting] = dim_mask(add_dim_mask(fields), add_dim_mask_is_register(fields));
      return it;
    end

    it.alu = alu;
    it.is_paired = Slot == Vpu && is_fused(alu.op, alu.source) && mac_x2(fields);
    if (it.is_paired || alu.op == AluSelect) it.sources[D] = d;
    if (mnemonic == OpMadd || alu.op == AluSelect) it.sources[C] = c;
    if (mnemonic == OpMac) it.sources[C] = dest;
    if (it.is_paired || (Slot == Vpu && alu.op == AluMul && alu.source != Float)) it.second_dest = following(dest);
    if (is_sum && alu.source != Float) begin
      if (mnemonic == OpAdd ? add_carry(fields) : sub_borrow(fields)) it.sources[C] = carry;
      if (!(mnemonic == OpAdd ? add_no_carry_gen(fields) : sub_no_borrow_gen(fields))) it.second_dest = carry;
    end
    return it;
  endfunction

  function automatic instruction_t with_move(instruction_t plain);
    instruction_t it = plain;
    logic [6:0] named = mov_hardware(fields);
    it.dest = dest;
    it.sources[A] = a;
    if (mov_marker(fields)) begin
      if (named[6]) it.dest = hardware(named[5:0]);
      else it.sources[A] = named[5:0] == HwPc ? {KindLong, 6'd0} : hardware(named[5:0]);
      it.immediate = pc_i;
      return it;
    end
    if (dest.kind == KindIndex) begin
      it.sources[Setting] = Slot == Spu ? dim_mask(spu_mov_dim_mask(fields), mov_dim_mask_is_register(fields)) : dim_mask(load_mov_dim_mask(fields), 1'b0);
    end
    if (dest.kind == KindAddress && a.kind == KindScalar) it.sources[B] = following(a);
    it.is_paired = Slot == Vpu && mov_x2(fields);
    if (it.is_paired || (dest.kind == KindScalar && a.kind == KindAddress)) it.second_dest = following(dest);
    return it;
  endfunction

  function automatic instruction_t with_scalar_access(instruction_t plain);
    instruction_t it = plain;
    logic [2:0] step;
    it.sources[A] = a;
    if (mnemonic inside {OpLdG, OpLdL, OpLdLV}) it.dest = dest;
    else it.sources[C] = c;
    case (mnemonic)
      OpLdG: step = ld_g_auto_inc(fields);
      OpStG: step = st_g_auto_inc(fields);
      OpLdLV: step = 3'(ld_l_v_auto_inc(fields));
      OpStLV: step = 3'(st_l_v_auto_inc(fields));
      default: step = 3'd0;
    endcase
    it.increment = 4'((5'd1 << step) >> 1);
    if (mnemonic == OpLdG) begin
      if (dest.kind == KindScalar && ld_g_bv64(fields)) it.second_dest = following(dest);
      if (dest.kind == KindIndex) it.sources[Setting] = dim_mask(ld_g_dim_mask(fields), ld_g_dim_mask_is_register(fields));
      if (ld_g_partial(fields)) it.sources[D] = '{KindHardware, HwLdPartialReg};
    end else if (step != 3'd0 && a.kind == KindScalar) begin
      it.second_dest = a;
    end
    return it;
  endfunction

  function automatic instruction_t with_tensor_access(instruction_t plain);
    instruction_t it = plain;
    it.sources[A] = a;
    if (mnemonic == OpGenAddr) begin
      it.dest = dest;
      it.sources[B] = tensor(gen_addr_tensor(fields), gen_addr_tensor_is_register(fields), Slot == Load ? HwLdTnsrIdReg : HwStTnsrIdReg);
    end else if (mnemonic == OpLdTnsr) begin
      it.dest = dest;
      it.sources[B] = ld_tnsr_direct(fields) ? b : tensor(ld_tnsr_tensor(fields), ld_tnsr_tensor_is_register(fields), HwLdTnsrIdReg);
      if (ld_tnsr_partial(fields)) it.sources[D] = '{KindHardware, HwLdPartialReg};
    end else begin
      it.sources[B] = st_tnsr_direct(fields) ? b : tensor(st_tnsr_tensor(fields), st_tnsr_tensor_is_register(fields), HwStTnsrIdReg);
      it.sources[C] = c;
      if (st_tnsr_partial(fields)) it.sources[D] = '{KindHardware, HwStPartialReg};
      if (st_tnsr_rmw_sel(fields)) it.sources[Setting] = '{KindHardware, HwStRmwReg};
    end
    return it;
  endfunction

  always_comb begin
    instruction_t it;
    it = '0;
    it.mnemonic = mnemonic;
    if (mnemonic != OpNop) begin
      it.fields = fields;
      it.type_code = type_code;
      it.immediate = long_immediate(bundle_i);
      it.sources[Guard] = '{fields.predicate >= PredicateCodeVp0 ? KindVectorPredicate : KindPredicate, 6'(fields.predicate[3:0])};
    end

    case (mnemonic)
      OpMov: it = with_move(it);
      OpLdG, OpStG, OpLdL, OpStL, OpLdLV, OpStLV: it = with_scalar_access(it);
      OpGenAddr, OpLdTnsr, OpStTnsr: it = with_tensor_access(it);
      OpSetIndx: begin
        it.dest = dest;
        it.sources[A] = a;
        it.sources[Setting] = dim_mask(Slot == Spu ? spu_set_indx_dim_mask(fields) : load_set_indx_dim_mask(fields), set_indx_dim_mask_is_register(fields));
        // Lanes have 32 bits, so there is no high part to set.
        if (set_indx_high(fields)) it.sources[Setting] = '{KindShort, 6'd0};
      end
      OpPrmtIndx, OpShuffle: {it.dest, it.sources[A], it.sources[B]} = {dest, a, b};
      OpMovG, OpMovDg: {it.dest, it.sources[A], it.sources[B]} = {dest, a, KindLong, 6'd0};
      OpMovIrfDim: begin
        {it.dest, it.sources[A], it.sources[B]} = {dest, a, KindShort, 6'(mov_irf_dim_number(fields))};
        if (mov_irf_dim_both(fields)) it.second_dest = following(dest);
      end
      OpJmpr, OpJmpa: it.sources[A] = a;
      OpLoop: begin
        it.sources[A] = loop_operand(6'(loop_start_register(bundle_i)), loop_start_is_immediate(bundle_i));
        it.sources[B] = loop_operand(6'(loop_bound_register(bundle_i)), loop_bound_is_immediate(bundle_i));
        it.sources[C] = loop_operand(loop_step_register(bundle_i), loop_step_is_immediate(bundle_i));
      end
      default: if (alu.op != AluNone) it = with_arithmetic(it);
    endcase
    instruction_o = it;
  end
endmodule

// When each result is ready, and how old it must be for each reader. The IRF has rules of its own.
package tpc_timing_pkg;
  import tpc_isa_pkg::*;
  import tpc_pkg::*;

  // The distance that a reader needs from each class of write.
  typedef logic [7:0][2:0] distances_t;

  // For a reader that takes its operand `lateness` bundles after it issues, but never sooner than `least`.
  // verilator coverage_off
  function automatic logic [23:0] distances(int lateness, int least = 1, int from_fused = 0);
    logic [23:0] all = 24'd1;
    for (int ready = 1; ready < 8; ready++) begin
      int distance = (ready == int'(Fused) ? 6 : ready) - lateness;
      if (distance < least) distance = least;
      if (ready == int'(Fused) && from_fused != 0) distance = from_fused;
      all |= 24'(distance > 7 ? 7 : distance) << (3 * ready);
    end
    return all;
  endfunction
  // verilator coverage_on

  localparam distances_t Early = distances(-1, 1, 0);
  localparam distances_t OnTime = distances(0, 1, 0);
  localparam distances_t Late1 = distances(1, 1, 0);
  localparam distances_t Late2 = distances(2, 1, 0);
  localparam distances_t Late3 = distances(3, 1, 0);
  localparam distances_t Late5 = distances(5, 1, 0);
  localparam distances_t ToVectorPipe = distances(6, 1, 0);
  localparam distances_t ToAddend = distances(0, 1, 4);
  localparam distances_t ToScalarStore = distances(0, 7, 0);
  localparam distances_t ToLoopStep = distances(0, 5, 0);
  localparam distances_t ToLocalStoreAddress = distances(6, 1, 2);

  function automatic logic runs_on_vector_pipe(mnemonic_e mnemonic, kind_e dest);
    return is_vector_kind(dest) || mnemonic inside {OpStLV, OpStTnsr};
  endfunction

  // For a source that the scalar pipe reads.
  function automatic distances_t scalar_distances(mnemonic_e mnemonic, kind_e dest, int source, kind_e kind);
    logic is_scalar_store = mnemonic inside {OpStL, OpStG};
    if (kind == KindHardware) return mnemonic inside {OpGenAddr, OpLdG} ? Late1 : OnTime;
    if (kind == KindPredicate) begin
      if (is_scalar_store) return Early;
      if (source != Guard) return OnTime;
      if (runs_on_vector_pipe(mnemonic, dest)) return Late1;
      return dest == KindIndex || mnemonic inside {OpLoop, OpGenAddr, OpLdG, OpLdL} ? Early : OnTime;
    end
    if (is_scalar_store) return ToScalarStore;
    if (mnemonic == OpStLV) return ToLocalStoreAddress;
    if (mnemonic != OpLdTnsr && is_vector_kind(dest)) return ToVectorPipe;
    if (source == C && mnemonic == OpLoop) return ToLoopStep;
    return source == C && mnemonic == OpMac ? ToAddend : OnTime;
  endfunction

  function automatic distances_t vector_distances(mnemonic_e mnemonic, logic is_paired, int source);
    case (mnemonic)
      OpStTnsr: return Late5;
      OpStLV: return Late3;
      OpMac, OpMadd: return source == C ? ToAddend : OnTime;
      OpAdd, OpSub: return source == A && is_paired ? ToAddend : OnTime;
      default: return OnTime;
    endcase
  endfunction

  function automatic distances_t vector_predicate_distances(mnemonic_e mnemonic, int source);
    case (mnemonic)
      OpLdTnsr, OpLdLV: return Early;
      OpStTnsr: return Late1;
      OpStLV: return source == Guard ? OnTime : Late2;
      default: return OnTime;
    endcase
  endfunction

  function automatic ready_e ready_of(instruction_t instruction, operand_t dest);
    logic unused_fields = ^instruction;
    mnemonic_e mnemonic = instruction.mnemonic;
    if (dest == ScalarCarry || dest == VectorCarry) return After1;
    if (dest == ZeroPoint) return After2;
    case (dest.kind)
      KindHardware: return dest.number inside {[HwM0 : HwM3]} ? After1 : After2;
      KindAddress: return mnemonic inside {OpLdG, OpStG} ? After1 : After7;
      KindPredicate, KindVectorPredicate: return mnemonic inside {OpLdG, OpLdL, OpLdLV, OpLdTnsr} ? After4 : After2;
      default: ;
    endcase
    case (mnemonic)
      OpShuffle, OpMovG: return After5;
      OpMovDg: return After6;
      OpAdd, OpSub: return instruction.is_paired ? Fused : After4;
      OpMul, OpMac, OpMadd: return instruction.type_code == TypeF32 ? Fused : After4;
      default: return After4;
    endcase
  endfunction
endpackage

// Forms what one slot writes on the scalar pipe, and what it hands to the vector pipe. Combinational.
module tpc_scalar_results
  import tpc_isa_pkg::*;
  import tpc_pkg::*;
  import tpc_timing_pkg::*;
(
    input instruction_t        instruction_i,
    input logic                is_enabled_i,
    input values_t             values_i,
    input address_t            address_i,      // source A, if it is an address register
    input logic         [63:0] computed_i,     // by the slot's ALU, IRF or load; a second result is the upper word
    input address_t            element_i,
    input transfer_t           transfer_i,

    output scalar_write_t  [1:0] writes_o,
    output address_write_t       address_write_o,
    output queued_slot_t         queued_o
);
  mnemonic_e mnemonic;
  operand_t dest, a;
  logic [63:0] result;

  assign mnemonic = instruction_i.mnemonic;
  assign dest = instruction_i.dest;
  assign a = instruction_i.sources[A];

  always_comb begin
    case (mnemonic)
      OpMov: result = a.kind == KindAddress ? address_i.location : {values_i[B], values_i[A]};
      OpLdLV, OpStLV: result = {values_i[A] + VectorBytes * instruction_i.increment, 32'd0};
      default: result = computed_i;
    endcase
  end

  // SP0 ignores writes.
  function automatic scalar_write_t write_of(operand_t target, word_t value);
    logic is_bit = target.kind == KindPredicate || target == ScalarCarry;
    if (!is_enabled_i || !(target.kind inside {KindScalar, KindPredicate, KindHardware}) || target == Always) return '0;
    return '{target, ready_of(instruction_i, target), is_bit ? 32'(value[0]) : value};
  endfunction

  assign writes_o = {write_of(instruction_i.second_dest, result[63:32]), write_of(dest, result[31:0])};

  always_comb begin
    address_write_o = '0;
    if (is_enabled_i && dest.kind == KindAddress) begin
      address_write_o = '{dest, ready_of(instruction_i, dest), a.kind == KindScalar, '{address_i.element_bytes, result}};
      if (mnemonic == OpGenAddr) address_write_o.value = element_i;
    end else if (is_enabled_i && a.kind == KindAddress && instruction_i.increment != 4'd0) begin
      address_write_o = '{a, ready_of(instruction_i, a), 1'b1, '{32'd0, address_i.location + 64'(instruction_i.increment)}};
    end
  end

  // A vector instruction has at most one scalar among its sources, though it may stand in several places.
  always_comb begin
    queued_o = '0;
    if (is_enabled_i && runs_on_vector_pipe(mnemonic, dest.kind)) begin
      queued_o = '{instruction_i, values_i[A] | values_i[B] | values_i[C] | values_i[D], transfer_i};
      if (mnemonic == OpLdG) queued_o.scalar = repeated(computed_i[31:0], 8 * address_i.element_bytes);
    end
  end

  logic unused_values;
  assign unused_values = ^{values_i[Setting], values_i[Guard]};
endmodule

// Turns coordinates and a descriptor into the address of an element, or into the plan of a tensor access.
// Combinational.
module tpc_address_unit
  import tpc_isa_pkg::*;
  import tpc_pkg::*;
(
    input  instruction_t instruction_i,
    input  values_t      values_i,
    input  coordinates_t coordinates_i,
    input  descriptor_t  descriptor_i,
    input  logic   [2:0] loaded_bytes_i,  // the element size of an LD_G
    output address_t     element_o,
    output transfer_t    transfer_o
);
  logic unused_inputs;
  assign unused_inputs = ^{instruction_i, values_i, descriptor_i, loaded_bytes_i[0]};

  slot_t fields;
  logic is_store, is_direct, is_partial;

  assign fields = instruction_i.fields;
  assign is_store = instruction_i.mnemonic == OpStTnsr;
  assign is_direct = instruction_i.sources[A].kind == KindScalar;
  assign is_partial = instruction_i.sources[D].kind != KindNone;

  function automatic logic [1:0] log2_bytes(logic [3:0] element_type);
    case (element_type)
      4'd0, 4'd3, 4'd9, 4'd10: log2_bytes = 2'd0;
      4'd1, 4'd4, 4'd6, 4'd8: log2_bytes = 2'd1;
      4'd11: log2_bytes = 2'd3;
      default: log2_bytes = 2'd2;
    endcase
  endfunction

  function automatic logic [8:0] clamped(longint value, logic [8:0] limit);
    return value < 0 ? 9'd0 : value > longint'(limit) ? limit : 9'(value);
  endfunction

  function automatic packing_e packing_of(kind_e data);
    if (data == KindVectorPredicate) return PackPredicate;
    if (is_store) return st_tnsr_pack(fields) ? packing_e'({1'b0, st_tnsr_shape(fields)}) : PackNone;
    return instruction_i.mnemonic == OpLdTnsr && ld_tnsr_unpack(fields) ? packing_e'({1'b0, ld_tnsr_shape(fields)}) : PackNone;
  endfunction

  function automatic logic [8:0] bytes_of(packing_e packing);
    case (packing)
      PackNone: bytes_of = 9'd256;
      Pack32To8: bytes_of = 9'd64;
      PackPredicate: bytes_of = 9'd32;
      default: bytes_of = 9'd128;
    endcase
  endfunction

  always_comb begin
    logic [1:0] shift;
    logic [Dims-1:0] is_outside;
    logic [63:0] address;
    logic [8:0] count, first, last;
    longint element, start;
    {shift, is_outside, address, count, first, last, element, start} = '0;
    element_o = '0;
    transfer_o = '0;

    if (instruction_i.mnemonic inside {OpGenAddr, OpLdTnsr, OpStTnsr}) begin
      shift = is_direct ? 2'd2 : log2_bytes(descriptor_i.element_type);
      if (instruction_i.mnemonic == OpGenAddr && gen_addr_dt_override(fields)) shift = log2_bytes(gen_addr_dt(fields));
      for (int dim = 0; dim < Dims; dim++) begin
        element += longint'($signed(coordinates_i[dim])) * longint'($signed(descriptor_i.dimensions[dim].stride));
        is_outside[dim] = coordinates_i[dim][31] || coordinates_i[dim] >= descriptor_i.dimensions[dim].size;
      end
      is_outside &= descriptor_i.checked_dims;
      address = is_direct ? {values_i[B], values_i[A]} : descriptor_i.base + (element << shift);
      element_o.element_bytes = 32'd1 << shift;
      element_o.location = is_outside == '0 ? address : {OutOfRange, values_i[B][3:0], 40'd0};
    end else begin
      shift = loaded_bytes_i[2:1];
    end

    if (instruction_i.mnemonic inside {OpLdG, OpLdTnsr, OpStTnsr}) begin
      transfer_o.packing = packing_of(is_store ? instruction_i.sources[C].kind : instruction_i.dest.kind);
      count = instruction_i.mnemonic == OpLdG ? 9'd256 : bytes_of(transfer_o.packing);
      if (is_partial) begin
        transfer_o.lanes.first = clamped(longint'(values_i[D][15:8]) << shift, count);
        count = clamped((longint'(values_i[D][7:0]) + 1) << shift, count - transfer_o.lanes.first);
      end
      transfer_o.lanes.last = transfer_o.lanes.first + count;

      start = longint'($signed(coordinates_i[0]));
      last = count;
      if (!is_direct && is_outside[Dims-1:1] != '0) begin
        last = 9'd0;
      end else if (!is_direct && descriptor_i.checked_dims[0]) begin
        first = clamped(-start <<< shift, count);
        last  = clamped((longint'(descriptor_i.dimensions[0].size) - start) <<< shift, count);
      end
      transfer_o.in_range = '{transfer_o.lanes.first + first, transfer_o.lanes.first + last};
      transfer_o.address = address - 64'(transfer_o.lanes.first);
      transfer_o.pad = is_direct ? 32'd0 : repeated(descriptor_i.pad, 8 << shift);
    end

    // ST_RMW_REG has the type in bits 3:0 and the operation in 6:4; bit 7 takes the descriptor's type, and bit 8 enables.
    if (is_store && values_i[Setting][8]) begin
      transfer_o.combines = 1'b1;
      transfer_o.rmw_operation = values_i[Setting][6:4];
      transfer_o.rmw_type = values_i[Setting][7] && !is_direct ? descriptor_i.element_type : values_i[Setting][3:0];
    end else if (is_store && !is_direct) begin
      transfer_o.combines = descriptor_i.has_rmw;
      transfer_o.rmw_operation = descriptor_i.rmw_operation;
      transfer_o.rmw_type = descriptor_i.element_type;
    end
  end
endmodule

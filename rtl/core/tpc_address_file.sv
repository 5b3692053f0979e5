// The address registers. Each slot may read one, as its source A, and write one.
module tpc_address_file
  import tpc_pkg::*;
  import tpc_timing_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic advance_i,

    input  instruction_t   [Slots-1:0] instructions_i,
    output address_t       [Slots-1:0] values_o,
    input  address_write_t [Slots-1:0] writes_i
);
  logic unused_fields;
  assign unused_fields = ^{instructions_i, writes_i};

  logic [Slots-1:0] read, write;
  logic [Slots-1:0][2:0] read_addr, write_addr, write_class;
  distances_t [Slots-1:0] read_distances;
  address_t [Slots-1:0] write_mask, write_data;

  for (genvar slot = 0; slot < Slots; slot++) begin : gen_slots
    assign read[slot] = instructions_i[slot].sources[A].kind == KindAddress;
    assign read_addr[slot] = instructions_i[slot].sources[A].number[2:0];
    assign read_distances[slot] = is_vector_kind(instructions_i[slot].dest.kind) ? ToVectorPipe : OnTime;

    assign write[slot] = writes_i[slot].dest.kind != KindNone;
    assign write_addr[slot] = writes_i[slot].dest.number[2:0];
    assign write_class[slot] = writes_i[slot].ready;
    assign write_mask[slot] = '{{32{!writes_i[slot].keeps_element_bytes}}, '1};
    assign write_data[slot] = writes_i[slot].value;
  end

  tpc_register_file #(
      .Registers(8),
      .Width    ($bits(address_t)),
      .Writers  (Slots),
      .Readers  (Slots),
      .Depth    (6)
  ) u_registers (
      .clk_i,
      .rst_ni,
      .advance_i,
      .initial_i       ({32'd4, Unwritten, Unwritten}),
      .write_i         (write),
      .write_addr_i    (write_addr),
      .write_class_i   (write_class),
      .write_mask_i    (write_mask),
      .write_data_i    (write_data),
      .read_i          (read),
      .read_addr_i     (read_addr),
      .read_distances_i(read_distances),
      .read_data_o     (values_o)
  );
endmodule

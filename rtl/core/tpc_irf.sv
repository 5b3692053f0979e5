// The index register file and its arithmetic: 32 registers of five 32-bit lanes, serving three slots at once.
//
// All outputs are combinational. A cycle with `advance_i` issues the three requests as one bundle; distances count
// those cycles. A result can be read after its latency, 2 or 4, and until then its lanes show their old values. Results
// of latency 2 reach the adder, shifter, multiplier, moves, permutation and coordinates one bundle sooner.
// Reset gives I0 and I1 the box, and all other lanes `unwritten_i`.
module tpc_irf (
    input logic clk_i,
    input logic rst_ni,
    input logic advance_i,

    // Stable from the first advance on.
    input logic [159:0] box_offset_i,
    input logic [159:0] box_size_i,
    input logic [ 31:0] unwritten_i,

    // LOAD and STORE only move, load, permute and read coordinates.
    input tpc_irf_pkg::irf_request_t        load_i,
    input tpc_irf_pkg::irf_request_t        spu_i,
    input tpc_irf_pkg::irf_request_t        store_i,
    input logic                      [63:0] loaded_i,

    output logic [159:0] load_coordinates_o,
    output logic [159:0] store_coordinates_o,
    output logic [ 31:0] spu_result_o,  // of IrfMoveDim, or in bit 0 that of a compare

    // For observers: what the bundle sends down the pipeline.
    output tpc_irf_pkg::irf_write_t load_write_o,
    output tpc_irf_pkg::irf_write_t spu_write_o,
    output tpc_irf_pkg::irf_write_t store_write_o
);
  localparam int unsigned Slots = 3;
  localparam int unsigned Spu = 1;
  localparam int unsigned RequestBits = $bits(load_i);
  localparam int unsigned WriteBits = $bits(load_write_o);

  // A write's class is its latency.
  localparam logic [2:0] Fast = 3'd2;
  localparam logic [2:0] Slow = 3'd4;
  localparam logic [23:0] OnTime = 24'o000_40200;
  localparam logic [23:0] Bypassed = 24'o000_40100;

  logic [Slots*RequestBits-1:0] requests;
  logic [  Slots*WriteBits-1:0] writes;

  assign requests = {store_i, spu_i, load_i};
  assign {store_write_o, spu_write_o, load_write_o} = writes;

  // Each slot reads `a`; the last port is the SPU's `b`.
  logic [Slots:0] read;
  logic [(Slots+1)*5-1:0] read_addr;
  logic [(Slots+1)*24-1:0] read_distances;
  logic [(Slots+1)*160-1:0] read_data;

  logic [Slots-1:0] write;
  logic [Slots*5-1:0] write_addr;
  logic [Slots*3-1:0] write_class;
  logic [Slots*160-1:0] write_mask, write_data;

  tpc_register_file #(
      .Registers(32),
      .Width    (160),
      .Writers  (Slots),
      .Readers  (Slots + 1),
      .Depth    (3),
      .Preloaded(2)
  ) u_registers (
      .clk_i,
      .rst_ni,
      .advance_i,
      .initial_i       ({{tpc_irf_pkg::Dims{unwritten_i}}, box_size_i, box_offset_i}),
      .write_i         (write),
      .write_addr_i    (write_addr),
      .write_class_i   (write_class),
      .write_mask_i    (write_mask),
      .write_data_i    (write_data),
      .read_i          (read),
      .read_addr_i     (read_addr),
      .read_distances_i(read_distances),
      .read_data_o     (read_data)
  );

  assign load_coordinates_o  = read_data[0+:160];
  assign store_coordinates_o = read_data[2*160+:160];

  for (genvar slot = 0; slot < Slots; slot++) begin : gen_slots
    logic [4:0] op, dim_mask, dest, a_addr, b_addr, lanes;
    logic predicate, polarity, a_is_scalar, b_is_scalar, is_enabled;
    logic [31:0] scalar;
    logic [2:0] latency;
    logic [23:0] distances;
    logic [159:0] a, value;

    // Yosys cannot name the members of a struct inside a generate block.
    assign {op, predicate, polarity, dim_mask, dest, a_is_scalar, a_addr, b_is_scalar, b_addr, scalar} =
        requests[slot*RequestBits+:RequestBits];

    always_comb begin
      case (op)
        tpc_irf_pkg::IrfAdd, tpc_irf_pkg::IrfSub, tpc_irf_pkg::IrfShl, tpc_irf_pkg::IrfShr, tpc_irf_pkg::IrfMove: begin
          latency   = Fast;
          distances = Bypassed;
        end
        tpc_irf_pkg::IrfMul, tpc_irf_pkg::IrfPermute, tpc_irf_pkg::IrfCoordinates: begin
          latency   = Slow;
          distances = Bypassed;
        end
        default: begin
          latency   = Slow;
          distances = OnTime;
        end
      endcase
    end

    assign read[slot] = op != tpc_irf_pkg::IrfNone;
    assign read_addr[slot*5+:5] = a_addr;
    assign read_distances[slot*24+:24] = distances;
    assign a = a_is_scalar ? {tpc_irf_pkg::Dims{scalar}} : read_data[slot*160+:160];

    if (slot == Spu) begin : gen_arithmetic
      logic [159:0] b;
      logic [4:0] holds;
      logic holds_in_all;

      assign read[Slots] = op != tpc_irf_pkg::IrfNone;
      assign read_addr[Slots*5+:5] = b_addr;
      assign read_distances[Slots*24+:24] = distances;
      assign b = b_is_scalar ? {tpc_irf_pkg::Dims{scalar}} : read_data[Slots*160+:160];

      tpc_irf_alu u_alu (
          .op_i   (op),
          .a_i    (a),
          .b_i    (b),
          .value_o(value),
          .holds_o(holds)
      );

      assign holds_in_all = (dim_mask & ~holds) == 5'd0;
      assign spu_result_o = op == tpc_irf_pkg::IrfMoveDim ? a[scalar[2:0]*32+:32] : {31'd0, holds_in_all};
    end else begin : gen_moves
      logic unused_b;
      assign unused_b = ^{b_is_scalar, b_addr};

      for (genvar dim = 0; dim < tpc_irf_pkg::Dims; dim++) begin : gen_lanes
        logic [2:0] picked;
        logic [31:0] permuted, loaded, moved;
        logic takes_upper_word;

        assign picked = scalar[dim*3+:3];
        assign permuted = picked < 3'd5 ? a[picked*32+:32] : 32'd0;
        assign takes_upper_word = ^(dim_mask & ((5'd1 << dim) - 5'd1));
        assign loaded = takes_upper_word ? loaded_i[63:32] : loaded_i[31:0];
        assign moved = op == tpc_irf_pkg::IrfLoad ? loaded : a[dim*32+:32];
        assign value[dim*32+:32] = op == tpc_irf_pkg::IrfPermute ? permuted : moved;
      end

`ifndef SYNTHESIS
      OnlyTheSpuComputes_A :
      assert property (@(posedge clk_i) op == tpc_irf_pkg::IrfNone ||
          (op >= tpc_irf_pkg::IrfMove && op <= tpc_irf_pkg::IrfCoordinates));
`endif
    end

    assign is_enabled = predicate != polarity;
    assign lanes = is_enabled && read[slot] && op <= tpc_irf_pkg::IrfPermute ? dim_mask : 5'd0;

    assign write[slot] = lanes != 5'd0;
    assign write_addr[slot*5+:5] = dest;
    assign write_class[slot*3+:3] = latency;
    assign write_data[slot*160+:160] = value;
    for (genvar dim = 0; dim < tpc_irf_pkg::Dims; dim++) begin : gen_mask
      assign write_mask[slot*160+dim*32+:32] = {32{lanes[dim]}};
    end
    assign writes[slot*WriteBits+:WriteBits] = {lanes, dest, latency, value};
  end
endmodule

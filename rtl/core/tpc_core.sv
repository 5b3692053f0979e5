// A Gaudi2 Tensor Processor Core.
//
// To run a kernel: reset, write the descriptors and the launch through the host port, pulse `start_i`, and wait for
// `busy_o` to fall. The first bundle issues in the cycle after the start.
module tpc_core
  import tpc_isa_pkg::*;
  import tpc_pkg::*;
  import tpc_probe_pkg::*;
(
    input  logic clk_i,
    input  logic rst_ni,
    input  logic start_i,
    output logic busy_o,

    // Stable while busy.
    input logic [12:0] queue_limit_i,  // 1 to 4096
    input logic [ 7:0] jump_penalty_i,

    // Writes a word of the MMIO space, while not busy.
    input logic        host_write_i,
    input logic [11:0] host_address_i,
    input logic [31:0] host_data_i,

    // The instruction cache and the scalar data cache always hit, and answer within the cycle.
    output logic [ 31:0] fetch_address_o,
    input  logic [255:0] fetch_line_i,
    output logic         element_read_o,
    output logic [ 63:0] element_read_address_o,
    output logic [  3:0] element_read_bytes_o,
    input  logic [ 63:0] element_read_data_i,
    output logic         element_write_o,
    output logic [ 63:0] element_write_address_o,
    output logic [  3:0] element_write_bytes_o,
    output logic [ 31:0] element_write_data_o,

    // The memory port. The scalar pipe asks for a bundle's tensor accesses, loads first; that only books their time.
    output logic       request_valid_o,
    input  logic       request_ready_i,
    output logic [1:0] request_loads_o,
    output logic       request_store_o,
    input  logic       load_arrives_i,
    input  logic       port_idle_i,

    // The bytes move when the vector pipe issues that bundle: those from `first` up to `last`, counted from the address.
    output logic          load_valid_o,
    output logic [  63:0] load_address_o,
    output logic [   8:0] load_first_o,
    output logic [   8:0] load_last_o,
    input  logic [2047:0] load_data_i,
    output logic          store_valid_o,
    output logic          store_reads_o,  // the STORE slot holds a load
    output logic [  63:0] store_address_o,
    output logic [   8:0] store_first_o,
    output logic [   8:0] store_last_o,
    output logic [   7:0] store_rmw_o,    // enable, operation, element type
    output logic [2047:0] store_data_o,
    input  logic [2047:0] store_read_data_i
);
  control_probe_t control_probe  /*verilator public_flat_rd*/;
  scalar_pipe_probe_t scalar_probe  /*verilator public_flat_rd*/;
  vector_pipe_probe_t vector_probe  /*verilator public_flat_rd*/;

  // Fetch and decode

  logic issue;
  bundle_t bundle;
  word_t pc, following_pc, next_pc;
  instruction_t [Slots-1:0] instructions;

  tpc_fetch u_fetch (
      .clk_i,
      .is_idle_i     (!busy_o),
      .issue_i       (issue),
      .fetch_address_o,
      .fetch_line_i,
      .bundle_o      (bundle),
      .pc_o          (pc),
      .following_pc_o(following_pc),
      .next_pc_i     (next_pc)
  );

  for (genvar slot = 0; slot < Slots; slot++) begin : gen_decoders
    tpc_decode #(
        .Slot(slot)
    ) u_decode (
        .bundle_i     (bundle),
        .pc_i         (pc),
        .instruction_o(instructions[slot])
    );
  end

  // The scalar pipe

  values_t spu_values;
  logic spu_is_enabled, jumps, halts;
  logic [LoopDepth-1:0] counts;
  word_t [LoopDepth-1:0] counters;
  queued_t queued;

  tpc_scalar_pipe u_scalar_pipe (
      .issue_i         (issue),
      .instructions_i  (instructions),
      .spu_values_o    (spu_values),
      .spu_is_enabled_o(spu_is_enabled),
      .counts_i        (counts),
      .counters_i      (counters),
      .queued_o        (queued),
      .probe_o         (scalar_probe),
      .*
  );

  tpc_sequencer u_sequencer (
      .clk_i,
      .rst_ni,
      .issue_i        (issue),
      .bundle_i       (bundle),
      .pc_i           (pc),
      .following_pc_i (following_pc),
      .spu_mnemonic_i (instructions[Spu].mnemonic),
      .vpu_mnemonic_i (instructions[Vpu].mnemonic),
      .is_enabled_i   (spu_is_enabled),
      .a_is_register_i(instructions[Spu].sources[A].kind == KindScalar),
      .a_i            (spu_values[A]),
      .b_i            (spu_values[B]),
      .c_i            (spu_values[C]),
      .next_pc_o      (next_pc),
      .jumps_o        (jumps),
      .halts_o        (halts),
      .counts_o       (counts),
      .counters_o     (counters)
  );

  // Issue. An access that is predicated off takes its time all the same.

  logic queue_is_full, queue_is_empty, in_transit, has_head, vector_issue;
  activity_e activity;
  queued_t head;

  assign request_loads_o = 2'(instructions[Load].mnemonic == OpLdTnsr) + 2'(instructions[Store].mnemonic == OpLdTnsr);
  assign request_store_o = instructions[Store].mnemonic == OpStTnsr;
  assign busy_o = activity != Idle;

  tpc_issue_control u_issue_control (
      .clk_i,
      .rst_ni,
      .start_i,
      .jump_penalty_i,
      .jumps_i         (jumps),
      .halts_i         (halts),
      .needs_port_i    (request_loads_o != 2'd0 || request_store_o),
      .queue_is_full_i (queue_is_full),
      .queue_is_empty_i(queue_is_empty),
      .in_transit_i    (in_transit),
      .port_valid_o    (request_valid_o),
      .port_ready_i    (request_ready_i),
      .port_idle_i,
      .issue_o         (issue),
      .activity_o      (activity)
  );

  tpc_queue u_queue (
      .clk_i,
      .rst_ni,
      .limit_i     (queue_limit_i),
      .push_i      (issue),
      .entry_i     (queued),
      .loads_i     (request_loads_o),
      .load_arrives_i,
      .is_full_o   (queue_is_full),
      .is_empty_o  (queue_is_empty),
      .in_transit_o(in_transit),
      .has_head_o  (has_head),
      .head_o      (head),
      .pop_o       (vector_issue)
  );

  // The vector pipe

  tpc_vector_pipe u_vector_pipe (
      .clk_i,
      .rst_ni,
      .issue_i          (vector_issue),
      .bundle_i         (has_head ? head : '0),
      .load_data_i,
      .store_slot_data_i(store_read_data_i),
      .store_data_o,
      .probe_o          (vector_probe)
  );

  assign {load_first_o, load_last_o} = head.load.transfer.in_range;
  assign load_address_o = head.load.transfer.address;
  assign load_valid_o = vector_issue && head.load.instruction.mnemonic == OpLdTnsr && load_first_o < load_last_o;

  assign {store_first_o, store_last_o} = head.store.transfer.in_range;
  assign store_address_o = head.store.transfer.address;
  assign store_reads_o = head.store.instruction.mnemonic == OpLdTnsr;
  assign store_rmw_o = {head.store.transfer.combines, head.store.transfer.rmw_operation, head.store.transfer.rmw_type};
  assign store_valid_o = vector_issue && (store_reads_o || head.store.instruction.mnemonic == OpStTnsr) && store_first_o < store_last_o;

  assign control_probe = '{32'(vector_issue), 32'(has_head), pc, 32'(activity)};

  logic unused_values;
  assign unused_values = ^spu_values[Guard:D];
endmodule

// Decides which bundle follows the one that is issuing: jumps, loops and HALT.
module tpc_sequencer
  import tpc_isa_pkg::*;
  import tpc_alu_pkg::*;
  import tpc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic issue_i,

    input bundle_t   bundle_i,
    input word_t     pc_i,
    input word_t     following_pc_i,
    input mnemonic_e spu_mnemonic_i,
    input mnemonic_e vpu_mnemonic_i,

    // Of the SPU slot.
    input logic  is_enabled_i,
    input logic  a_is_register_i,
    input word_t a_i,
    input word_t b_i,
    input word_t c_i,

    output word_t                 next_pc_o,
    output logic                  jumps_o,
    output logic                  halts_o,
    output logic  [LoopDepth-1:0] counts_o,
    output word_t [LoopDepth-1:0] counters_o
);
  word_t target, loop_pc, start, bound, step, end_pc;
  logic is_absolute, opens;

  assign jumps_o = is_enabled_i && (spu_mnemonic_i == OpJmpr || spu_mnemonic_i == OpJmpa);
  assign halts_o = spu_mnemonic_i == OpHalt || vpu_mnemonic_i == OpHalt;

  // A label is a distance even for JMPA.
  assign is_absolute = spu_mnemonic_i == OpJmpa && a_is_register_i;
  assign target = is_absolute ? a_i : pc_i + a_i;
  assign next_pc_o = jumps_o ? target : loop_pc;

  assign opens = spu_mnemonic_i == OpLoop;
  assign start = loop_start_is_immediate(bundle_i) ? loop_start_immediate(bundle_i) : a_i;
  assign bound = loop_bound_is_immediate(bundle_i) ? loop_bound_immediate(bundle_i) : b_i;
  assign step = loop_step_is_immediate(bundle_i) ? loop_step_immediate(bundle_i) : c_i;
  assign end_pc = following_pc_i + 32'(loop_end(bundle_i));

  tpc_loop_stack u_loops (
      .clk_i,
      .rst_ni,
      .issue_i,
      .following_pc_i,
      .leaves_i   (jumps_o || halts_o),
      .opens_i    (opens),
      .is_enabled_i,
      .start_i    (start),
      .bound_i    (bound),
      .step_i     (step),
      .condition_i(condition_e'(loop_condition(bundle_i))),
      .once_i     (loop_once(bundle_i)),
      .end_pc_i   (end_pc),
      .next_pc_o  (loop_pc),
      .counts_o,
      .counters_o
  );
endmodule

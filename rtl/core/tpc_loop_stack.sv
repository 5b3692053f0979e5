// The hardware loops. From the bundle that is issuing it finds the next one, and the counters that change on the way:
// several, if nested loops end together.
module tpc_loop_stack
  import tpc_alu_pkg::*;
  import tpc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic issue_i,

    input word_t following_pc_i,
    input logic  leaves_i,        // the bundle jumps or halts

    // The bundle is a LOOP.
    input logic       opens_i,
    input logic       is_enabled_i,
    input word_t      start_i,
    input word_t      bound_i,
    input word_t      step_i,
    input condition_e condition_i,
    input logic       once_i,
    input word_t      end_pc_i,

    output word_t                 next_pc_o,
    output logic  [LoopDepth-1:0] counts_o,
    output word_t [LoopDepth-1:0] counters_o
);
  typedef struct packed {
    word_t      first_pc;
    word_t      end_pc;  // after the body
    word_t      counter;
    word_t      bound;
    word_t      step;
    condition_e condition;
    logic       once;
    logic       is_enabled;
  } loop_t;

  loop_t [LoopDepth-1:0] loops_d, loops_q;
  logic [2:0] depth_d, depth_q;
  logic in_delay_slot_q;

  always_comb begin
    logic is_settled, goes_on, tests;
    loops_d = loops_q;
    depth_d = depth_q;
    next_pc_o = following_pc_i;
    counts_o = '0;
    is_settled = leaves_i || opens_i;

    if (opens_i) begin
      loops_d[depth_q[1:0]] = '{32'd0, end_pc_i, start_i, bound_i, step_i, condition_i, once_i, is_enabled_i};
      counts_o[depth_q[1:0]] = 1'b1;
      depth_d = depth_q + 3'd1;
    end

    // From the innermost loop outwards, until one goes on or has not reached its end.
    for (int level = LoopDepth - 1; level >= 0; level--) begin
      goes_on = 1'b0;
      tests = !is_settled && 3'(level + 1) == depth_d;
      if (tests && in_delay_slot_q && depth_d == depth_q) begin
        loops_d[level].first_pc = following_pc_i;
        goes_on = loops_q[level].is_enabled;
      end else if (tests && next_pc_o == loops_q[level].end_pc) begin
        loops_d[level].counter = loops_q[level].counter + loops_q[level].step;
        counts_o[level] = 1'b1;
        goes_on = !loops_q[level].once;
      end else begin
        tests = 1'b0;
      end

      if (tests) begin
        is_settled = goes_on && holds(loops_q[level].condition, Signed, loops_d[level].counter, loops_q[level].bound);
        next_pc_o = is_settled ? loops_d[level].first_pc : loops_q[level].end_pc;
        depth_d = is_settled ? depth_d : 3'(level);
      end
      counters_o[level] = loops_d[level].counter;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      depth_q <= 3'd0;
      in_delay_slot_q <= 1'b0;
    end else if (issue_i) begin
      depth_q <= depth_d;
      in_delay_slot_q <= opens_i;
    end
  end

  always_ff @(posedge clk_i) begin
    if (issue_i) loops_q <= loops_d;
  end

  HasRoom_A :
  assert property (@(posedge clk_i) issue_i && opens_i |-> depth_q < 3'(LoopDepth) && !in_delay_slot_q);
endmodule

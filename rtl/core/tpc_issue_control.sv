// Decides in each cycle whether the scalar pipe issues, and names the reason if it does not.
module tpc_issue_control
  import tpc_pkg::*;
(
    input logic       clk_i,
    input logic       rst_ni,
    input logic       start_i,
    input logic [7:0] jump_penalty_i,

    // Of the bundle that is next.
    input logic jumps_i,
    input logic halts_i,
    input logic needs_port_i,

    input logic queue_is_full_i,
    input logic queue_is_empty_i,
    input logic in_transit_i,

    output logic port_valid_o,
    input  logic port_ready_i,
    input  logic port_idle_i,

    output logic      issue_o,
    output activity_e activity_o
);
  logic is_running_q;
  logic [7:0] bubbles_q;
  logic is_clear;

  assign is_clear = is_running_q && bubbles_q == 8'd0 && !queue_is_full_i;
  assign port_valid_o = is_clear && needs_port_i;
  assign issue_o = is_clear && (!needs_port_i || port_ready_i);

  always_comb begin
    if (issue_o) activity_o = Issue;
    else if (is_running_q && bubbles_q != 8'd0) activity_o = JumpBubble;
    else if (is_running_q && queue_is_full_i) activity_o = QueueFull;
    else if (is_running_q) activity_o = PortBusy;
    else if (in_transit_i) activity_o = Drain;
    else if (!queue_is_empty_i) activity_o = LoadLatency;
    else if (!port_idle_i) activity_o = PortBusy;
    else activity_o = Idle;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      is_running_q <= 1'b0;
      bubbles_q <= 8'd0;
    end else begin
      is_running_q <= start_i || (is_running_q && !(issue_o && halts_i));
      if (issue_o && jumps_i) bubbles_q <= jump_penalty_i;
      else if (bubbles_q != 8'd0) bubbles_q <= bubbles_q - 8'd1;
    end
  end

  RequestWaitsForReady_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) port_valid_o && !port_ready_i |=> port_valid_o);
  StartsFromIdle_A :
  assert property (@(posedge clk_i) start_i |-> activity_o == Idle);
endmodule

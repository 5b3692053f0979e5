// Carries bundles from the scalar pipe to the vector pipe. A bundle leaves no sooner than Lag cycles after it entered,
// and not before its tensor loads have arrived. Its place is free in the cycle after.
module tpc_queue
  import tpc_pkg::*;
#(
    parameter  int unsigned Capacity  = 4096,                 // a power of two
    localparam int unsigned CountBits = $clog2(Capacity) + 1
) (
    input logic                 clk_i,
    input logic                 rst_ni,
    input logic [CountBits-1:0] limit_i,  // how much of the capacity is used

    input logic          push_i,
    input queued_t       entry_i,
    input logic    [1:0] loads_i,
    input logic          load_arrives_i,  // in the order of the requests

    output logic    is_full_o,
    output logic    is_empty_o,
    output logic    in_transit_o,  // some bundle entered within the last Lag cycles
    output logic    has_head_o,
    output queued_t head_o,
    output logic    pop_o
);
  localparam int unsigned Lag = 6;
  typedef logic [CountBits-1:0] count_t;
  typedef logic [CountBits:0] loads_t;

  queued_t entries_q[Capacity];
  logic [1:0] loads_q[Capacity];

  // Each counts bundles, and wraps: those that have entered, ended their transit and left.
  count_t pushed_q, reached_q, popped_q, reached;
  logic [Lag-1:0] transit_q;
  loads_t arrived_q, arrived, needed;

  assign reached = reached_q + count_t'(transit_q[Lag-1]);
  assign arrived = arrived_q + loads_t'(load_arrives_i);
  assign needed = loads_t'(loads_q[popped_q[CountBits-2:0]]);

  assign is_full_o = pushed_q - popped_q == limit_i;
  assign is_empty_o = pushed_q == popped_q;
  assign in_transit_o = transit_q != '0;
  assign has_head_o = reached != popped_q;
  assign head_o = entries_q[popped_q[CountBits-2:0]];
  assign pop_o = has_head_o && arrived >= needed;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      pushed_q  <= '0;
      reached_q <= '0;
      popped_q  <= '0;
      transit_q <= '0;
      arrived_q <= '0;
    end else begin
      pushed_q  <= pushed_q + count_t'(push_i);
      reached_q <= reached;
      popped_q  <= popped_q + count_t'(pop_o);
      transit_q <= {transit_q[Lag-2:0], push_i};
      arrived_q <= pop_o ? arrived - needed : arrived;
    end
  end

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      entries_q[pushed_q[CountBits-2:0]] <= entry_i;
      loads_q[pushed_q[CountBits-2:0]]   <= loads_i;
    end
  end

  NeverOverflows_A :
  assert property (@(posedge clk_i) push_i |-> !is_full_o);
  LoadsHaveOwners_A :
  assert property (@(posedge clk_i) disable iff (!rst_ni) is_empty_o |-> arrived_q == '0);
endmodule

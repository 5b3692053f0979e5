// Holds the bundle that issues next, and fetches the one after it in the same cycle. So nothing is lost at the end of
// a loop, and a jump costs only the bubbles that the issue control adds.
module tpc_fetch
  import tpc_isa_pkg::*;
  import tpc_pkg::*;
(
    input logic clk_i,
    input logic is_idle_i,  // it keeps the first bundle ready
    input logic issue_i,

    // The line that holds this address must come within the cycle.
    output word_t   fetch_address_o,
    input  bundle_t fetch_line_i,

    output bundle_t bundle_o,
    output word_t   pc_o,
    output word_t   following_pc_o,
    input  word_t   next_pc_i
);
  bundle_t line_q;
  word_t pc_q;
  logic [5:0] bytes;

  assign fetch_address_o = is_idle_i ? 32'd0 : next_pc_i;

  always_ff @(posedge clk_i) begin
    if (is_idle_i || issue_i) begin
      pc_q   <= fetch_address_o;
      line_q <= fetch_line_i;
    end
  end

  tpc_expand u_expand (
      .line_i         (line_q),
      .is_upper_half_i(pc_q[4]),
      .bundle_o,
      .bytes_o        (bytes)
  );

  assign pc_o = pc_q;
  assign following_pc_o = pc_q + 32'(bytes);

  WholeBundlesAreAligned_A :
  assert property (@(posedge clk_i) issue_i |-> (pc_q & (32'(bytes) - 1)) == 0);
endmodule

// Picks a bundle out of a 32-byte line. A compressed bundle is half a line: two slots and the immediate.
module tpc_expand
  import tpc_isa_pkg::*;
(
    input  bundle_t       line_i,
    input  logic          is_upper_half_i,
    output bundle_t       bundle_o,
    output logic    [5:0] bytes_o
);
  logic [127:0] half;

  assign half = is_upper_half_i ? line_i[255:128] : line_i[127:0];

  always_comb begin
    bytes_o = 6'd16;
    case (compression(256'(half)))
      AluHalf: bundle_o = {EmptyBundle[255:128], half};
      MemoryHalf: bundle_o = {EmptyBundle[255:224], half[95:0], half[127:96], EmptyBundle[95:0]};
      default: begin
        bundle_o = line_i;
        bytes_o  = 6'd32;
      end
    endcase
  end
endmodule

// One side of LD_G or ST_G: whether the element exists, and how many bytes move. Combinational.
module tpc_element_access
  import tpc_pkg::*;
(
    input logic     accesses_i,
    input logic     is_pair_i,   // bv64
    input address_t address_i,

    output logic       valid_o,
    output logic [2:0] element_bytes_o,  // 1, 2 or 4
    output logic [3:0] bytes_o
);
  logic unused_offset;
  assign unused_offset = ^address_i.location[43:0];

  assign valid_o = accesses_i && address_i.location[63:44] != OutOfRange;
  assign element_bytes_o = address_i.element_bytes > 32'd4 ? 3'd4 : address_i.element_bytes[2:0];
  assign bytes_o = is_pair_i ? 4'd8 : 4'(element_bytes_o);
endmodule

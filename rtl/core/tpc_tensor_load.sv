// The vector side of LD_TNSR: pads what is out of range, and unpacks. Combinational.
module tpc_tensor_load
  import tpc_pkg::*;
  import tpc_vector_pkg::*;
(
    input  logic      loads_i,
    input  transfer_t transfer_i,
    input  vector_t   data_i,
    output vector_t   value_o,
    output bytes_t    written_o
);
  logic unused_fields;
  assign unused_fields = ^transfer_i;

  always_comb begin
    vector_t in_range, padded;
    bytes_t lanes;
    logic [15:0] half;
    {in_range, padded, lanes, half} = '0;
    value_o = '0;
    written_o = '0;
    if (loads_i) begin
      in_range = bits_of_bytes(bytes_in(transfer_i.in_range));
      padded = (data_i & in_range) | (broadcast(transfer_i.pad) & ~in_range);
      lanes = bytes_in(transfer_i.lanes);
      value_o = padded;
      written_o = lanes;
      if (transfer_i.packing != PackNone) begin
        for (int lane = 0; lane < Lanes; lane++) begin
          half = padded[lane/2][16*(lane%2)+:16];
          written_o[4*lane+:4] = {{2{lanes[2*lane+1]}}, {2{lanes[2*lane]}}};
          case (transfer_i.packing)
            Pack32To16: begin
              value_o[lane] = 32'(half);
              written_o[4*lane+:4] = {2{lanes[2*lane+:2]}};
            end
            Pack16To8: value_o[lane] = {8'd0, half[15:8], 8'd0, half[7:0]};
            Pack8To4: value_o[lane] = {4'd0, half[15:12], 4'd0, half[11:8], 4'd0, half[7:4], 4'd0, half[3:0]};
            Pack32To8: begin
              value_o[lane] = 32'(padded[lane/4][8*(lane%4)+:8]);
              written_o[4*lane+:4] = {4{lanes[lane]}};
            end
            default: written_o[4*lane+:4] = {4{lanes[lane/2]}};
          endcase
        end
      end
    end
  end
endmodule

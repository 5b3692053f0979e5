// The vector side of ST_TNSR: packs the register as it is to lie in memory. Combinational.
module tpc_tensor_store
  import tpc_pkg::*;
(
    input  logic     stores_i,
    input  packing_e packing_i,
    input  vector_t  value_i,
    output vector_t  data_o
);
  always_comb begin
    logic [27:0] word;
    word = '0;
    data_o = '0;
    if (stores_i && packing_i inside {PackNone, PackPredicate}) begin
      data_o = value_i;
    end else if (stores_i) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        word = value_i[lane][27:0];
        case (packing_i)
          Pack32To16: data_o[lane/2][16*(lane%2)+:16] = word[15:0];
          Pack16To8: data_o[lane/2][16*(lane%2)+:16] = {word[23:16], word[7:0]};
          Pack8To4: data_o[lane/2][16*(lane%2)+:16] = {word[27:24], word[19:16], word[11:8], word[3:0]};
          default: data_o[lane/4][8*(lane%4)+:8] = word[7:0];
        endcase
      end
    end
  end
endmodule

// MOV into a vector or a vector predicate, for the LOAD slot and the VPU. Combinational.
module tpc_vector_move
  import tpc_isa_pkg::*;
  import tpc_pkg::*;
  import tpc_vector_pkg::*;
(
    input  instruction_t instruction_i,
    input  vector_t      source_i,
    output vector_t      value_o,
    output bytes_t       written_o
);
  logic unused_fields;
  assign unused_fields = ^instruction_i;

  kind_e from;
  logic to_predicate;
  logic [3:0] flavor;
  bytes_t source_bits;

  assign from = instruction_i.sources[A].kind;
  assign to_predicate = instruction_i.dest.kind == KindVectorPredicate;
  assign flavor = mov_number(instruction_i.fields);
  assign source_bits = source_i[7:0];

  always_comb begin
    bytes_t bits;
    bits = '0;
    value_o = source_i;
    written_o = '1;
    if (instruction_i.mnemonic == OpMov && from != instruction_i.dest.kind) begin
      if (to_predicate) begin
        // From a scalar, the low eight lanes are already the eight sections.
        if (from == KindPredicate) begin
          value_o[7:0] = {VectorBytes{source_i[0][0]}};
        end else if (from == KindVector) begin
          for (int lane = 0; lane < Lanes; lane++) bits[4*lane+:4] = source_i[lane][3:0];
          value_o[7:0] = bits;
        end else if (!flavor[3]) begin
          written_o = bytes_t'(32'hFFFF_FFFF) << 32 * flavor[2:0];
        end
      end else if (from == KindVectorPredicate) begin
        for (int lane = 0; lane < Lanes; lane++) value_o[lane] = 32'(source_bits[4*lane+:4]);
      end else begin
        value_o = broadcast(repeated(source_i[0], bits_of_type(instruction_i.type_code)));
      end
    end
  end
endmodule

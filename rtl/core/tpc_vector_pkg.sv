// Ways to rearrange a vector. A predicate travels in the low bits of one.
package tpc_vector_pkg;
  import tpc_isa_pkg::*;
  import tpc_pkg::*;

  // What the vector pipe reads for one slot. The second members of pairs follow A to D.
  localparam int unsigned VectorSources = 6;
  localparam int unsigned SecondA = 4, SecondC = 5;

  function automatic vector_t broadcast(word_t word);
    vector_t vector;
    for (int lane = 0; lane < Lanes; lane++) vector[lane] = word;
    return vector;
  endfunction

  function automatic vector_t bits_of_bytes(bytes_t bytes);
    vector_t bits;
    for (int lane = 0; lane < Lanes; lane++) begin
      logic [3:0] four = bytes[4*lane+:4];
      bits[lane] = {{8{four[3]}}, {8{four[2]}}, {8{four[1]}}, {8{four[0]}}};
    end
    return bits;
  endfunction

  function automatic bytes_t bytes_of_lanes(logic [Lanes-1:0] lanes);
    bytes_t bytes;
    for (int lane = 0; lane < Lanes; lane++) bytes[4*lane+:4] = {4{lanes[lane]}};
    return bytes;
  endfunction

  function automatic bytes_t bytes_in(range_t range);
    return ({VectorBytes{1'b1}} << range.first) & ~({VectorBytes{1'b1}} << range.last);
  endfunction

  function automatic vector_t lane_ids(logic [5:0] number);
    vector_t ids;
    for (int lane = 0; lane < Lanes; lane++) begin
      if (number == VLaneId32) ids[lane] = lane;
      else if (number == VLaneId16) ids[lane] = 32'h0001_0000 + 32'h0002_0002 * lane;
      else ids[lane] = 32'h0302_0100 + 32'h0404_0404 * lane;
    end
    return ids;
  endfunction

  function automatic int bits_of_type(logic [3:0] type_code);
    case (type_code)
      TypeF32, TypeI32, TypeU32: return 32;
      TypeBf16, TypeI16, TypeU16, TypeF16: return 16;
      TypeI4, TypeU4: return 4;
      default: return 8;
    endcase
  endfunction
endpackage

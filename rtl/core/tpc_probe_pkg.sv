// What the core shows of each cycle to a checker. Nothing in the core depends on it. Every field is whole words, so
// that the struct in bench/probe.h can mirror it, in reverse order.
package tpc_probe_pkg;
  import tpc_pkg::*;

  // A write; none if its kind is none.
  typedef struct packed {
    logic [7:0] latency;
    logic [7:0] slot;
    logic [7:0] number;
    logic [7:0] kind;
  } tag_t;

  typedef struct packed {
    coordinates_t value;
    word_t        written_words;
    tag_t         tag;
  } scalar_probe_t;

  typedef struct packed {
    vector_t value;
    bytes_t  written_bytes;
    tag_t    tag;
  } vector_probe_t;

  // An access of a local memory, with the row as it then is.
  typedef struct packed {
    word_t value;
    word_t address;
    word_t happens;
  } scalar_local_probe_t;

  typedef struct packed {
    vector_t value;
    word_t   address;
    word_t   happens;
  } vector_local_probe_t;

  // Two scalars and an address for each slot, three IRF writes, and the loop counters.
  localparam int unsigned ScalarProbes = 3 * Slots + 3 + LoopDepth;

  // Of the bundle that the scalar pipe issues.
  typedef struct packed {
    scalar_local_probe_t [1:0]              local_accesses;  // load, store
    scalar_probe_t       [ScalarProbes-1:0] writes;
    logic [Slots-1:0][7:0]                  dim_masks;
    word_t                                  enabled_slots;
  } scalar_pipe_probe_t;

  typedef struct packed {
    vector_local_probe_t [1:0] local_accesses;
    vector_probe_t       [3:0] writes;
  } vector_pipe_probe_t;

  typedef struct packed {
    word_t vector_issues;
    word_t vector_has_bundle;
    word_t pc;
    word_t activity;
  } control_probe_t;

  function automatic tag_t tag_of(operand_t dest, logic [1:0] slot, ready_e ready);
    return '{ready == Fused ? 8'd6 : ready == AtOnce ? 8'd1 : 8'(ready), 8'(slot), 8'(dest.number), 8'(dest.kind)};
  endfunction
endpackage

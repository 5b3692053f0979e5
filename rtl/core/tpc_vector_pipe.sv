// The vector pipe. It works on the bundle at the head of the queue; results are formed in the cycle of issue, and then
// travel down the register files' pipelines. Tensor data moves in that same cycle.
module tpc_vector_pipe
  import tpc_isa_pkg::*;
  import tpc_pkg::*;
  import tpc_probe_pkg::*;
  import tpc_timing_pkg::*;
  import tpc_vector_pkg::*;
#(
    parameter int unsigned LocalBytes = 81920
) (
    input logic    clk_i,
    input logic    rst_ni,
    input logic    issue_i,
    input queued_t bundle_i,

    // The data of the LOAD slot's and the STORE slot's tensor access.
    input  vector_t load_data_i,
    input  vector_t store_slot_data_i,
    output vector_t store_data_o,

    output vector_pipe_probe_t probe_o
);
  instruction_t load, vpu, store;

  assign load  = bundle_i.load.instruction;
  assign vpu   = bundle_i.vpu.instruction;
  assign store = bundle_i.store.instruction;

  // Reading. The VPU's sources are followed by those of LOAD and STORE.

  localparam int unsigned LoadSource = VectorSources, StoreSource = VectorSources + 1;
  localparam int unsigned Readers = VectorSources + 2;

  operand_t [Readers-1:0] sources;
  distances_t [Readers-1:0] source_distances;
  vector_t values[Readers];

  function automatic operand_t second_of(operand_t first);
    if (!vpu.is_paired) return '0;
    return first.kind == KindVector ? {KindVector, first.number + 6'd1} : first;
  endfunction

  function automatic distances_t distances_of(mnemonic_e mnemonic, logic is_paired, int source, kind_e kind);
    return kind == KindVectorPredicate ? vector_predicate_distances(mnemonic, source) : vector_distances(mnemonic, is_paired, source);
  endfunction

  always_comb begin
    sources[D:A] = vpu.sources[D:A];
    sources[SecondA] = second_of(vpu.sources[A]);
    sources[SecondC] = second_of(vpu.sources[C]);
    sources[LoadSource] = load.mnemonic == OpMov ? load.sources[A] : '0;
    sources[StoreSource] = store.sources[C];

    for (int source = A; source <= D; source++) source_distances[source] = distances_of(vpu.mnemonic, vpu.is_paired, source, sources[source].kind);
    source_distances[SecondA] = source_distances[A];
    source_distances[SecondC] = source_distances[C];
    source_distances[LoadSource] = OnTime;
    source_distances[StoreSource] = distances_of(store.mnemonic, 1'b0, C, store.sources[C].kind);
  end

  // Which bytes the predicates of LOAD, VPU and STORE let through.
  instruction_t [2:0] instructions;
  operand_t [2:0] guards;
  distances_t [2:0] guard_distances;
  bytes_t [2:0] guard_values, allowed;

  assign instructions = {store, vpu, load};

  for (genvar n = 0; n < 3; n++) begin : gen_guards
    assign guards[n] = instructions[n].sources[Guard];
    assign guard_distances[n] = vector_predicate_distances(instructions[n].mnemonic, Guard);
    assign allowed[n] = guards[n].kind == KindVectorPredicate ? guard_values[n] ^ {VectorBytes{instructions[n].fields.polarity}} : '1;
  end

  // Writing: LOAD, the VPU's two results, and STORE. VP0 ignores writes.

  localparam int unsigned Writers = 4;

  vector_target_t [Writers-1:0] targets;
  bytes_t written[Writers];
  vector_t results[Writers];

  function automatic vector_target_t target_of(instruction_t instruction, operand_t dest);
    if (!is_vector_kind(dest.kind) || dest == AllBytes) return '0;
    return '{dest, ready_of(instruction, dest)};
  endfunction

  assign targets = {target_of(store, store.dest), target_of(vpu, vpu.second_dest), target_of(vpu, vpu.dest), target_of(load, load.dest)};

  tpc_vector_file #(
      .Writers(Writers),
      .Readers(Readers),
      .Guards (3)
  ) u_registers (
      .clk_i,
      .rst_ni,
      .advance_i        (issue_i),
      .sources_i        (sources),
      .distances_i      (source_distances),
      .scalars_i        ({bundle_i.store.scalar, bundle_i.load.scalar, {VectorSources{bundle_i.vpu.scalar}}}),
      .values_o         (values),
      .guards_i         (guards),
      .guard_distances_i(guard_distances),
      .guard_values_o   (guard_values),
      .targets_i        (targets),
      .written_i        (written),
      .results_i        (results)
  );

  // VPU

  bytes_t vpu_bytes;

  tpc_vector_unit u_vpu (
      .instruction_i (vpu),
      .a_i           (values[A]),
      .b_i           (values[B]),
      .c_i           (values[C]),
      .d_i           (values[D]),
      .second_a_i    (values[SecondA]),
      .second_c_i    (values[SecondC]),
      .value_o       (results[1]),
      .second_value_o(results[2]),
      .written_o     (vpu_bytes)
  );

  assign written[1] = vpu_bytes & allowed[1];
  assign written[2] = allowed[1];

  // Local memory. A predicate takes the first 32 bytes of its row.

  logic loads_local, stores_local;
  vector_t local_row, stored_row, local_mask;

  assign loads_local  = load.mnemonic == OpLdLV;
  assign stores_local = store.mnemonic == OpStLV;

  always_comb begin
    local_mask = '0;
    if (stores_local) local_mask = store.sources[C].kind == KindVector ? bits_of_bytes(allowed[2]) : vector_t'(allowed[2]);
  end

  tpc_local_memory #(
      .Bytes(LocalBytes),
      .Width($bits(vector_t))
  ) u_local_memory (
      .clk_i,
      .rst_ni,
      .advance_i      (issue_i),
      .read_i         (loads_local),
      .read_address_i (bundle_i.load.scalar),
      .read_data_o    (local_row),
      .write_i        (stores_local),
      .write_address_i(bundle_i.store.scalar),
      .write_mask_i   (local_mask),
      .write_data_i   (values[StoreSource]),
      .written_row_o  (stored_row)
  );

  // LOAD

  vector_t moved, loaded;
  bytes_t moved_bytes, loaded_bytes;

  tpc_vector_move u_load_move (
      .instruction_i(load),
      .source_i     (values[LoadSource]),
      .value_o      (moved),
      .written_o    (moved_bytes)
  );

  tpc_tensor_load u_load (
      .loads_i   (load.mnemonic == OpLdTnsr),
      .transfer_i(bundle_i.load.transfer),
      .data_i    (load_data_i),
      .value_o   (loaded),
      .written_o (loaded_bytes)
  );

  always_comb begin
    case (load.mnemonic)
      OpLdTnsr: begin
        results[0] = loaded;
        written[0] = allowed[0] & loaded_bytes;
      end
      OpLdLV: begin
        results[0] = local_row;
        written[0] = allowed[0];
      end
      OpLdG: begin
        results[0] = broadcast(load.dest.kind == KindVector ? bundle_i.load.scalar : {32{bundle_i.load.scalar[0]}});
        written[0] = allowed[0] & bytes_in(bundle_i.load.transfer.lanes);
      end
      default: begin
        results[0] = moved;
        written[0] = allowed[0] & moved_bytes;
      end
    endcase
  end

  // STORE

  bytes_t store_slot_bytes;

  tpc_tensor_load u_store_slot_load (
      .loads_i   (store.mnemonic == OpLdTnsr),
      .transfer_i(bundle_i.store.transfer),
      .data_i    (store_slot_data_i),
      .value_o   (results[3]),
      .written_o (store_slot_bytes)
  );

  assign written[3] = allowed[2] & store_slot_bytes;

  tpc_tensor_store u_store (
      .stores_i (store.mnemonic == OpStTnsr),
      .packing_i(bundle_i.store.transfer.packing),
      .value_i  (values[StoreSource]),
      .data_o   (store_data_o)
  );

  logic unused_parts;
  assign unused_parts = ^{bundle_i.vpu.transfer, instructions};

  for (genvar writer = 0; writer < Writers; writer++) begin : gen_probe
    localparam int unsigned Slot = writer == 0 ? Load : writer == 3 ? Store : Vpu;
    assign probe_o.writes[writer].tag = tag_of(targets[writer].dest, 2'(Slot), targets[writer].ready);
    assign probe_o.writes[writer].written_bytes = written[writer];
    assign probe_o.writes[writer].value = results[writer];
  end

  assign probe_o.local_accesses[0] = '{local_row, bundle_i.load.scalar, 32'(loads_local)};
  assign probe_o.local_accesses[1] = '{stored_row, bundle_i.store.scalar, 32'(stores_local)};
endmodule

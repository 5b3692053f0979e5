// The scalar pipe: everything that a bundle does to scalars, predicates, indices and addresses, and the operands and
// addresses of what it does to vectors. Results are formed in the cycle of issue, and then travel down the register
// files' pipelines.
module tpc_scalar_pipe
  import tpc_isa_pkg::*;
  import tpc_alu_pkg::*;
  import tpc_irf_pkg::irf_request_t;
  import tpc_irf_pkg::irf_write_t;
  import tpc_pkg::*;
  import tpc_probe_pkg::*;
#(
    parameter int unsigned LocalBytes = 16384
) (
    input logic clk_i,
    input logic rst_ni,
    input logic issue_i,

    input logic         host_write_i,
    input logic  [11:0] host_address_i,
    input word_t        host_data_i,

    input  instruction_t [    Slots-1:0] instructions_i,
    output values_t                      spu_values_o,
    output logic                         spu_is_enabled_o,
    input  logic         [LoopDepth-1:0] counts_i,
    input  word_t        [LoopDepth-1:0] counters_i,
    output queued_t                      queued_o,

    output logic         element_read_o,
    output logic  [63:0] element_read_address_o,
    output logic  [ 3:0] element_read_bytes_o,
    input  logic  [63:0] element_read_data_i,
    output logic         element_write_o,
    output logic  [63:0] element_write_address_o,
    output logic  [ 3:0] element_write_bytes_o,
    output word_t        element_write_data_o,

    output scalar_pipe_probe_t probe_o
);
  instruction_t load, spu, store;
  values_t [Slots-1:0] values;
  address_t [Slots-1:0] addresses;
  logic [Slots-1:0] is_enabled;

  assign load = instructions_i[Load];
  assign spu = instructions_i[Spu];
  assign store = instructions_i[Store];
  assign spu_values_o = values[Spu];
  assign spu_is_enabled_o = is_enabled[Spu];

  // Registers

  scalar_write_t [Slots-1:0][1:0] writes;
  scalar_write_t [LoopDepth-1:0] counter_writes;
  address_write_t [Slots-1:0] address_writes;
  word_t [31:0] arguments;

  for (genvar level = 0; level < LoopDepth; level++) begin : gen_counters
    assign counter_writes[level] = '{'{counts_i[level] ? KindScalar : KindNone, 6'(32 + level)}, AtOnce, counters_i[level]};
  end

  // The VPU writes no scalars, and STORE only an address that advances.
  tpc_scalar_file #(
      .Writers(5 + LoopDepth)
  ) u_scalars (
      .clk_i,
      .rst_ni,
      .advance_i  (issue_i),
      .arguments_i(arguments),
      .instructions_i,
      .values_o   (values),
      .writes_i   ({counter_writes, writes[Store][1], writes[Spu], writes[Load]})
  );

  tpc_address_file u_addresses (
      .clk_i,
      .rst_ni,
      .advance_i(issue_i),
      .instructions_i,
      .values_o (addresses),
      .writes_i (address_writes)
  );

  irf_request_t [Slots-1:0] irf_requests;
  irf_write_t [2:0] irf_writes;
  coordinates_t [1:0] coordinates;
  coordinates_t box_offset, box_size;
  word_t irf_result;
  logic [63:0] loaded;

  tpc_irf u_irf (
      .clk_i,
      .rst_ni,
      .advance_i          (issue_i),
      .box_offset_i       (box_offset),
      .box_size_i         (box_size),
      .unwritten_i        (Unwritten),
      .load_i             (irf_requests[Load]),
      .spu_i              (irf_requests[Spu]),
      .store_i            (irf_requests[Store]),
      .loaded_i           (loaded),
      .load_coordinates_o (coordinates[0]),
      .store_coordinates_o(coordinates[1]),
      .spu_result_o       (irf_result),
      .load_write_o       (irf_writes[0]),
      .spu_write_o        (irf_writes[1]),
      .store_write_o      (irf_writes[2])
  );

  // Local memory and MMIO

  logic loads_local, stores_local, stores_mmio;
  word_t local_word, stored_word, mmio_word;
  descriptor_t [1:0] descriptors;

  assign loads_local  = is_enabled[Load] && load.mnemonic == OpLdL && !ld_l_mmio(load.fields);
  assign stores_local = is_enabled[Store] && store.mnemonic == OpStL && !st_l_mmio(store.fields);
  assign stores_mmio  = is_enabled[Store] && store.mnemonic == OpStL && st_l_mmio(store.fields);

  tpc_local_memory #(
      .Bytes(LocalBytes),
      .Width(32)
  ) u_local_memory (
      .clk_i,
      .rst_ni,
      .advance_i      (issue_i),
      .read_i         (loads_local),
      .read_address_i (values[Load][A]),
      .read_data_o    (local_word),
      .write_i        (stores_local),
      .write_address_i(values[Store][A]),
      .write_mask_i   ('1),
      .write_data_i   (values[Store][C]),
      .written_row_o  (stored_word)
  );

  // An LD_G that is out of range needs the pad value of the tensor that its address names.
  tpc_config_space u_config (
      .clk_i,
      .rst_ni,
      .advance_i      (issue_i),
      .host_write_i,
      .host_address_i,
      .host_data_i,
      .read_address_i (values[Load][A][11:0]),
      .read_data_o    (mmio_word),
      .write_i        (stores_mmio),
      .write_address_i(values[Store][A][11:0]),
      .write_data_i   (values[Store][C]),
      .tensor_i       ({values[Store][B][3:0], load.mnemonic == OpLdG ? addresses[Load].location[43:40] : values[Load][B][3:0]}),
      .descriptor_o   (descriptors),
      .box_offset_o   (box_offset),
      .box_size_o     (box_size),
      .arguments_o    (arguments)
  );

  // Global memory, by the element

  logic loads_element, stores_element, loads_pair;
  logic [2:0] loaded_bytes, unused_stored_bytes;

  assign loads_pair = ld_g_bv64(load.fields);

  tpc_element_access u_element_load (
      .accesses_i     (is_enabled[Load] && load.mnemonic == OpLdG),
      .is_pair_i      (loads_pair),
      .address_i      (addresses[Load]),
      .valid_o        (loads_element),
      .element_bytes_o(loaded_bytes),
      .bytes_o        (element_read_bytes_o)
  );

  tpc_element_access u_element_store (
      .accesses_i     (is_enabled[Store] && store.mnemonic == OpStG),
      .is_pair_i      (1'b0),
      .address_i      (addresses[Store]),
      .valid_o        (stores_element),
      .element_bytes_o(unused_stored_bytes),
      .bytes_o        (element_write_bytes_o)
  );

  assign element_read_o = issue_i && loads_element;
  assign element_read_address_o = addresses[Load].location;
  assign element_write_o = issue_i && stores_element;
  assign element_write_address_o = addresses[Store].location;
  assign element_write_data_o = values[Store][C];

  always_comb begin
    loaded = loads_element ? element_read_data_i : {2{descriptors[0].pad}};
    if (!loads_pair) loaded = {2{loaded[31:0] & ~(32'hFFFF_FFFF << 8 * loaded_bytes)}};
  end

  // Arithmetic

  word_t alu_value, unused_alu_high;
  logic alu_flag;
  logic [Slots-1:0][63:0] computed;

  tpc_alu u_alu (
      .control_i(spu.alu),
      .a_i      (values[Spu][A]),
      .b_i      (values[Spu][B]),
      .c_i      (values[Spu][C]),
      .d_i      (values[Spu][D]),
      .carry_i  (values[Spu][C][0]),
      .value_o  (alu_value),
      .high_o   (unused_alu_high),
      .flag_o   (alu_flag)
  );

  assign computed[Load] = load.mnemonic == OpLdG ? loaded : {32'd0, loads_local ? local_word : mmio_word};
  assign computed[Vpu] = '0;
  assign computed[Store] = '0;

  always_comb begin
    if (spu.alu.op == AluNone) computed[Spu] = 64'($signed(irf_result));
    else computed[Spu] = {32'(alu_flag), spu.alu.op == AluCompare ? 32'(alu_flag) : alu_value};
  end

  // Each slot's results

  queued_slot_t [Slots-1:0] queued;

  for (genvar slot = 0; slot < Slots; slot++) begin : gen_slots
    address_t  element;
    transfer_t transfer;

    // A vector predicate is the vector pipe's business.
    assign is_enabled[slot] = instructions_i[slot].sources[Guard].kind == KindVectorPredicate ||
        values[slot][Guard][0] != instructions_i[slot].fields.polarity;

    tpc_irf_request u_irf_request (
        .instruction_i(instructions_i[slot]),
        .values_i     (values[slot]),
        .request_o    (irf_requests[slot])
    );

    if (slot == Load || slot == Store) begin : gen_address_unit
      tpc_address_unit u_address_unit (
          .instruction_i (instructions_i[slot]),
          .values_i      (values[slot]),
          .coordinates_i (coordinates[slot/Store]),
          .descriptor_i  (descriptors[slot/Store]),
          .loaded_bytes_i(loaded_bytes),
          .element_o     (element),
          .transfer_o    (transfer)
      );
    end else begin : gen_no_address_unit
      assign element  = '0;
      assign transfer = '0;
    end

    tpc_scalar_results u_results (
        .instruction_i  (instructions_i[slot]),
        .is_enabled_i   (is_enabled[slot]),
        .values_i       (values[slot]),
        .address_i      (addresses[slot]),
        .computed_i     (computed[slot]),
        .element_i      (element),
        .transfer_i     (transfer),
        .writes_o       (writes[slot]),
        .address_write_o(address_writes[slot]),
        .queued_o       (queued[slot])
    );
  end

  assign queued_o = '{queued[Load], queued[Vpu], queued[Store]};

  logic unused_parts;
  assign unused_parts = ^{load, spu, store, queued[Spu], irf_requests[Vpu]};

  tpc_scalar_probe u_probe (
      .is_enabled_i    (is_enabled),
      .irf_requests_i  (irf_requests),
      .writes_i        (writes),
      .counter_writes_i(counter_writes),
      .address_writes_i(address_writes),
      .irf_writes_i    (irf_writes),
      .local_load_i    ({local_word, values[Load][A], 32'(loads_local)}),
      .local_store_i   ({stored_word, values[Store][A], 32'(stores_local)}),
      .probe_o
  );
endmodule

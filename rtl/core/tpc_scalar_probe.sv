// Lays the scalar pipe's results out for a checker. Combinational.
module tpc_scalar_probe
  import tpc_irf_pkg::irf_request_t;
  import tpc_irf_pkg::irf_write_t;
  import tpc_pkg::*;
  import tpc_probe_pkg::*;
(
    input  logic                [    Slots-1:0]      is_enabled_i,
    input  irf_request_t        [    Slots-1:0]      irf_requests_i,
    input  scalar_write_t       [    Slots-1:0][1:0] writes_i,
    input  scalar_write_t       [LoopDepth-1:0]      counter_writes_i,
    input  address_write_t      [    Slots-1:0]      address_writes_i,
    input  irf_write_t          [          2:0]      irf_writes_i,
    input  scalar_local_probe_t                      local_load_i,
    input  scalar_local_probe_t                      local_store_i,
    output scalar_pipe_probe_t                       probe_o
);
  logic unused_requests;
  assign unused_requests = ^irf_requests_i;

  function automatic scalar_probe_t of_scalar(scalar_write_t write, logic [1:0] slot);
    return '{160'(write.value), 32'd1, tag_of(write.dest, slot, write.ready)};
  endfunction

  function automatic scalar_probe_t of_address(address_write_t write, logic [1:0] slot);
    return '{160'(write.value), write.keeps_element_bytes ? 32'b011 : 32'b111, tag_of(write.dest, slot, write.ready)};
  endfunction

  function automatic scalar_probe_t of_index(irf_write_t write, logic [1:0] slot);
    return '{write.value, 32'(write.lanes), tag_of({KindIndex, 6'(write.dest)}, slot, ready_e'(write.latency))};
  endfunction

  for (genvar slot = 0; slot < Slots; slot++) begin : gen_slots
    assign probe_o.writes[3*slot] = of_scalar(writes_i[slot][0], slot);
    assign probe_o.writes[3*slot+1] = of_scalar(writes_i[slot][1], slot);
    assign probe_o.writes[3*slot+2] = of_address(address_writes_i[slot], slot);
    assign probe_o.dim_masks[slot] = 8'(irf_requests_i[slot].dim_mask);
  end

  for (genvar port = 0; port < 3; port++) begin : gen_indices
    assign probe_o.writes[3*Slots+port] = of_index(irf_writes_i[port], 2'(port == 2 ? Store : port));
  end

  for (genvar level = 0; level < LoopDepth; level++) begin : gen_counters
    assign probe_o.writes[3*Slots+3+level] = of_scalar(counter_writes_i[level], 2'(Spu));
  end

  assign probe_o.local_accesses = {local_store_i, local_load_i};
  assign probe_o.enabled_slots  = 32'(is_enabled_i);
endmodule

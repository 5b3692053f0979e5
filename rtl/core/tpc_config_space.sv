// The MMIO registers: tensor descriptors and the values of the launch. The host writes them before the start, and its
// writes show in the next cycle. A kernel may write descriptors, and its writes show two bundles later.
module tpc_config_space
  import tpc_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic advance_i,

    input logic         host_write_i,
    input logic  [11:0] host_address_i,
    input word_t        host_data_i,

    input  logic  [11:0] read_address_i,
    output word_t        read_data_o,

    input logic         write_i,
    input logic  [11:0] write_address_i,
    input word_t        write_data_i,

    // For the LOAD and the STORE slot.
    input  logic        [1:0][3:0] tensor_i,
    output descriptor_t [1:0]      descriptor_o,

    output coordinates_t        box_offset_o,
    output coordinates_t        box_size_o,
    output word_t        [31:0] arguments_o   // unwritten past the count in the kernel's config
);
  // In words. Up to the arguments' end the space is one array.
  localparam int unsigned DescriptorWords = 20;
  localparam int unsigned Box = 'h510 / 4;
  localparam int unsigned KernelConfig = 'h538 / 4;
  localparam int unsigned Arguments = 'h544 / 4;
  localparam int unsigned Words = Arguments + 32;
  localparam logic [11:0] CoreCount = 12'hC18;
  localparam logic [11:0] CoreId = 12'hC1C;

  word_t [Words-1:0] words_q;
  word_t core_count_q, core_id_q;

  logic pending_q;
  logic [8:0] pending_word_q;
  word_t pending_data_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      for (int word = 0; word < Words; word++) words_q[word] <= '0;
      core_count_q <= '0;
      core_id_q <= '0;
      pending_q <= 1'b0;
    end else if (host_write_i) begin
      if (host_address_i == CoreCount) core_count_q <= host_data_i;
      else if (host_address_i == CoreId) core_id_q <= host_data_i;
      else words_q[host_address_i[10:2]] <= host_data_i;
    end else if (advance_i) begin
      pending_q <= write_i && 32'(write_address_i[11:2]) < 16 * DescriptorWords;
      if (pending_q) words_q[pending_word_q] <= pending_data_q;
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance_i && write_i) begin
      pending_word_q <= write_address_i[10:2];
      pending_data_q <= write_data_i;
    end
  end

  always_comb begin
    if (32'(read_address_i[11:2]) < Words) read_data_o = words_q[read_address_i[10:2]];
    else if (read_address_i == CoreCount) read_data_o = core_count_q;
    else if (read_address_i == CoreId) read_data_o = core_id_q;
    else read_data_o = '0;
  end

  for (genvar slot = 0; slot < 2; slot++) begin : gen_descriptors
    assign descriptor_o[slot] = words_q[tensor_i[slot]*DescriptorWords+:$bits(descriptor_t)/32];
  end

  for (genvar dim = 0; dim < Dims; dim++) begin : gen_box
    assign box_offset_o[dim] = words_q[Box+2*dim];
    assign box_size_o[dim]   = words_q[Box+2*dim+1];
  end

  for (genvar n = 0; n < 32; n++) begin : gen_arguments
    assign arguments_o[n] = words_q[KernelConfig][7:2] > 6'(n) ? words_q[Arguments+n] : Unwritten;
  end

  WritesWholeWords_A :
  assert property (@(posedge clk_i) advance_i && write_i |-> write_address_i[1:0] == 2'd0);
  HostWaitsForTheHalt_A :
  assert property (@(posedge clk_i) host_write_i |-> !advance_i);
endmodule

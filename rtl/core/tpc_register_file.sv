// A register file behind an exposed pipeline. A write travels down a shift register, one stage for each bundle, and
// reaches the storage after Depth of them. A reader sees the writes that are old enough for it, in program order.
//
// How old is old enough depends on both sides: a write carries one of eight classes, and a reader brings the distance
// that it needs from each. Reads are combinational. Nothing moves without `advance_i`, so a stall changes no distance.
// The ports are flat because Yosys reads no others.
module tpc_register_file #(
    parameter  int unsigned Registers = 2,
    parameter  int unsigned Width     = 1,
    parameter  int unsigned Writers   = 1,  // of two that write one bit in one bundle, the later wins
    parameter  int unsigned Readers   = 1,
    parameter  int unsigned Depth     = 1,  // one less than the longest distance
    parameter  int unsigned Preloaded = 0,  // registers with an initial value of their own
    localparam int unsigned AddrBits  = $clog2(Registers)
) (
    input logic clk_i,
    input logic rst_ni,
    input logic advance_i,

    // What a register holds until it is written. The last entry serves all that are not preloaded.
    input logic [(Preloaded+1)*Width-1:0] initial_i,

    input logic [         Writers-1:0] write_i,
    input logic [Writers*AddrBits-1:0] write_addr_i,
    input logic [       Writers*3-1:0] write_class_i,
    input logic [   Writers*Width-1:0] write_mask_i,
    input logic [   Writers*Width-1:0] write_data_i,

    input  logic [         Readers-1:0] read_i,
    input  logic [Readers*AddrBits-1:0] read_addr_i,
    input  logic [      Readers*24-1:0] read_distances_i,  // three bits for each class
    output logic [   Readers*Width-1:0] read_data_o        // zero unless it is read
);
  localparam int unsigned Entries = Depth * Writers;
  localparam int unsigned Oldest = Entries - Writers;

  // Entry `(age - 1) * Writers + writer`.
  logic [ Entries-1:0] valid_q;
  (* mem2reg *) logic [AddrBits-1:0] addr_q [Entries];
  (* mem2reg *) logic [         2:0] class_q[Entries];
  (* mem2reg *) logic [   Width-1:0] mask_q [Entries];
  (* mem2reg *) logic [   Width-1:0] data_q [Entries];

  logic [Registers-1:0] written_q;
  logic [    Width-1:0] storage_q[Registers];

  function automatic logic [Width-1:0] stored(input logic [AddrBits-1:0] addr);
    if (written_q[addr]) stored = storage_q[addr];
    else if (32'(addr) + 1 <= Preloaded) stored = initial_i[addr*Width+:Width];
    else stored = initial_i[Preloaded*Width+:Width];
  endfunction

  for (genvar reader = 0; reader < Readers; reader++) begin : gen_readers
    logic [AddrBits-1:0] addr;
    logic [        23:0] distances;
    logic [   Width-1:0] value;

    assign addr = read_addr_i[reader*AddrBits+:AddrBits];
    assign distances = read_distances_i[reader*24+:24];
    assign read_data_o[reader*Width+:Width] = value;

    always_comb begin
      value = '0;
      if (read_i[reader]) value = stored(addr);
      for (int age = Depth; age >= 1; age--) begin
        for (int entry = (age - 1) * Writers; entry < age * Writers; entry++) begin
          if (read_i[reader] && valid_q[entry] && addr_q[entry] == addr && 3'(age) >= distances[class_q[entry]*3+:3])
            value = (value & ~mask_q[entry]) | (data_q[entry] & mask_q[entry]);
        end
      end
    end
  end

  // What the oldest stage leaves in each register that it writes.
  (* mem2reg *) logic [Width-1:0] landing[Writers];

  for (genvar writer = 0; writer < Writers; writer++) begin : gen_landing
    always_comb begin
      landing[writer] = '0;
      if (valid_q[Oldest+writer]) landing[writer] = stored(addr_q[Oldest+writer]);
      for (int entry = Oldest; entry <= Oldest + writer; entry++) begin
        if (valid_q[Oldest+writer] && valid_q[entry] && addr_q[entry] == addr_q[Oldest+writer])
          landing[writer] = (landing[writer] & ~mask_q[entry]) | (data_q[entry] & mask_q[entry]);
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      valid_q   <= '0;
      written_q <= '0;
    end else if (advance_i) begin
      valid_q <= Entries'({valid_q, write_i});
      for (int entry = Oldest; entry < Entries; entry++) begin
        if (valid_q[entry]) written_q[addr_q[entry]] <= 1'b1;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    for (int writer = 0; writer < Writers; writer++) begin
      if (advance_i && valid_q[Oldest+writer]) storage_q[addr_q[Oldest+writer]] <= landing[writer];
      for (int entry = writer; entry < Oldest; entry += Writers) begin
        if (advance_i && valid_q[entry]) begin
          addr_q[entry+Writers]  <= addr_q[entry];
          class_q[entry+Writers] <= class_q[entry];
          mask_q[entry+Writers]  <= mask_q[entry];
          data_q[entry+Writers]  <= data_q[entry];
        end
      end
      if (advance_i && write_i[writer]) begin
        addr_q[writer]  <= write_addr_i[writer*AddrBits+:AddrBits];
        class_q[writer] <= write_class_i[writer*3+:3];
        mask_q[writer]  <= write_mask_i[writer*Width+:Width];
        data_q[writer]  <= write_data_i[writer*Width+:Width];
      end
    end
  end

`ifndef SYNTHESIS
  for (genvar writer = 0; writer < Writers; writer++) begin : gen_assertions
    WritesARegister_A :
    assert property (@(posedge clk_i) advance_i && write_i[writer] |->
        32'(write_addr_i[writer*AddrBits+:AddrBits]) < Registers);
  end
`endif
endmodule

// The scalar registers, scalar predicates and hardware registers. It gives each slot the value of each of its sources
// that is one of those or an immediate; any other source reads as zero.
module tpc_scalar_file
  import tpc_pkg::*;
  import tpc_timing_pkg::*;
#(
    parameter int unsigned Writers = 1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic advance_i,

    input  word_t         [       31:0] arguments_i,
    input  instruction_t  [  Slots-1:0] instructions_i,
    output values_t       [  Slots-1:0] values_o,
    input  scalar_write_t [Writers-1:0] writes_i
);
  typedef logic [6:0] addr_t;

  function automatic addr_t addr_of(operand_t operand);
    case (operand.kind)
      KindPredicate: addr_of = 7'd48 + 7'(operand.number);
      KindHardware: addr_of = 7'd64 + 7'(operand.number);
      default: addr_of = 7'(operand.number);
    endcase
  endfunction

  logic [Writers-1:0] write;
  addr_t [Writers-1:0] write_addr;
  logic [Writers-1:0][2:0] write_class;
  word_t [Writers-1:0] write_data;

  for (genvar writer = 0; writer < Writers; writer++) begin : gen_writers
    assign write[writer] = writes_i[writer].dest.kind != KindNone;
    assign write_addr[writer] = addr_of(writes_i[writer].dest);
    assign write_class[writer] = writes_i[writer].ready;
    assign write_data[writer] = writes_i[writer].value;
  end

  logic [Slots-1:0][Sources-1:0] read;
  addr_t [Slots-1:0][Sources-1:0] read_addr;
  distances_t [Slots-1:0][Sources-1:0] read_distances;
  values_t [Slots-1:0] read_data;

  for (genvar slot = 0; slot < Slots; slot++) begin : gen_slots
    instruction_t instruction;
    logic unused_fields;

    assign instruction   = instructions_i[slot];
    assign unused_fields = ^instruction;

    for (genvar source = 0; source < Sources; source++) begin : gen_sources
      operand_t operand;
      logic is_always;

      assign operand = instruction.sources[source];
      assign is_always = operand == Always;
      assign read[slot][source] = operand.kind inside {KindScalar, KindPredicate, KindHardware} && !is_always;
      assign read_addr[slot][source] = addr_of(operand);

      always_comb begin
        read_distances[slot][source] = OnTime;
        if (read[slot][source])
          read_distances[slot][source] = scalar_distances(instruction.mnemonic, instruction.dest.kind, source, operand.kind);
      end

      always_comb begin
        if (operand.kind == KindShort) values_o[slot][source] = 32'($signed(operand.number));
        else if (operand.kind == KindLong) values_o[slot][source] = instruction.immediate;
        else if (operand.kind == KindPredicate || operand == ScalarCarry) values_o[slot][source] = 32'(is_always || read_data[slot][source][0]);
        else values_o[slot][source] = read_data[slot][source];
      end
    end
  end

  tpc_register_file #(
      .Registers(96),
      .Width    (32),
      .Writers  (Writers),
      .Readers  (Slots * Sources),
      .Depth    (6),
      .Preloaded(32)
  ) u_registers (
      .clk_i,
      .rst_ni,
      .advance_i,
      .initial_i       ({Unwritten, arguments_i}),
      .write_i         (write),
      .write_addr_i    (write_addr),
      .write_class_i   (write_class),
      .write_mask_i    ('1),
      .write_data_i    (write_data),
      .read_i          (read),
      .read_addr_i     (read_addr),
      .read_distances_i(read_distances),
      .read_data_o     (read_data)
  );
endmodule

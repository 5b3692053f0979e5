// The types that the parts of the core pass to each other.
package tpc_pkg;
  import tpc_isa_pkg::*;
  import tpc_alu_pkg::alu_control_t;

  localparam int unsigned Slots = 4;
  localparam int unsigned Load = 0, Spu = 1, Vpu = 2, Store = 3;
  localparam int unsigned Dims = tpc_irf_pkg::Dims;
  localparam int unsigned Lanes = 64;
  localparam int unsigned VectorBytes = 4 * Lanes;
  localparam int unsigned LoopDepth = 4;

  // What registers and local memories hold until they are written.
  localparam logic [31:0] Unwritten = 32'hA5A5_A5A5;

  typedef logic [31:0] word_t;
  typedef word_t [Dims-1:0] coordinates_t;
  typedef word_t [Lanes-1:0] vector_t;
  typedef logic [VectorBytes-1:0] bytes_t;  // a bit for each byte of a vector

  typedef enum logic [3:0] {
    KindNone,
    KindScalar,
    KindVector,
    KindIndex,
    KindPredicate,
    KindVectorPredicate,
    KindAddress,
    KindHardware,
    KindShort,  // `number` is its value, signed
    KindLong
  } kind_e;

  typedef struct packed {
    kind_e      kind;
    logic [5:0] number;
  } operand_t;

  localparam operand_t Always = '{KindPredicate, 6'd0};
  localparam operand_t AllBytes = '{KindVectorPredicate, 6'd0};

  // The two hardware registers of the vector pipe live at the ends of its files.
  localparam operand_t ZeroPoint = '{KindVector, 6'd40};
  localparam operand_t VectorCarry = '{KindVectorPredicate, 6'd16};
  localparam operand_t ScalarCarry = '{KindHardware, HwSCarry};

  // An instruction's sources. Setting is a dimmask or ST_RMW_REG.
  localparam int unsigned Sources = 6;
  localparam int unsigned A = 0, B = 1, C = 2, D = 3, Setting = 4, Guard = 5;
  typedef word_t [Sources-1:0] values_t;

  // The class of a write: its latency, except for the first two.
  typedef enum logic [2:0] {
    AtOnce = 3'd0,  // a loop counter
    Fused  = 3'd3,  // 6, but sooner to an addend
    After1 = 3'd1,
    After2 = 3'd2,
    After4 = 3'd4,
    After5 = 3'd5,
    After6 = 3'd6,
    After7 = 3'd7
  } ready_e;

  typedef struct packed {
    mnemonic_e              mnemonic;
    slot_t                  fields;
    alu_control_t           alu;
    operand_t               dest;
    operand_t               second_dest;  // the other half of a pair, a carry, or an address that advances
    operand_t [Sources-1:0] sources;
    word_t                  immediate;
    logic [3:0]             type_code;
    logic [3:0]             increment;    // in bytes or vectors
    logic                   is_paired;    // x2
  } instruction_t;

  function automatic logic is_vector_kind(kind_e kind);
    return kind == KindVector || kind == KindVectorPredicate;
  endfunction

  // The low bits of a word, repeated to fill it.
  function automatic word_t repeated(word_t word, int bits);
    case (bits)
      4: return {8{word[3:0]}};
      8: return {4{word[7:0]}};
      16: return {2{word[15:0]}};
      default: return word;
    endcase
  endfunction

  // A write to the scalar, predicate or hardware registers; none if its kind is none.
  typedef struct packed {
    operand_t dest;
    ready_e   ready;
    word_t    value;
  } scalar_write_t;

  typedef struct packed {
    word_t       element_bytes;
    logic [63:0] location;
  } address_t;

  // An element that is out of range has this address, with its tensor's number in bits 43:40.
  localparam logic [19:0] OutOfRange = 20'h8_0000;

  typedef struct packed {
    operand_t dest;
    ready_e   ready;
    logic     keeps_element_bytes;
    address_t value;
  } address_write_t;

  // Where a result of the vector pipe goes; nowhere if its kind is none.
  typedef struct packed {
    operand_t dest;
    ready_e   ready;
  } vector_target_t;

  typedef struct packed {
    word_t stride;
    word_t size;
  } dimension_t;

  // As MMIO shows it, the lowest address last.
  typedef struct packed {
    dimension_t [Dims-1:0] dimensions;
    logic [7:0]            hints;
    logic [2:0]            rmw_operation;
    logic                  reserved_20;
    logic                  has_rmw;
    logic [5:0]            reserved_18_13;
    logic [4:0]            checked_dims;
    logic [3:0]            reserved_7_4;
    logic [3:0]            element_type;
    word_t                 pad;
    logic [63:0]           base;
  } descriptor_t;

  // The bytes from `first` up to `last`, without it.
  typedef struct packed {
    logic [8:0] first;
    logic [8:0] last;
  } range_t;

  // How a register lies in memory: the low bits of each lane, with nothing between.
  typedef enum logic [2:0] {
    Pack32To16,
    Pack16To8,
    Pack32To8,
    Pack8To4,
    PackPredicate,
    PackNone
  } packing_e;

  // A tensor access as the scalar pipe has worked it out. Ranges count bytes of the packed register.
  typedef struct packed {
    logic [63:0] address;   // of byte 0
    range_t      lanes;     // that take part
    range_t      in_range;  // those of them that exist in memory
    packing_e    packing;
    word_t       pad;
    logic        combines;  // read-modify-write
    logic [2:0]  rmw_operation;
    logic [3:0]  rmw_type;
  } transfer_t;

  // What the queue carries for one slot.
  typedef struct packed {
    instruction_t instruction;  // a nop unless it runs on the vector pipe
    word_t        scalar;
    transfer_t    transfer;
  } queued_slot_t;

  typedef struct packed {
    queued_slot_t load;
    queued_slot_t vpu;
    queued_slot_t store;
  } queued_t;

  // What the scalar pipe does in a cycle.
  typedef enum logic [2:0] {
    Issue,
    JumpBubble,
    QueueFull,
    PortBusy,
    LoadLatency,
    Drain,
    Idle
  } activity_e;
endpackage

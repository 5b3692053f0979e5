// The interface of the IRF unit.
package tpc_irf_pkg;
  // Lane d of a register is its bits 32d to 32d+31.
  localparam int unsigned Dims = 5;

  typedef enum logic [4:0] {
    IrfNone,

    // These write the lanes of the dimmask.
    IrfAdd,
    IrfSub,
    IrfMul,
    IrfMax,
    IrfMin,
    IrfAnd,
    IrfOr,
    IrfXor,
    IrfNot,
    IrfAbs,
    IrfAbsNoSat,
    IrfShl,
    IrfShr,
    IrfMove,     // MOV and SET_INDX
    IrfLoad,     // the lanes take the two loaded words in turn
    IrfPermute,  // `scalar` is the permutation

    // These only read.
    IrfCoordinates,
    IrfMoveDim,  // `scalar` is the dimension
    IrfEqual,
    IrfNotEqual,
    IrfLess,
    IrfLessEqual,
    IrfGreater,
    IrfGreaterEqual
  } irf_op_e;

  // What one slot asks of the unit. It takes effect if `predicate != polarity`.
  typedef struct packed {
    logic [4:0]  op;  // an irf_op_e
    logic        predicate;
    logic        polarity;
    logic [4:0]  dim_mask;
    logic [4:0]  dest;
    logic        a_is_scalar;
    logic [4:0]  a;
    logic        b_is_scalar;
    logic [4:0]  b;
    logic [31:0] scalar;
  } irf_request_t;

  // What one slot's request writes: nothing if `lanes` is zero.
  typedef struct packed {
    logic [4:0]   lanes;
    logic [4:0]   dest;
    logic [2:0]   latency;
    logic [159:0] value;
  } irf_write_t;
endpackage

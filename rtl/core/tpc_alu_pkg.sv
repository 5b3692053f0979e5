// The arithmetic of one 32-bit lane. The scalar unit has one, and the vector unit 64.
package tpc_alu_pkg;
  import tpc_float_pkg::*;

  typedef enum logic [4:0] {
    AluNone,
    AluAdd,
    AluSub,
    AluMul,
    AluMulHigh,
    AluMulRound,
    AluMultiplyAdd,
    AluMax,
    AluMin,
    AluAbs,
    AluAnd,
    AluAndNot,
    AluOr,
    AluXor,
    AluNot,
    AluShl,
    AluShr,
    AluAsh,
    AluCompare,
    AluSelect,
    AluConvert,
    AluNearbyInt
  } alu_op_e;

  // The first six are the codes of LOOP's mode field.
  typedef enum logic [2:0] {
    Greater,
    GreaterEqual,
    Less,
    LessEqual,
    Equal,
    NotEqual,
    NoCommonBit
  } condition_e;

  typedef enum logic [1:0] {
    Float,
    Signed,
    Unsigned
  } number_e;

  typedef struct packed {
    alu_op_e    op;
    number_e    source;
    number_e    target;     // of a conversion
    condition_e condition;
    logic [2:0] rounding;
    logic       negates;
    logic       saturates;
    logic       rounds_half_up;
  } alu_control_t;

  typedef struct packed {
    logic [31:0] high;  // of an integer product
    logic [31:0] value;
  } alu_words_t;

  function automatic logic holds(condition_e condition, number_e number, logic [31:0] a, logic [31:0] b);
    logic is_ordered = number != Float || !(is_nan(a) || is_nan(b));
    logic less, equal;
    if (number == Float) begin
      equal = flushed(a) == flushed(b) || (flushed(a) | flushed(b)) == MinusZero;
      less  = !equal && sort_key(a) < sort_key(b);
    end else begin
      equal = a == b;
      less  = number == Signed ? $signed(a) < $signed(b) : a < b;
    end
    case (condition)
      Greater: return is_ordered && !less && !equal;
      GreaterEqual: return is_ordered && !less;
      Less: return is_ordered && less;
      LessEqual: return is_ordered && (less || equal);
      Equal: return is_ordered && equal;
      NotEqual: return !(is_ordered && equal);
      default: return (a & b) == 32'd0;
    endcase
  endfunction

  function automatic longint widened(number_e number, logic [31:0] x);
    return {{32{number == Signed && x[31]}}, x};
  endfunction

  function automatic logic [31:0] saturated(number_e number, longint x);
    longint lowest = number == Signed ? -64'sh8000_0000 : 64'sd0;
    longint highest = lowest + 64'shFFFF_FFFF;
    return 32'(x < lowest ? lowest : x > highest ? highest : x);
  endfunction

  // The count is a signed byte, and a negative one turns the shift around.
  function automatic logic [31:0] shifted(logic [31:0] a, logic [7:0] count, logic to_left);
    logic [7:0] places = count[7] ? -count : count;
    return to_left != count[7] ? a << places : a >> places;
  endfunction

  function automatic logic [31:0] scaled(number_e number, logic [31:0] a, logic [7:0] count, logic rounds_half_up);
    longint wide = widened(number, a);
    logic [7:0] places = count[7] ? -count : count;
    longint doubled = (wide * 2) >>> (places > 8'd40 ? 8'd40 : places);
    if (count[7]) return 32'((doubled + longint'(rounds_half_up)) >>> 1);
    // Past 31 places, anything but zero overflows.
    return saturated(number, places > 8'd31 ? ((wide > 0 ? 64'sd1 : 64'sd0) - (wide < 0 ? 64'sd1 : 64'sd0)) <<< 33 : wide <<< places);
  endfunction

  function automatic logic [31:0] converted(alu_op_e op, number_e source, number_e target, logic [2:0] rounding, logic [31:0] a);
    logic is_negative = source != Unsigned && a[31];
    longint magnitude = source == Float ? longint'(whole_magnitude(a, rounding)) : is_negative ? -widened(source, a) : longint'(a);
    if (source == Float && is_nan(a)) return op == AluNearbyInt ? Nan : 32'd0;
    if (op == AluNearbyInt && magnitude[32]) return a;
    if (op == AluNearbyInt || target == Float) return from_integer(is_negative, 32'(magnitude), rounding);
    return saturated(target, is_negative ? -magnitude : magnitude);
  endfunction

  // The float forms of ADD, SUB, MUL, MAC and MADD all go through one multiply-add.
  function automatic float_t fused(alu_op_e op, logic negates, float_t a, float_t b, float_t c);
    float_t left = negates ? a ^ MinusZero : a;
    logic is_sum = op == AluAdd || op == AluSub;
    float_t term = op == AluSub && !negates ? b ^ MinusZero : b;
    return multiply_add(left, is_sum ? One : b, is_sum ? term : op == AluMul ? MinusZero : c);
  endfunction

  function automatic logic is_fused(alu_op_e op, number_e source);
    return source == Float && op inside {AluAdd, AluSub, AluMul, AluMultiplyAdd};
  endfunction

  // Gives the carry or borrow above the sum or difference.
  function automatic logic [32:0] summed(logic subtracts, number_e number, logic saturates, logic [31:0] a, logic [31:0] b, logic carry);
    logic [32:0] wrapped = subtracts ? 33'(a) - 33'(b) - 33'(carry) : 33'(a) + 33'(b) + 33'(carry);
    longint step = widened(number, b) + longint'(carry);
    return saturates ? {wrapped[32], saturated(number, widened(number, a) + (subtracts ? -step : step))} : wrapped;
  endfunction

  // `c` is an addend or what a select gives if true, and `d` what it gives if false. `flag` is a compare or a carry.
  function automatic alu_words_t compute(alu_control_t control, logic [31:0] a, logic [31:0] b, logic [31:0] c, logic [31:0] d, logic carry, output logic flag);
    alu_words_t result = '0;
    longint product;
    flag = 1'b0;
    if (is_fused(control.op, control.source)) return {32'd0, fused(control.op, control.negates, a, b, c)};
    case (control.op)
      AluAdd, AluSub: begin
        {flag, result.value} = summed(control.op == AluSub, control.source, control.saturates, control.negates ? b : a, control.negates ? a : b, carry);
      end
      AluMul, AluMulHigh, AluMulRound: begin
        product = widened(control.source, a) * widened(control.source, b);
        result  = product;
        if (control.op == AluMulHigh) result.value = product[63:32];
        if (control.op == AluMulRound) result.value = 32'((product + 64'sh4000_0000) >> 31);
      end
      AluMax, AluMin: begin
        if (control.source != Float) result.value = holds(Less, control.source, a, b) == (control.op == AluMin) ? a : b;
        else if (is_nan(a) || is_nan(b)) result.value = Nan;
        else result.value = flushed((sort_key(a) < sort_key(b)) == (control.op == AluMin) ? a : b);
      end
      AluAbs: begin
        if (control.source == Float) result.value = a & ~MinusZero;
        else if (control.source == Unsigned || !a[31]) result.value = a;
        else result.value = control.saturates ? saturated(Signed, -widened(Signed, a)) : -a;
      end
      AluAnd: result.value = a & b;
      AluAndNot: result.value = a & ~b;
      AluOr: result.value = a | b;
      AluXor: result.value = a ^ b;
      AluNot: result.value = ~a;
      AluShl, AluShr: result.value = shifted(a, b[7:0], control.op == AluShl);
      AluAsh: result.value = scaled(control.source, a, b[7:0], control.rounds_half_up);
      AluCompare, AluSelect: begin
        flag = holds(control.condition, control.source, a, b);
        result.value = flag ? c : d;
      end
      AluConvert, AluNearbyInt: result.value = converted(control.op, control.source, control.target, control.rounding, a);
      default: ;
    endcase
    return result;
  endfunction
endpackage

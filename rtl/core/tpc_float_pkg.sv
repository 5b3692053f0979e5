// IEEE binary32 as the core has it: denormal inputs and results are zeros, and every NaN result is 0x7FFFFFFF.
package tpc_float_pkg;
  typedef struct packed {
    logic        sign;
    logic [7:0]  exponent;
    logic [22:0] fraction;
  } float_t;

  // The codes of the rounding switch. Any other rounds to the nearest even.
  localparam logic [2:0] RoundTowardZero = 3'd1;
  localparam logic [2:0] RoundUp = 3'd2;
  localparam logic [2:0] RoundDown = 3'd3;
  localparam logic [2:0] RoundNearestAway = 3'd6;
  localparam logic [2:0] RoundNearestEven = 3'd0;

  localparam float_t Nan = 32'h7FFF_FFFF;
  localparam float_t One = 32'h3F80_0000;
  localparam float_t MinusZero = 32'h8000_0000;
  localparam int Bias = 127;

  function automatic logic is_nan(float_t x);
    return (x & ~MinusZero) > 32'h7F80_0000;
  endfunction

  function automatic logic is_infinite(float_t x);
    return (x & ~MinusZero) == 32'h7F80_0000;
  endfunction

  function automatic float_t flushed(float_t x);
    return x.exponent == 8'd0 ? x & MinusZero : x;
  endfunction

  // An unsigned number that sorts as the float does, with -0 below +0.
  function automatic logic [31:0] sort_key(float_t x);
    return x.sign ? ~x : x | MinusZero;
  endfunction

  // Whether a magnitude moves up by one when the bits `half` and `rest` below it are dropped.
  function automatic logic rounds_away(logic [2:0] mode, logic sign, logic is_odd, logic half, logic rest);
    case (mode)
      RoundTowardZero: return 1'b0;
      RoundUp: return !sign && (half || rest);
      RoundDown: return sign && (half || rest);
      RoundNearestAway: return half;
      default: return half && (rest || is_odd);
    endcase
  endfunction

  // The float nearest to magnitude * 2^(exponent - Bias - 63). A result is flushed if it is tiny after rounding.
  function automatic float_t rounded(logic sign, int exponent, logic [63:0] magnitude, logic [2:0] mode);
    logic [63:0] bits = magnitude;
    int scale = exponent;
    logic [23:0] fraction;
    for (int places = 32; places >= 1; places /= 2) begin
      if (bits >> (64 - places) == 64'd0) begin
        bits <<= places;
        scale -= places;
      end
    end
    fraction = {1'b0, bits[62:40]} + 24'(rounds_away(mode, sign, bits[40], bits[39], |bits[38:0]));
    scale += int'(fraction[23]);
    if (!bits[63] || scale <= 0) return {sign, 31'd0};
    if (scale >= 255) return {sign, 8'hFF, 23'd0};
    return {sign, 8'(scale), fraction[22:0]};
  endfunction

  // Shifts right, and sets bit 0 if any bit is lost.
  function automatic logic [63:0] aligned(logic [63:0] bits, int places);
    logic [ 5:0] limited = places > 63 ? 6'd63 : 6'(places);
    logic [63:0] kept = bits >> limited;
    return kept | 64'(kept << limited != bits);
  endfunction

  // a * b + c with one rounding. Both terms have their unit at bit 60, so nothing is lost when they nearly cancel.
  function automatic float_t multiply_add(float_t a, float_t b, float_t c);
    logic product_sign = a.sign ^ b.sign;
    logic product_is_zero = a.exponent == 8'd0 || b.exponent == 8'd0;
    logic product_is_infinite = is_infinite(a) || is_infinite(b);
    int product_exponent = int'(a.exponent) + int'(b.exponent) - Bias;
    int exponent;
    logic [63:0] product, addend, sum;

    if (is_nan(a) || is_nan(b) || is_nan(c)) return Nan;
    if (product_is_infinite && (product_is_zero || (is_infinite(c) && c.sign != product_sign))) return Nan;
    if (product_is_infinite) return {product_sign, 8'hFF, 23'd0};
    if (is_infinite(c)) return c;
    if (product_is_zero) return c.exponent == 8'd0 ? {product_sign && c.sign, 31'd0} : c;

    exponent = c.exponent != 8'd0 && int'(c.exponent) > product_exponent ? int'(c.exponent) : product_exponent;
    product = aligned((64'({1'b1, a.fraction}) * 64'({1'b1, b.fraction})) << 14, exponent - product_exponent);
    addend = c.exponent == 8'd0 ? 64'd0 : aligned(64'({1'b1, c.fraction}) << 37, exponent - int'(c.exponent));
    if (product_sign == c.sign) sum = product + addend;
    else sum = product > addend ? product - addend : addend - product;
    return rounded(sum != 64'd0 && (product > addend ? product_sign : c.sign), exponent + 3, sum, RoundNearestEven);
  endfunction

  function automatic float_t from_integer(logic sign, logic [31:0] magnitude, logic [2:0] mode);
    return rounded(sign, Bias + 63, 64'(magnitude), mode);
  endfunction

  // The magnitude of x rounded to an integer, or 2^32 if it is at least that.
  function automatic logic [32:0] whole_magnitude(float_t x, logic [2:0] mode);
    logic [63:0] fixed;  // 32 bits on each side of the point
    if (x.exponent == 8'd0) return 33'd0;
    if (int'(x.exponent) >= Bias + 32) return 33'h1_0000_0000;
    fixed = aligned({1'b1, x.fraction, 40'd0}, Bias + 31 - int'(x.exponent));
    return 33'(fixed[63:32]) + 33'(rounds_away(mode, x.sign, fixed[32], fixed[31], |fixed[30:0]));
  endfunction
endpackage

#include <numbers>

#include "lanes/math.h"

namespace opentpc::compiler::math {
namespace {

// The high part has 16 bits, so its product with an exponent is exact.
constexpr float kLn2High = static_cast<int>(std::numbers::ln2 * 0x1p16) * 0x1p-16F;
constexpr auto kLn2Low = static_cast<float>(std::numbers::ln2 - kLn2High);

constexpr float kTiny = 0x1p-25F;  // below it, x + x^2 rounds to x
constexpr float kExpLimit = 110;   // beyond it, e^x is zero or infinite

// A number with more bits than one float holds.
struct Sum {
  Lanes high;
  Lanes low;
};

// Exact, unless b is the larger and a is not zero.
Sum exactSum(const Lanes& a, const Lanes& b) {
  const Lanes high = a + b;
  return {high, (a - high) + b};
}

Sum exactProduct(const Lanes& a, const Lanes& b) {
  const Lanes high = a * b;
  return {high, fma(a, b, negate(high))};
}

// e^x is 2^k * (1 + head + tail), with |head| below 0.35.
struct Exponential {
  Lanes k;
  Lanes head;
  Lanes tail;
};

Exponential splitExponential(const Sum& x) {
  const Lanes k = round(x.high * std::numbers::log2e_v<float>, tpc::Rounding::NearestEven);
  const Lanes head = fnma(k, kLn2High, x.high);
  const Lanes low = fnma(k, kLn2Low, x.low);
  const Lanes r = head + low;
  const Lanes series =
      polynomial(r, {1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040, 1.0F / 40320});
  return {convert(k, LaneType::I32), head, fma(r * r, series, low)};
}

Lanes expOfSum(const Sum& x) {
  const auto [k, head, tail] = splitExponential({clamp(x.high, -kExpLimit, kExpLimit), x.low});
  const Sum leading = exactSum(1.0F, head);
  return scale(leading.high + (leading.low + tail), k);
}

// log(x) is k * log(2) + 2 * atanh(s), with |s| below 0.172.
struct Logarithm {
  Lanes k;
  Sum s;
};

Logarithm splitLogarithm(const Lanes& x) {
  const Lanes exponent = (x.asSigned() - std::numbers::sqrt2_v<float> / 2) & ~kFractionBits;
  const Lanes m = (x.asSigned() - exponent).asFloat();
  const Lanes top = m - 1.0F;
  const Sum bottom = exactSum(1.0F, m);
  const Lanes inverse = nearReciprocal(bottom.high);
  const Lanes s = top * inverse;
  const Lanes miss = fnma(s, bottom.low, fnma(s, bottom.high, top));
  return {convert(shiftRightSigned(exponent, -kFractionWidth), LaneType::F32), {s, miss * inverse}};
}

Lanes withLogSpecials(const Lanes& x, const Lanes& ordinary) {
  return select(x > 0.0F, select(x < kInfinity, ordinary, x), select(equal(x, 0.0F), -kInfinity, kNan));
}

// log(x) + extra, for a small extra.
Lanes logPlus(const Lanes& x, const Lanes& extra) {
  const auto [k, s] = splitLogarithm(x);
  const Lanes square = s.high * s.high;
  const Lanes series = polynomial(square, {2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9});
  const Lanes small = fma(s.high * square, series, fma(s.low, 2.0F, fma(k, kLn2Low, extra)));
  return withLogSpecials(x, fma(k, kLn2High, fma(s.high, 2.0F, small)));
}

// To about 33 bits, since a power multiplies the error by up to 88.
Sum wideLog(const Lanes& x) {
  constexpr float kTwoThirds = 2.0F / 3;
  constexpr auto kTwoThirdsLow = static_cast<float>(2.0 / 3 - kTwoThirds);
  const auto [k, s] = splitLogarithm(x);
  const Sum square = exactProduct(s.high, s.high);
  const Sum cube = exactProduct(square.high, s.high);
  const Sum cubic = exactProduct(cube.high, kTwoThirds);
  const Lanes series = polynomial(square.high, {kTwoThirdsLow, 2.0F / 5, 2.0F / 7, 2.0F / 9, 2.0F / 11, 2.0F / 13});
  Lanes small = fma(fma(square.low, s.high, cube.low), kTwoThirds, cubic.low);
  small = fma(s.low, fma(square.high, 2.0F, 2.0F), fma(cube.high, series, small));
  const Sum fraction = exactSum(s.high + s.high, cubic.high);
  const Sum whole = exactSum(k * kLn2High, fraction.high);
  const Sum result = exactSum(whole.high, fma(k, kLn2Low, whole.low + (fraction.low + small)));
  return {withLogSpecials(x, result.high), result.low};
}

Lanes powerOfFloats(const Lanes& x, const Lanes& y) {
  const Lanes base = abs(x);
  const Sum logarithm = wideLog(base);
  const Sum product = exactProduct(y, logarithm.high);
  const Lanes low = select(abs(product.high) < kExpLimit, fma(y, logarithm.low, product.low), 0.0F);
  const Lanes magnitude = select(equal(base, 1.0F), 1.0F, expOfSum({product.high, low}));

  const auto isWhole = [](const Lanes& value) { return equal(round(value, tpc::Rounding::TowardZero), value); };
  const Lanes toWhole = select(isWhole(y * 0.5F), magnitude, withSignOf(x, magnitude));
  const Lanes toFraction = select(x < 0.0F, select(x > -kInfinity, kNan, magnitude), magnitude);
  return select(equal(y, 0.0F), 1.0F, select(isWhole(y), toWhole, toFraction));
}

Lanes powerOfIntegers(const Lanes& x, const Lanes& y) {
  Lanes square = x;
  Lanes product = select(hasNoneOf(y, 1), 1, x);
  for (uint32_t bit = 2; bit != 0; bit <<= 1U) {
    square = square * square;
    product = select(hasNoneOf(y, bit), product, product * square);
  }
  return x.type() == LaneType::I32 ? select(y < 0, select(equal(abs(x), 1), product, 0), product) : product;
}

}  // namespace

Lanes exp(const Lanes& x) { return expOfSum({x, 0.0F}); }

Lanes expm1(const Lanes& x) {
  // The result is -1 below this range and infinite above it. Working with half of 2^k keeps k = 128 finite.
  const auto [k, head, tail] = splitExponential({clamp(x, -20.0F, 89.0F), 0.0F});
  const Lanes halfPower = ((k + (kExponentBias - 1)) << kFractionWidth).asFloat();
  const Lanes half = fma(tail, halfPower, fma(head, halfPower, halfPower - 0.5F));
  return select(abs(x) < kTiny, x, half + half);
}

Lanes log(const Lanes& x) { return logPlus(x, 0.0F); }

Lanes log1p(const Lanes& x) {
  // What rounding took from 1 + x goes back in by the derivative; for a huge x it is nothing.
  const Lanes sum = x + 1.0F;
  const Lanes lost = x - (sum - 1.0F);
  return select(abs(x) < kTiny, x, logPlus(sum, lost * nearReciprocal(min(sum, 0x1p100F))));
}

Lanes logistic(const Lanes& x) {
  const Lanes small = exp(x | kSignBit);
  return nearQuotient(select(x < 0.0F, small, 1.0F), small + 1.0F);
}

Lanes tanh(const Lanes& x) {
  const Lanes grown = expm1(min(abs(x), 10.0F) * 2.0F);
  return withSignOf(x, nearQuotient(grown, grown + 2.0F));
}

Lanes power(const Lanes& x, const Lanes& y) { return x.isFloat() ? powerOfFloats(x, y) : powerOfIntegers(x, y); }

}  // namespace opentpc::compiler::math

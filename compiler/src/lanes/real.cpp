#include "lanes/real.h"

#include <cmath>

#include "lanes/math.h"

namespace opentpc::compiler {
namespace {

using math::kSignBit;

constexpr int kZeroExponent = -(1 << 20);
constexpr uint64_t kTopBit = uint64_t{1} << 63U;

Condition isZero(const Lanes& x) { return equal(x.low() | x.high(), 0); }

// Sets the lowest bit if any that was set is lost, so that an inexact value cannot pass for a tie.
Lanes shiftRightSticky(const Lanes& x, const Lanes& count) {
  const Lanes kept = x >> count;
  return kept | toBoolean(notEqual(kept << count, x));
}

Real unpackFloat(const Lanes& x) {
  const math::Format format = math::formatOf(x);
  const Lanes field = (math::abs(x).asUnsigned() >> format.fractionWidth).low().asSigned();
  const Lanes fraction = x.asUnsigned() & format.fractionBits();
  const Lanes bits = select(equal(field, 0), x.isWide() ? fraction : 0U, fraction | (format.fractionBits() + 1));
  return Real::normalized(math::topWordOf(x) & kSignBit, max(field, 1) + (63 - format.fractionWidth - format.bias),
                          x.isWide() ? bits : zeroExtended(bits));
}

// For a significand that is at most one place short.
Real nearlyNormalized(const Lanes& sign, const Lanes& exponent, const Lanes& significand) {
  const Condition isShort = hasNoneOf(significand.high(), kSignBit);
  return {sign, select(isShort, exponent - 1, exponent), select(isShort, significand << 1, significand)};
}

}  // namespace

Real Real::normalized(const Lanes& sign, const Lanes& exponent, const Lanes& significand) {
  const Lanes zeros = countLeadingZeros(significand);
  return {sign, select(isZero(significand), kZeroExponent, exponent - zeros), significand << zeros};
}

Real Real::of(const Lanes& x) {
  if (x.isFloat()) return unpackFloat(x);
  const Lanes magnitude = math::abs(x).asUnsigned();
  return normalized(math::topWordOf(x) & (x.type() == LaneType::I32 ? kSignBit : 0), 63,
                    x.isWide() ? magnitude : zeroExtended(magnitude));
}

Real Real::constant(long double value) const {
  int power = 0;
  const long double fraction = std::frexp(std::abs(value), &power);
  return {sign.like(value < 0 ? kSignBit : 0), exponent.like(power - 1),
          significand.like(static_cast<uint64_t>(std::ldexp(fraction, 64)))};
}

Lanes Real::roundedMagnitude(int exponentWidth, int fractionWidth) const {
  const int infinite = (1 << exponentWidth) - 1;
  const Lanes biased = exponent + infinite / 2;
  const Lanes field = max(biased, 1);
  const Lanes quarters = shiftRightSticky(significand, min((field - biased) + (61 - fractionWidth), 63));
  const Lanes nearest = (quarters + (((quarters.low() >> 2) & 1) + 1)) >> 2;
  // The leading one, and any carry of the rounding, add to the exponent's field.
  const Lanes bits = (zeroExtended(field - 1) << fractionWidth) + nearest;
  return select(biased < infinite, bits, static_cast<uint64_t>(infinite) << fractionWidth);
}

Lanes Real::toDouble() const {
  const Lanes magnitude = roundedMagnitude(11, math::kDouble.fractionWidth);
  return Lanes::ofWords(sign.builder(), LaneType::F32, {magnitude.low(), magnitude.high() | sign});
}

Lanes Real::nearFloat() const {
  return math::scale(convert(significand.high(), LaneType::F32) * 0x1p-31F, exponent) | sign;
}

Real operator-(const Real& x) { return {x.sign ^ kSignBit, x.exponent, x.significand}; }

Real operator+(const Real& a, const Real& b) {
  const Lanes bySignificand = toBoolean(a.significand < b.significand);
  const Condition isLess =
      notEqual(select(equal(a.exponent, b.exponent), bySignificand, toBoolean(a.exponent < b.exponent)), 0);
  const Real large = select(isLess, b, a);
  const Real small = select(isLess, a, b);
  const Lanes aligned = shiftRightSticky(small.significand, min((large.exponent - small.exponent) + 1, 63));
  const Lanes term = select(equal(a.sign, b.sign), aligned, 0 - aligned);
  const Lanes sum = shiftRightSticky(large.significand, 1) + term;
  return Real::normalized(select(isZero(sum), a.sign & b.sign, large.sign), large.exponent + 1, sum);
}

Real operator*(const Real& a, const Real& b) {
  const Lanes sticky = toBoolean(notEqual(a.significand * b.significand, 0));
  const Lanes product = multiplyHigh(a.significand, b.significand) | sticky;
  const Lanes sign = a.sign ^ b.sign;
  return nearlyNormalized(sign, a.exponent + b.exponent + 1, product);
}

Real operator/(const Real& a, const Real& b) {
  const Lanes quotient = multiplyHigh(a.significand, fixedReciprocal(b.significand));
  const Lanes sign = a.sign ^ b.sign;
  return Real::normalized(sign, a.exponent - b.exponent, quotient);
}

Real select(const Condition& condition, const Real& ifTrue, const Real& ifFalse) {
  return {select(condition, ifTrue.sign, ifFalse.sign), select(condition, ifTrue.exponent, ifFalse.exponent),
          select(condition, ifTrue.significand, ifFalse.significand)};
}

Real series(const Real& x, int terms, llvm::function_ref<long double(int)> coefficient) {
  constexpr int kPoint = 62;
  const auto fixed = [&](int n) { return static_cast<uint64_t>(std::llround(std::ldexp(coefficient(n), kPoint))); };
  const Lanes magnitude = x.significand >> clamp(-1 - x.exponent, 0, 63);
  // Flipping the bits negates, but for one last place.
  const Lanes flip = shiftRightSigned(x.sign, -31);
  Lanes sum = magnitude.like(fixed(terms - 1));
  for (int n = terms - 2; n >= 0; --n) {
    const Lanes excess = select(hasNoneOf(sum.high(), kSignBit), 0U, magnitude);
    const Lanes product = multiplyHigh(sum, magnitude) - excess;
    sum = mapWords(product, [&](size_t word) { return product.word(word) ^ flip; }) + fixed(n);
  }
  return Real::of(sum.asSigned()).scaled(-kPoint);
}

Lanes countLeadingZeros(const Lanes& x) {
  // Converting finds the leading one. With the bit below it cleared, rounding cannot move it.
  const Condition isSmall = equal(x.high(), 0);
  const Lanes word = select(isSmall, x.low() | 1, x.high());
  const Lanes field = convert(word & ((word >> 1) ^ ~0U), LaneType::F32).asSigned() >> math::kFractionWidth;
  return select(isSmall, math::kExponentBias + 63, math::kExponentBias + 31) - field;
}

Lanes fixedReciprocal(const Lanes& x) {
  // Newton's steps keep an underestimate one, and each doubles its 20 bits.
  const Lanes rough = math::nearReciprocal(convert(x.high(), LaneType::F32)) * (0x1p63F - 0x1p42F);
  Lanes inverse = Lanes::ofWords(x.builder(), LaneType::U32, {0U, convert(rough, LaneType::U32)});
  for (int step = 0; step < 2; ++step) {
    const Lanes miss = (kTopBit - 1) - multiplyHigh(x, inverse);
    inverse = inverse + multiplyHigh(inverse, miss << 1);
  }
  return inverse;
}

}  // namespace opentpc::compiler

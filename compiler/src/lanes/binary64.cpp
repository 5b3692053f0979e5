#include "lanes/binary64.h"

#include "lanes/math.h"

namespace opentpc::compiler::binary64 {
namespace {

using math::kDouble;
using math::kSignBit;
using tpc::Rounding;

constexpr uint32_t kInfiniteHigh = 0x7FF00000;
constexpr uint32_t kNanHigh = 0x7FF80000;
constexpr int kSpareBits = 11;  // of a Real that holds an f64

// One word that is zero for zero, kInfiniteHigh for infinity, and more for a NaN.
Lanes classOf(const Lanes& x) {
  const Lanes lowIsSet = min(x.low(), 1);
  return (x.high() & ~kSignBit) | lowIsSet;
}

Condition isUnordered(const Lanes& a, const Lanes& b) {
  const Lanes first = classOf(a);
  return max(first, classOf(b)) > kInfiniteHigh;
}

// A sum of stand-ins that is zero says nothing.
Lanes sumUnlessSpecial(const Lanes& probe, const Real& sum) {
  return unlessSpecial(select(equal(probe, 0.0F), 1.0F, probe), sum);
}

// Ends a division or a root. `digits` is the result times 2^55, rounded down, or else one less; `rest` is what that
// leaves over, of which one more digit would take `step`.
Real settleDigits(const Lanes& sign, const Lanes& exponent, const Lanes& digits, const Lanes& rest, const Lanes& step) {
  const Condition isShort = rest >= step;
  const Lanes sticky = toBoolean(notEqual(rest, select(isShort, step, 0U)));
  return Real::normalized(sign, exponent, ((digits + toBoolean(isShort)) << 8) | sticky);
}

// x is reduced * 4^k, with `reduced` in [1, 4).
struct Root {
  Real reduced;
  Lanes k;
  Real inverse;  // 1 / sqrt(reduced), to 60 bits
};

Root startRoot(const Lanes& x) {
  const Real whole = Real::of(x);
  const Real reduced{whole.sign.like(0), whole.exponent & 1, whole.significand};
  Real inverse = Real::of(math::rsqrt(reduced.nearFloat()));
  for (int step = 0; step < 2; ++step) inverse = inverse - (inverse * (reduced * inverse * inverse - 1)).scaled(-1);
  return {reduced, shiftRightSigned(whole.exponent, -1), inverse};
}

// What to add to the bits before those of `fraction` are cleared.
Lanes roundingIncrement(const Lanes& bits, const Lanes& fraction, Rounding rounding) {
  const Condition isPositive = hasNoneOf(bits.high(), kSignBit);
  if (rounding == Rounding::Up) return select(isPositive, fraction, 0U);
  if (rounding == Rounding::Down) return select(isPositive, 0U, fraction);
  if (rounding == Rounding::TowardZero) return 0U;
  const Lanes odd = select(hasNoneOf(bits, fraction + 1), 0U, 1U);
  return ((fraction >> 1) + odd) & fraction;
}

// For |x| below 1.
Lanes roundSmall(const Lanes& x, Rounding rounding) {
  Lanes zero = x & kDouble.signBit();
  if (rounding == Rounding::Up) return select(x > 0.0, 1.0, zero);
  if (rounding == Rounding::Down) return select(x < 0.0, -1.0, zero);
  if (rounding == Rounding::TowardZero) return zero;
  return select(math::abs(x).asUnsigned() > 0.5, zero | 1.0, zero);
}

}  // namespace

Lanes standInFor(const Lanes& x) {
  const Lanes rank = classOf(x);
  const Lanes finite = select(equal(rank, 0), 0.0F, 1.0F);
  const Lanes other = select(equal(rank, kInfiniteHigh), math::kInfinity, math::kNan);
  return math::withSignOf(x.high(), select(rank < kInfiniteHigh, finite, other));
}

Lanes unlessSpecial(const Lanes& probe, const Real& ordinary) {
  const Lanes rounded = ordinary.toDouble();
  const Lanes extreme = math::withSignOf(probe, select(equal(probe, 0.0F), 0U, kInfiniteHigh));
  const Lanes special =
      Lanes::ofWords(probe.builder(), LaneType::F32, {0U, select(equal(probe, probe), extreme, kNanHigh)});
  return select(math::isNormal(probe), rounded, special);
}

Lanes add(const Lanes& a, const Lanes& b) {
  const Real left = Real::of(a);
  const Real sum = left + Real::of(b);
  const Lanes probe = standInFor(a);
  return sumUnlessSpecial(probe + standInFor(b), sum);
}

Lanes multiply(const Lanes& a, const Lanes& b) {
  const Real left = Real::of(a);
  const Real product = left * Real::of(b);
  const Lanes probe = standInFor(a);
  return unlessSpecial(probe * standInFor(b), product);
}

Lanes multiplyAdd(const Lanes& a, const Lanes& b, const Lanes& c) {
  const Real product = Real::of(a) * Real::of(b);
  const Real sum = product + Real::of(c);
  return sumUnlessSpecial(fma(standInFor(a), standInFor(b), standInFor(c)), sum);
}

Lanes divide(const Lanes& a, const Lanes& b) {
  const Real top = Real::of(a);
  const Real bottom = Real::of(b);
  const Lanes digits = multiplyHigh(top.significand, fixedReciprocal(bottom.significand)) >> 8;
  const Lanes divisor = bottom.significand >> kSpareBits;
  const Lanes rest = (top.significand << (55 - kSpareBits)) - digits * divisor;
  const Real quotient = settleDigits(top.sign ^ bottom.sign, top.exponent - bottom.exponent, digits, rest, divisor);
  return unlessSpecial(math::divide(standInFor(a), standInFor(b)), quotient);
}

// The significands' remainder, times 2^gap modulo the divisor: squaring gets there in a few steps for any gap.
Lanes remainder(const Lanes& a, const Lanes& b) {
  const Real top = Real::of(a);
  const Real bottom = Real::of(b);
  const Lanes divisor = bottom.significand >> kSpareBits;
  const Lanes inverse = fixedReciprocal(bottom.significand);
  // For x below 2^53 and y below 2^54.
  const auto productModulo = [&](const Lanes& x, const Lanes& y) {
    const Lanes quotient = multiplyHigh(multiplyHigh(x << 11, y << 10), inverse) >> 9;
    const Lanes rest = x * y - quotient * divisor;
    return select(rest < divisor, rest, rest - divisor);
  };

  constexpr int kSquarings = 6;
  const Lanes gap = top.exponent - bottom.exponent;
  Lanes factor = divisor.like(1) << ((gap >> kSquarings) & 63);
  for (int bit = kSquarings - 1; bit >= 0; --bit)
    factor = productModulo(factor, select(hasNoneOf(gap, 1 << bit), factor, factor << 1));
  const Lanes rest = productModulo(factor, top.significand >> kSpareBits);

  const Lanes reduced = Real::normalized(top.sign, bottom.exponent + kSpareBits, rest).toDouble();
  const Lanes result = select(math::abs(a) < math::abs(b), a, reduced);
  return select(classOf(a) < kInfiniteHigh, select(classOf(b) - 1 < kInfiniteHigh, result, math::kNan), math::kNan);
}

Lanes sqrt(const Lanes& x) {
  const auto [reduced, k, inverse] = startRoot(x);
  const Real rough = reduced * inverse;
  // Taking off more than the error makes it an underestimate.
  const Lanes digits = ((rough.significand >> (1 - rough.exponent)) - 32) >> 7;
  const Lanes rest = (reduced.significand << (reduced.exponent + 47)) - digits * digits;
  const Real root = settleDigits(reduced.sign, k, digits, rest, (digits << 1) + 1);
  return unlessSpecial(math::sqrt(standInFor(x)), root);
}

Lanes rsqrt(const Lanes& x) {
  const Root root = startRoot(x);
  return unlessSpecial(math::rsqrt(standInFor(x)), root.inverse.scaled(0 - root.k));
}

Lanes round(const Lanes& x, Rounding rounding) {
  const Lanes bits = x.asUnsigned();
  const Lanes exponent = ((x.high() & ~kSignBit) >> (kDouble.fractionWidth - 32)).asSigned() - kDouble.bias;
  const Lanes fraction = bits.like(kDouble.fractionBits()) >> clamp(exponent, 0, kDouble.fractionWidth);
  const Lanes whole = (bits + roundingIncrement(bits, fraction, rounding)) & (fraction ^ -1);
  return select(exponent < 0, roundSmall(x, rounding), whole);
}

Lanes extreme(const Lanes& a, const Lanes& b, bool larger) {
  // As integers, with -0 below +0.
  const auto keyOf = [](const Lanes& x) {
    return select(hasNoneOf(x.high(), kSignBit), x, x ^ ~kDouble.signBit()).asSigned();
  };
  const Condition isLess = keyOf(a) < keyOf(b);
  return select(isUnordered(a, b), math::kNan, larger ? select(isLess, b, a) : select(isLess, a, b));
}

Condition compare(tpc::Comparison kind, const Lanes& a, const Lanes& b) {
  // As integers, with both zeros alike.
  const auto keyOf = [](const Lanes& x) {
    return select(hasNoneOf(x.high(), kSignBit), x.asSigned(), kDouble.signBit() - x.asSigned());
  };
  const Lanes ordered = toBoolean({kind, keyOf(a), keyOf(b)});
  return notEqual(select(isUnordered(a, b), kind == tpc::Comparison::NotEqual ? 1 : 0, ordered), 0);
}

}  // namespace opentpc::compiler::binary64

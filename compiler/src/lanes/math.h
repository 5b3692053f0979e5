#pragma once

#include <limits>

#include "lanes/lanes.h"

// Functions that the core has no instruction for, from the lane primitives alone: no branch and no table. All take
// numbers of either width. As on the core, an f32 denormal counts as zero.
namespace opentpc::compiler::math {

constexpr uint32_t kSignBit = 0x80000000;
constexpr uint32_t kExponentBits = 0x7F800000;
constexpr uint32_t kFractionBits = 0x007FFFFF;
constexpr int kFractionWidth = 23;
constexpr int kExponentBias = 127;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr auto kNan = std::bit_cast<double>(~uint64_t{0} >> 1U);  // as an f32, the core's own

struct Format {
  int width;
  int fractionWidth;
  int bias;

  constexpr uint64_t signBit() const { return uint64_t{1} << (width - 1); }
  constexpr uint64_t fractionBits() const { return (uint64_t{1} << fractionWidth) - 1; }
};

constexpr Format kSingle{32, kFractionWidth, kExponentBias};
constexpr Format kDouble{64, 52, 1023};

inline Format formatOf(const Lanes& x) { return x.isWide() ? kDouble : kSingle; }
inline Lanes topWordOf(const Lanes& x) { return x.word(x.wordCount() - 1); }

// On floats and integers. Division and remainder are exact or correctly rounded.
Lanes negate(const Lanes& x);
Lanes abs(const Lanes& x);
Lanes sign(const Lanes& x);
Lanes divide(const Lanes& a, const Lanes& b);
Lanes remainder(const Lanes& a, const Lanes& b);
Lanes power(const Lanes& x, const Lanes& y);

Lanes countOnes(const Lanes& x);

// On floats, within 4 ulp for f32 and 1e-13 for f64; sqrt is correctly rounded.
Lanes isFinite(const Lanes& x);  // 0 or 1
Lanes roundHalfAway(const Lanes& x);
Lanes sqrt(const Lanes& x);
Lanes rsqrt(const Lanes& x);
Lanes exp(const Lanes& x);
Lanes expm1(const Lanes& x);
Lanes log(const Lanes& x);
Lanes log1p(const Lanes& x);
Lanes logistic(const Lanes& x);
Lanes tanh(const Lanes& x);
Lanes erf(const Lanes& x);
Lanes sin(const Lanes& x);
Lanes cos(const Lanes& x);
Lanes atan2(const Lanes& y, const Lanes& x);

// Parts of those.

// c0 + c1 * x + c2 * x^2 and so on, with at least two coefficients. An f64 has the limits of series().
Lanes polynomial(const Lanes& x, llvm::ArrayRef<double> coefficients);

// Whether an f32 is neither zero, infinite nor NaN.
Condition isNormal(const Lanes& x);

// x * 2^n, rounded once, for an f32 near 1 and any integer n.
Lanes scale(const Lanes& x, const Lanes& n);

// Within an ulp, for a divisor from 2^-100 to 2^100.
Lanes nearReciprocal(const Lanes& b);  // of an f32
Lanes nearQuotient(const Lanes& a, const Lanes& b);

// `magnitude` must have no sign bit of its own.
inline Lanes withSignOf(const Lanes& model, const Lanes& magnitude) {
  return magnitude | (model & formatOf(model).signBit());
}

}  // namespace opentpc::compiler::math

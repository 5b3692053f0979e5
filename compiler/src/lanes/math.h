#pragma once

#include <limits>

#include "lanes/lanes.h"

// Functions that the core has no instruction for, from the lane primitives alone: no branch and no table. As on the
// core, a denormal counts as zero.
namespace opentpc::compiler::math {

constexpr uint32_t kSignBit = 0x80000000;
constexpr uint32_t kExponentBits = 0x7F800000;
constexpr uint32_t kFractionBits = 0x007FFFFF;
constexpr int kFractionWidth = 23;
constexpr int kExponentBias = 127;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr uint32_t kNan = 0x7FFFFFFF;

// On floats and integers. Division and remainder are exact or correctly rounded.
Lanes negate(const Lanes& x);
Lanes abs(const Lanes& x);
Lanes sign(const Lanes& x);
Lanes divide(const Lanes& a, const Lanes& b);
Lanes remainder(const Lanes& a, const Lanes& b);
Lanes power(const Lanes& x, const Lanes& y);

Lanes countOnes(const Lanes& x);

// On floats, within 4 ulp; sqrt is correctly rounded.
Lanes roundHalfAway(const Lanes& x);
Lanes sqrt(const Lanes& x);
Lanes rsqrt(const Lanes& x);
Lanes exp(const Lanes& x);
Lanes expm1(const Lanes& x);
Lanes log(const Lanes& x);
Lanes log1p(const Lanes& x);
Lanes logistic(const Lanes& x);
Lanes tanh(const Lanes& x);
Lanes sin(const Lanes& x);
Lanes cos(const Lanes& x);
Lanes atan2(const Lanes& y, const Lanes& x);

// Parts of those.

// c0 + c1 * x + c2 * x^2 and so on, with at least two coefficients.
Lanes polynomial(const Lanes& x, llvm::ArrayRef<float> coefficients);

// x * 2^n, rounded once, for x near 1 and any integer n.
Lanes scale(const Lanes& x, const Lanes& n);

// Within an ulp, for a divisor from 2^-100 to 2^100.
Lanes nearReciprocal(const Lanes& b);
Lanes nearQuotient(const Lanes& a, const Lanes& b);

// `magnitude` must have no sign bit of its own.
inline Lanes withSignOf(const Lanes& model, const Lanes& magnitude) { return magnitude | (model & kSignBit); }

}  // namespace opentpc::compiler::math

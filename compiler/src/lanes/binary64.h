#pragma once

#include "lanes/real.h"

// IEEE binary64 in software, denormals included. Callers use lanes.h and math.h, which come here for wide floats.
namespace opentpc::compiler::binary64 {

// Exact, or correctly rounded.
Lanes add(const Lanes& a, const Lanes& b);
Lanes multiply(const Lanes& a, const Lanes& b);
Lanes divide(const Lanes& a, const Lanes& b);
Lanes remainder(const Lanes& a, const Lanes& b);
Lanes sqrt(const Lanes& x);
Lanes round(const Lanes& x, tpc::Rounding rounding);
Lanes extreme(const Lanes& a, const Lanes& b, bool larger);
Condition compare(tpc::Comparison kind, const Lanes& a, const Lanes& b);

// The product keeps 63 bits on its way into the sum.
Lanes multiplyAdd(const Lanes& a, const Lanes& b, const Lanes& c);

Lanes rsqrt(const Lanes& x);

// An f32 of the same sign and class: zero, 1 for any other finite number, infinity or NaN. What the core's own
// arithmetic makes of those settles the special cases.
Lanes standInFor(const Lanes& x);

// The f32 `probe` as an f64 where it is zero, infinite or NaN, and otherwise `ordinary`.
Lanes unlessSpecial(const Lanes& probe, const Real& ordinary);

// The exponential family. The logarithms are of positive finite numbers, and a power's base is not negative.
Lanes exp(const Lanes& x);
Lanes expm1(const Lanes& x);
Lanes log(const Lanes& x);
Lanes log1p(const Lanes& x);
Lanes power(const Lanes& base, const Lanes& y);

}  // namespace opentpc::compiler::binary64

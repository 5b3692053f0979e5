#include <cmath>
#include <numbers>

#include "lanes/binary64.h"
#include "lanes/math.h"

namespace opentpc::compiler::binary64 {
namespace {

constexpr long double kLn2 = std::numbers::ln2_v<long double>;

// e^x is 2^k * (1 + excess).
struct Exponential {
  Lanes k;
  Real excess;

  Real value() const { return (excess + 1).scaled(k); }
};

Exponential splitExponential(Real x) {
  x.exponent = min(x.exponent, 10);  // from 2^10 on, e^x is zero or infinite
  const Lanes k =
      convert(compiler::round(x.nearFloat() * std::numbers::log2e, tpc::Rounding::NearestEven), LaneType::I32);
  const Real r = select(equal(k, 0), x, x - Real::of(k) * kLn2);
  return {k, r * series(r, 14, [](int n) { return 1 / std::tgamma(n + 2.0L); })};
}

// log(x) is k * log(2) + 2 * atanh(s), with |s| below 0.172. Near 1, `excess` may know x - 1 better than x does.
Real logarithm(const Real& x, const Real& excess) {
  constexpr auto kRootOfTwo = static_cast<uint32_t>(std::numbers::sqrt2 * 0x1p31);
  const Lanes k = select(x.significand.high() < kRootOfTwo, x.exponent, x.exponent + 1);
  const Real m = x.scaled(0 - k);
  const Real s = select(equal(k, 0), excess, m - 1) / (m + 1);
  const Real fraction = (s * series(s * s, 12, [](int n) { return 1 / (2 * n + 1.0L); })).scaled(1);
  return fraction + Real::of(k) * kLn2;
}

Real logarithm(const Lanes& x) {
  const Real unpacked = Real::of(x);
  return logarithm(unpacked, unpacked - 1);
}

Lanes unlessNan(const Lanes& probe, const Real& result) {
  return unlessSpecial(select(equal(probe, probe), 1.0F, probe), result);
}

}  // namespace

Lanes exp(const Lanes& x) { return unlessNan(standInFor(x), splitExponential(Real::of(x)).value()); }

Lanes expm1(const Lanes& x) {
  const Exponential split = splitExponential(Real::of(x));
  const Real result = select(equal(split.k, 0), split.excess, split.value() - 1);
  return unlessNan(standInFor(x), result);
}

Lanes log(const Lanes& x) { return logarithm(x).toDouble(); }

Lanes log1p(const Lanes& x) {
  const Real excess = Real::of(x);
  return math::withSignOf(x, math::abs(logarithm(excess + 1, excess).toDouble()));
}

Lanes power(const Lanes& base, const Lanes& y) {
  // The logarithms of zero and infinity must outweigh the smallest y.
  Real logOfBase = logarithm(base);
  const Lanes probe = standInFor(base);
  logOfBase.exponent = select(equal(probe, 1.0F), logOfBase.exponent, 2 * math::kDouble.bias);
  const Real result = splitExponential(logOfBase * Real::of(y)).value();
  return unlessNan(max(probe, standInFor(y)), result);
}

}  // namespace opentpc::compiler::binary64

#include "lanes/random.h"

#include <cmath>

#include "lanes/math.h"

namespace opentpc::compiler::random {
namespace {

constexpr uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;

Lanes mix(Lanes x) {
  x = (x ^ (x >> 30)) * uint64_t{0xBF58476D1CE4E5B9};
  x = (x ^ (x >> 27)) * uint64_t{0x94D049BB133111EB};
  return x ^ (x >> 31);
}

}  // namespace

Lanes advance(const Lanes& state, const Lanes& draws) { return state + state.like(draws) * kGoldenGamma; }

Lanes uniform(const Lanes& state, const Lanes& low, const Lanes& high, NumberType type) {
  using enum isa::ElementType;
  const Lanes bits = mix(state);
  if (!type.isFloat()) {
    const Lanes offset = multiplyHigh(bits, (high - low).asUnsigned());
    return select(low < high, low + low.like(offset), low);
  }
  const int digits = math::formatOf(low).fractionWidth + 1;
  const Lanes share = convertElement(bits >> (64 - digits), U64, low.isWide() ? F64 : F32) * std::ldexp(1.0, -digits);
  // high - low might overflow. Rounding may reach either bound.
  const Lanes x = narrowTo(fma(share, high, fnma(share, low, low)), type);
  return select(x < high, max(x, low), low);
}

}  // namespace opentpc::compiler::random

#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "opentpc/isa/form.h"

// Elements of any type, by way of double, which holds each of them and each product of two floats exactly. Nothing here
// branches on a value, so that a loop over lanes becomes host SIMD.
namespace opentpc::isa {

// How a result is cut down to its format.
struct Rounder {
  Rounding mode = Rounding::NearestEven;
  uint32_t random = 0;

  bool mayRoundAway(bool isNegative) const {
    return mode != Rounding::TowardZero && mode != (isNegative ? Rounding::Up : Rounding::Down);
  }

  // magnitude / 2^dropped, for a magnitude below 2^53 and at least one bit dropped.
  uint64_t shift(uint64_t magnitude, int64_t dropped, bool isNegative, bool isDenormal = false) const {
    const uint64_t count = std::min<int64_t>(dropped, 62);
    const uint64_t rest = ~uint64_t{0} >> (64 - count);
    const bool isRandom = mode == Rounding::Stochastic || (mode == Rounding::StochasticNormal && !isDenormal);
    uint64_t nudge = rest / 2 + (mode == Rounding::NearestAway ? 1 : (magnitude >> count) & 1U);
    if (mode == Rounding::Up || mode == Rounding::Down) nudge = rest;
    if (isRandom) nudge = (uint64_t{random} << 32U) >> (64 - count);
    return (magnitude + (mayRoundAway(isNegative) ? nudge : 0)) >> count;
  }
};

namespace binary64 {

constexpr int64_t kMantissaBits = 52;
constexpr int64_t kBias = 1023;

inline double powerOfTwo(int64_t exponent) { return std::bit_cast<double>((exponent + kBias) << kMantissaBits); }

inline int64_t exponentOf(double value) { return ((std::bit_cast<int64_t>(value) >> kMantissaBits) & 0x7FF) - kBias; }

inline uint64_t significandOf(double value) {
  constexpr uint64_t kLeadingOne = uint64_t{1} << kMantissaBits;
  return value == 0 ? 0 : (std::bit_cast<uint64_t>(value) & (kLeadingOne - 1)) | kLeadingOne;
}

inline double whole(double value, Rounder rounder) {
  const int64_t dropped = kMantissaBits - exponentOf(value);
  const uint64_t magnitude = rounder.shift(significandOf(value), std::max<int64_t>(dropped, 1), std::signbit(value));
  return dropped < 1 ? value : std::copysign(static_cast<double>(static_cast<int64_t>(magnitude)), value);
}

// An inexact sum comes out odd, so that rounding it again to a narrower format is as if rounding the exact one.
inline double stickySum(double a, double b, Rounding mode) {
  const double sum = mode == Rounding::Down ? -(-a - b) : a + b;  // the two differ only in the sign of a zero
  const double fromB = sum - a;
  const double error = (a - (sum - fromB)) + (b - fromB);
  const uint64_t truncated = std::bit_cast<uint64_t>(sum) - (std::signbit(error) != std::signbit(sum) ? 1 : 0);
  return std::abs(error) > 0 ? std::bit_cast<double>(truncated | 1U) : sum;
}

}  // namespace binary64

// The settings of the core that change what a float's bits mean.
struct FloatSettings {
  static constexpr uint32_t kUsualF8Bias = 7;

  bool flushesF16 = false;
  uint32_t f8Bias = kUsualF8Bias;  // of f8_143
};

struct NumberFormat {
  uint32_t bits;
  uint32_t mantissaBits = 0;  // 0 for an integer
  bool isSigned = true;
  int32_t bias = 0;
  bool flushesInputs = false;  // denormals
  bool flushesResults = false;

  static NumberFormat of(Type type, FloatSettings settings = {}) {
    switch (type) {
      case Type::F32:
        return {32, 23, true, 127, true, true};
      case Type::Bf16:
        return {16, 7, true, 127, true, true};
      case Type::F16:
        return {16, 10, true, 15, settings.flushesF16};
      case Type::F8E5M2:
        return {8, 2, true, 15};
      case Type::F8E4M3:
        return {8, 3, true, static_cast<int32_t>(settings.f8Bias % 32)};
      default:
        return {bitsOf(type), 0, type == Type::I32 || type == Type::I16 || type == Type::I8 || type == Type::I4};
    }
  }

  bool isFloat() const { return mantissaBits != 0; }
  uint32_t mask() const { return ~0U >> (32 - bits); }
  uint32_t signBit() const { return 1U << (bits - 1); }

  // Integers. An element has zeros above its bits.

  int64_t lowest() const { return isSigned ? -int64_t{signBit()} : 0; }
  int64_t highest() const { return lowest() + mask(); }
  int64_t integerOf(uint32_t element) const { return (int64_t{element} ^ -lowest()) + lowest(); }

  uint32_t fit(int64_t value, bool saturates) const {
    return static_cast<uint32_t>(saturates ? std::clamp(value, lowest(), highest()) : value) & mask();
  }

  // Floats.

  uint32_t mantissaMask() const { return (1U << mantissaBits) - 1; }
  uint32_t infinity() const { return (signBit() - 1) & ~mantissaMask(); }
  uint32_t exponentField(uint32_t element) const { return (element & infinity()) >> mantissaBits; }

  double floatOf(uint32_t element) const {
    const auto field = static_cast<int32_t>(exponentField(element));
    const uint32_t mantissa = element & mantissaMask();
    const uint32_t denormal = flushesInputs ? 0 : mantissa;
    const auto significand = static_cast<int32_t>(field == 0 ? denormal : mantissa | 1U << mantissaBits);
    const double finite = significand * binary64::powerOfTwo(int64_t{std::max(field, 1)} - bias - mantissaBits);
    const double special = mantissa == 0 ? INFINITY : NAN;
    const double magnitude = (element & infinity()) == infinity() ? special : finite;
    return (element & signBit()) != 0 ? -magnitude : magnitude;
  }

  // A result is flushed if it is still below the normals after rounding to the full precision.
  uint32_t encodeFloat(double value, Rounder rounder = {}, bool clipsInfinity = false) const {
    const bool isNegative = std::signbit(value);
    const int64_t exponent = binary64::exponentOf(value) + bias;
    const int64_t lost = flushesResults ? 0 : std::max<int64_t>(1 - exponent, 0);
    const uint64_t significand = rounder.shift(binary64::significandOf(value),
                                               binary64::kMantissaBits - mantissaBits + lost, isNegative, lost > 0);
    int64_t magnitude = ((exponent + lost - 1) << mantissaBits) + static_cast<int64_t>(significand);
    if (flushesResults && magnitude <= mantissaMask()) magnitude = 0;
    const bool reachesInfinity = !clipsInfinity && (std::isinf(value) || rounder.mayRoundAway(isNegative));
    magnitude = std::min<int64_t>(magnitude, infinity() - (reachesInfinity ? 0 : 1));
    return std::isnan(value) ? signBit() - 1 : static_cast<uint32_t>(magnitude) | (isNegative ? signBit() : 0);
  }

  // Either kind.

  double valueOf(uint32_t element) const {
    return isFloat() ? floatOf(element) : static_cast<double>(integerOf(element));
  }

  // An integer saturates, and takes a NaN as 0.
  uint32_t encode(double value, Rounder rounder = {}, bool clipsInfinity = false) const {
    if (isFloat()) return encodeFloat(value, rounder, clipsInfinity);
    const double rounded = std::isnan(value) ? 0 : binary64::whole(value, rounder);
    return fit(static_cast<int64_t>(std::clamp(rounded, static_cast<double>(lowest()), static_cast<double>(highest()))),
               false);
  }
};

}  // namespace opentpc::isa

#include "core/float_classes.h"

#include <bit>
#include <cmath>

namespace opentpc::sim {
namespace {

using isa::SpecialFunction;

constexpr unsigned kPlusZero = 4;
constexpr unsigned kSignallingNan = 8;

// Members of each class that are far enough apart for a result to differ if the class does not settle it.
constexpr std::array<std::array<float, 2>, 10> kMembers = {{{-INFINITY, -INFINITY},
                                                            {-0.5F, -3},
                                                            {-0.0F, -0.0F},
                                                            {-0.0F, -0.0F},
                                                            {0, 0},
                                                            {0, 0},
                                                            {0.5F, 3},
                                                            {INFINITY, INFINITY},
                                                            {NAN, NAN},
                                                            {NAN, NAN}}};

float evaluate(SpecialFunction function, float a, float b) {
  switch (function) {
    case SpecialFunction::Reciprocal:
      return 1 / a;
    case SpecialFunction::ReciprocalSqrt:
      return 1 / std::sqrt(a);
    case SpecialFunction::Sqrt:
      return std::sqrt(a);
    case SpecialFunction::Log:
      return std::log(a);
    case SpecialFunction::Exp:
      return std::exp(a);
    case SpecialFunction::Tanh:
      return std::tanh(a);
    case SpecialFunction::Divide:
      return a / b;
    case SpecialFunction::Power:
      break;
  }
  return std::pow(a, b);
}

std::optional<float> settled(SpecialFunction function, size_t first, size_t second) {
  const float value = evaluate(function, kMembers[first][0], kMembers[second][0]);
  for (const float a : kMembers[first]) {
    for (const float b : kMembers[second]) {
      const float other = evaluate(function, a, b);
      if (other != value && !(std::isnan(other) && std::isnan(value))) return std::nullopt;
    }
  }
  return value;
}

// Past the last class if the mask names none.
unsigned classIn(const isa::NumberFormat& format, uint32_t mask) {
  const unsigned bit = std::countr_zero(mask);
  return format.bits == 8 && bit >= kPlusZero - 1 ? bit + 1 : bit;
}

}  // namespace

uint32_t classOf(const isa::NumberFormat& format, uint32_t element) {
  const uint32_t magnitude = element & ~format.signBit();
  const bool isByte = format.bits == 8;
  if (magnitude > format.infinity()) {
    const uint32_t isQuiet = (magnitude >> (format.mantissaBits - 1)) & 1U;
    return 1U << (isByte ? kSignallingNan - 1 : kSignallingNan + isQuiet);
  }
  const unsigned stepsFromZero =
      (magnitude > 0 ? 1 : 0) + (magnitude > format.mantissaMask() ? 1 : 0) + (magnitude == format.infinity() ? 1 : 0);
  if (element != magnitude) return 1U << (kPlusZero - 1 - stepsFromZero);
  return 1U << (kPlusZero + stepsFromZero - (isByte ? 1 : 0));
}

SpecialValues::SpecialValues(SpecialFunction function) : isBinary_(function >= SpecialFunction::Divide) {
  for (size_t first = 0; first < kClasses; ++first) {
    for (size_t second = 0; second < kClasses; ++second) values_[first][second] = settled(function, first, second);
  }
}

const SpecialValues& SpecialValues::of(SpecialFunction function) {
  static const auto kAll = []<size_t... kCode>(std::index_sequence<kCode...>) {
    return std::array{SpecialValues(static_cast<SpecialFunction>(kCode))...};
  }(std::make_index_sequence<static_cast<size_t>(SpecialFunction::Power) + 1>());
  return kAll[static_cast<size_t>(function)];
}

std::optional<float> SpecialValues::find(const isa::NumberFormat& format, uint32_t first, uint32_t second) const {
  const unsigned row = classIn(format, first);
  const unsigned column = isBinary_ ? classIn(format, second) : 0;
  return row < kClasses && column < kClasses ? values_[row][column] : std::nullopt;
}

}  // namespace opentpc::sim

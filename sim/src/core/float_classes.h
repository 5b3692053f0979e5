#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "opentpc/isa/number_format.h"

namespace opentpc::sim {

// FCLASS's one-hot mask. From bit 0: -inf, -normal, -denormal, -0, +0, +denormal, +normal, +inf, signalling NaN and
// quiet NaN. In a byte the zeros are one class, and so are the NaNs.
uint32_t classOf(const isa::NumberFormat& format, uint32_t element);

// The results of a function that the classes of its arguments settle: IEEE's, with denormals as zeros.
class SpecialValues {
 public:
  static const SpecialValues& of(isa::SpecialFunction function);

  // From two FCLASS masks; a function of one argument ignores the second.
  std::optional<float> find(const isa::NumberFormat& format, uint32_t first, uint32_t second) const;

 private:
  static constexpr size_t kClasses = 10;

  explicit SpecialValues(isa::SpecialFunction function);

  bool isBinary_;
  std::array<std::array<std::optional<float>, kClasses>, kClasses> values_;
};

}  // namespace opentpc::sim

#pragma once

#include <array>
#include <cstdint>

#include "core/layout.h"
#include "opentpc/isa/number_format.h"

// The MMIO words that steer instructions. They lie together, after the descriptors.
namespace opentpc::sim::control {

enum Word : uint8_t {
  ArithmeticRounding,
  ConversionRounding,
  FlushF16,
  F8Bias,
  Semaphore,
  VectorFlags,
  ScalarFlags,
  VectorPolynomial,
  ScalarPolynomial,
  UserTables,  // low and high word of a base for each of the four sizes
};

// In the order of Word.
constexpr auto kAddresses = std::to_array<uint32_t>({0xD68, 0xCA8, 0xC94, 0xD64, 0xD74, 0xD78, 0xD7C, 0xD80, 0xCE0,
                                                     0xCC0, 0xCC4, 0xCC8, 0xCCC, 0xCD0, 0xCD4, 0xCD8, 0xCDC});
static_assert(kAddresses.size() <= kDescriptors.stride);

constexpr Place placeOf(Word word) { return sim::placeOf(isa::kControlRegisters) + word; }

}  // namespace opentpc::sim::control

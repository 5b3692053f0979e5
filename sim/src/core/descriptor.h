#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/layout.h"
#include "opentpc/sim/platform.h"

namespace opentpc::sim {

constexpr uint32_t sizeOf(MemoryType type) {
  constexpr std::array<uint8_t, 16> kBytes = {1, 2, 4, 1, 2, 4, 2, 4, 2, 1, 1, 8, 4, 4, 4, 4};
  return kBytes[static_cast<size_t>(type)];
}

// A view of a descriptor's words, as MMIO shows them.
class Descriptor {
 public:
  explicit Descriptor(const uint32_t* words) : words_(words) {}

  static std::array<uint32_t, kDescriptors.stride> describe(const BoundTensor& tensor, unsigned number);

  uint32_t pad() const { return words_[kPad]; }
  MemoryType type() const { return static_cast<MemoryType>(words_[kConfig] & 0xFU); }
  bool hasRmw() const { return ((words_[kConfig] >> 19U) & 1U) != 0; }
  uint32_t rmwOperation() const { return (words_[kConfig] >> 21U) & 7U; }
  uint32_t size(unsigned dim) const { return words_[kDimensions + 2 * dim]; }

  // Bit d is set if coordinate d is checked against its size.
  uint32_t checkedDims() const { return (words_[kConfig] >> kCheckedShift) & isa::kAllDims; }

  // Bit d is set if coordinate d is checked, and out of range.
  uint32_t outOfRangeDims(const uint32_t* coordinates) const {
    uint32_t outside = 0;
    for (unsigned dim = 0; dim < isa::kDims; ++dim) {
      outside |= static_cast<uint64_t>(signedOf(coordinates[dim])) >= size(dim) ? 1U << dim : 0;
    }
    return outside & checkedDims();
  }

  uint64_t addressOf(const uint32_t* coordinates, uint32_t elementBytes) const {
    uint64_t element = 0;
    for (unsigned dim = 0; dim < isa::kDims; ++dim)
      element += signedOf(coordinates[dim]) * signedOf(words_[kDimensions + 2 * dim + 1]);
    return (words_[kBase] | uint64_t{words_[kBase + 1]} << 32U) + element * elementBytes;
  }

 private:
  static constexpr unsigned kBase = 0;
  static constexpr unsigned kPad = 2;
  static constexpr unsigned kConfig = 3;
  static constexpr unsigned kDimensions = 4;  // size and stride of each
  static constexpr unsigned kCheckedShift = 8;

  static int64_t signedOf(uint32_t word) { return static_cast<int32_t>(word); }

  const uint32_t* words_;
};

}  // namespace opentpc::sim

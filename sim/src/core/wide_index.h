#pragma once

#include <array>
#include <cstdint>

#include "opentpc/isa/registers.h"

// In 44-bit mode the top 12 bits of each lane of an index register lie in the words that otherwise pad it.
namespace opentpc::sim {

using Coordinates = std::array<int64_t, isa::kDims>;

namespace wide_index {

constexpr unsigned kHighBits = 12;
constexpr int64_t kHighest = (int64_t{1} << (31 + kHighBits)) - 1;

constexpr unsigned wordOfHigh(unsigned dim) { return isa::kDims + dim / 2; }
constexpr unsigned shiftOfHigh(unsigned dim) { return 16 * (dim % 2); }

// Ignores the bits of `high` above the twelfth.
constexpr int64_t join(uint32_t low, uint32_t high) {
  return static_cast<int64_t>(uint64_t{high} << (64 - kHighBits)) >> (32 - kHighBits) | low;
}

inline int64_t read(const uint32_t* words, unsigned dim) {
  return join(words[dim], words[wordOfHigh(dim)] >> shiftOfHigh(dim));
}

inline void write(uint32_t* words, unsigned dim, int64_t value) {
  uint32_t& highs = words[wordOfHigh(dim)];
  words[dim] = static_cast<uint32_t>(value);
  highs = (highs & ~(0xFFFFU << shiftOfHigh(dim))) | uint32_t{static_cast<uint16_t>(value >> 32)} << shiftOfHigh(dim);
}

}  // namespace wide_index

inline Coordinates coordinatesOf(const uint32_t* words, bool isWide) {
  Coordinates lanes;
  for (unsigned dim = 0; dim < isa::kDims; ++dim)
    lanes[dim] = isWide ? wide_index::read(words, dim) : static_cast<int32_t>(words[dim]);
  return lanes;
}

}  // namespace opentpc::sim

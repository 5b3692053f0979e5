#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "opentpc/isa/registers.h"

// What the IRF does across its lanes. `Lanes` is an array of int32_t, which may be padded past kDims.
namespace opentpc::isa::irf {

constexpr bool isEnabled(bool predicate, bool polarity) { return predicate != polarity; }

// The common rule: the lanes of the dimmask get the operation's result, and the others keep their income.
template <auto kOperation, typename Lanes, typename... Sources>
Lanes masked(uint32_t dimMask, const Lanes& income, const Sources&... sources) {
  constexpr std::array<uint32_t, 8> kBitOfLane = {1, 2, 4, 8, 16};
  Lanes result{};
#pragma GCC unroll 1  // left as a loop, it becomes one host vector operation
  for (size_t dim = 0; dim < result.size(); ++dim) {
    const int32_t chosen = (dimMask & kBitOfLane[dim]) != 0 ? -1 : 0;
    result[dim] = (kOperation(sources[dim]...) & chosen) | (income[dim] & ~chosen);
  }
  return result;
}

// True if the test holds in every lane of the dimmask.
template <auto kTest, typename Lanes>
bool holdsInAll(uint32_t dimMask, const Lanes& a, const Lanes& b) {
  uint32_t holding = 0;
  for (size_t dim = 0; dim < kDims; ++dim) holding |= kTest(a[dim], b[dim]) ? 1U << dim : 0;
  return (dimMask & kAllDims & ~holding) == 0;
}

// The lane that a permutation puts at `dim`. It may be 5 to 7, which is no lane.
constexpr uint32_t pickedLane(uint32_t permutation, size_t dim) { return (permutation >> (3 * dim)) & 7U; }

// Bit n is set if some lane picks lane n.
constexpr uint32_t pickedLanes(uint32_t permutation) {
  uint32_t picked = 0;
  for (size_t dim = 0; dim < kDims; ++dim) picked |= 1U << pickedLane(permutation, dim);
  return picked;
}

template <typename Lanes>
Lanes permuted(const Lanes& source, uint32_t permutation) {
  Lanes result{};
  for (size_t dim = 0; dim < kDims; ++dim) {
    const uint32_t picked = pickedLane(permutation, dim);
    result[dim] = picked < kDims ? source[picked] : 0;
  }
  return result;
}

}  // namespace opentpc::isa::irf

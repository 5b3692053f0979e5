#pragma once

#include <boost/icl/interval_map.hpp>
#include <cstdint>
#include <functional>
#include <optional>

#include "core/fault.h"
#include "opentpc/sim/observer.h"
#include "opentpc/sim/platform.h"

namespace opentpc::sim {

// A byte of global memory is known by its buffer, as several tensors may be views of one.
constexpr uint64_t keyOf(size_t buffer, uint64_t offset) {
  return uint64_t{buffer} << GlobalMemory::kWindowBits | offset;
}
constexpr uint64_t offsetOf(uint64_t key) { return key % keyOf(1, 0); }

using Bytes = boost::icl::right_open_interval<uint64_t>;

template <typename Value>
using ByteMap = boost::icl::interval_map<uint64_t, Value, boost::icl::partial_enricher, std::less,
                                         boost::icl::inplace_identity, boost::icl::inter_section, Bytes>;

// A load or store of global memory.
struct GlobalAccess {
  const MemoryAccess& moved;
  Site site;
  unsigned tensor;
  Bytes bytes;
  std::optional<ReadModifyWrite> rmw;
};

}  // namespace opentpc::sim

#pragma once

#include <algorithm>
#include <cstdint>

#include "core/descriptor.h"
#include "ops/op.h"

// What the accesses by element and by vector have in common.
namespace opentpc::sim {

[[noreturn]] void faultOnUnboundTensor(const Machine& machine, uint32_t tensor);

inline Descriptor descriptorOf(const Machine& machine, const Op& op, uint32_t tensor) {
  if (tensor >= machine.task.tensors.size()) [[unlikely]]
    faultOnUnboundTensor(machine, tensor);
  return Descriptor(&machine.registers[op.descriptors + tensor * kDescriptors.stride]);
}

// Some bytes of a vector.
struct ByteRange {
  uint32_t first;
  uint32_t count;

  // Those that a PARTIAL register picks from `bytes` of elements.
  static ByteRange partial(uint32_t setting, uint32_t elementBytes, uint32_t bytes) {
    const uint32_t start = std::min(((setting >> 8U) & 0xFFU) * elementBytes, bytes);
    return {start, std::min(((setting & 0xFFU) + 1) * elementBytes, bytes - start)};
  }

  Words mask() const {
    Words words{};
    std::ranges::fill(std::as_writable_bytes(std::span(words)).subspan(first, count), std::byte{0xFF});
    return words;
  }
};

}  // namespace opentpc::sim

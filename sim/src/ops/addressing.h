#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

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

struct AddressRegister {
  uint64_t address;
  uint32_t elementBytes;

  static AddressRegister load(const Machine& machine, Place place) {
    AddressRegister value{.elementBytes = machine.registers[place + 2]};
    std::memcpy(&value.address, &machine.registers[place], sizeof value.address);
    return value;
  }

  void store(Machine& machine, Place place) const {
    storeAddress(machine, place, address);
    machine.registers[place + 2] = elementBytes;
  }

  static void storeAddress(Machine& machine, Place place, uint64_t location) {
    std::memcpy(&machine.registers[place], &location, sizeof location);
  }
};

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

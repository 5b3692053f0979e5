#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/descriptor.h"

namespace opentpc::sim {

struct ReadModifyWrite {
  MemoryType type;
  uint32_t operation;

  // What a store does, given ST_RMW_REG (or 0 if it does not select it) and its descriptor, if it has one.
  static std::optional<ReadModifyWrite> of(uint32_t setting, const std::optional<Descriptor>& descriptor);

  // memory = operation(memory, values), element by element. Throws Fault.
  void apply(std::byte* memory, std::span<const std::byte> values) const;
};

}  // namespace opentpc::sim

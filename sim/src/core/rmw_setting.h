#pragma once

#include <cstdint>
#include <optional>

#include "core/descriptor.h"

namespace opentpc::sim {

// `setting` is ST_RMW_REG, or 0 if the store does not select it.
inline std::optional<ReadModifyWrite> rmwOf(uint32_t setting, const std::optional<Descriptor>& descriptor) {
  constexpr uint32_t kTypeFromDescriptor = 1U << 7U;
  constexpr uint32_t kEnabled = 1U << 8U;
  if ((setting & kEnabled) != 0) {
    const bool takesType = descriptor && (setting & kTypeFromDescriptor) != 0;
    return ReadModifyWrite{takesType ? descriptor->type() : static_cast<MemoryType>(setting & 0xFU),
                           (setting >> 4U) & 7U};
  }
  if (descriptor && descriptor->hasRmw()) return ReadModifyWrite{descriptor->type(), descriptor->rmwOperation()};
  return std::nullopt;
}

}  // namespace opentpc::sim

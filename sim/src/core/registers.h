#pragma once

#include <array>
#include <cstdint>

#include "core/layout.h"
#include "opentpc/sim/engine.h"

namespace opentpc::sim {

// Each register holds its youngest write, landed or not. What an early read sees is the write log's business.
struct alignas(64) Registers : std::array<uint32_t, kRegisterWords> {
  explicit Registers(const Task& task);
};

}  // namespace opentpc::sim

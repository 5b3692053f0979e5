#pragma once

#include <array>
#include <cstdint>

#include "core/layout.h"
#include "opentpc/sim/engine.h"

namespace opentpc::sim {

// Each register holds its youngest write, landed or not. What an early read sees is the write log's business.
struct alignas(64) Registers : std::array<uint32_t, kRegisterWords> {
  explicit Registers(const Task& task);

  // Gives I0 and I1 their high bits, for 44-bit mode.
  void widenBox();
};

}  // namespace opentpc::sim

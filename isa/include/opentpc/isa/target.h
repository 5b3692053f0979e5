#pragma once

#include <cstdint>

namespace opentpc::isa {

// The settings of a machine. The values of the real one are in configs/gaudi2.yaml.
struct Target {
  uint32_t cores;
  uint32_t scalarLocalBytes;
  uint32_t vectorLocalBytes;
  uint32_t bytesPerCycle;  // of HBM, shared equally by the active cores
  uint32_t latency;        // cycles from a tensor load's request to its data
  uint32_t queue;          // bundles by which the scalar pipe may lead the vector pipe
  uint32_t jumpPenalty;    // cycles lost after a taken jump
  uint32_t sramBytesPerCycle;
};

}  // namespace opentpc::isa

#pragma once

#include <vector>

#include "opentpc/isa/kernel.h"
#include "opentpc/isa/latency.h"
#include "opentpc/sim/timing.h"
#include "ops/op.h"

namespace opentpc::sim {

struct LoweredInstruction {
  Op op;
  std::vector<PlacedAccess> reads;  // those that decide which bytes of the others are read come first
  std::vector<PlacedAccess> writes;
};

struct LoweredBundle {
  std::vector<LoweredInstruction> instructions;  // in the order of their slots
  std::vector<Op> advances;                      // of the random sources, once those have run
  Traffic traffic;
  bool divides = false;
};

// Throws isa::InputError for an instruction whose effect is not public.
std::vector<LoweredBundle> lower(const isa::Kernel& kernel);

}  // namespace opentpc::sim

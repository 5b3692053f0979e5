#pragma once

#include <array>

#include "check/access.h"
#include "check/reporter.h"

namespace opentpc::sim {

// Finds the accesses of one core that the chip may carry out in either order.
class Races {
 public:
  void follow(const GlobalAccess& access, Reporter& reporter);

  // All accesses so far come before all later ones.
  void fence() { unfenced_ = {}; }

 private:
  std::array<ByteMap<const isa::Instruction*>, 4> unfenced_;  // by kind of access
};

}  // namespace opentpc::sim

#pragma once

#include <algorithm>
#include <cstdint>

#include "opentpc/isa/instruction.h"
#include "opentpc/sim/engine.h"

// The parts of the timing model that do not depend on how an engine walks through time.
namespace opentpc::sim {

// The vector pipe issues a bundle at least this many cycles after the scalar pipe.
constexpr uint64_t kVectorPipeLag = 6;

// The tensor accesses of a bundle. They take their time whether or not they are predicated off or out of range.
struct Traffic {
  uint8_t loads = 0;
  uint8_t stores = 0;

  static Traffic of(const isa::Bundle& bundle) {
    Traffic traffic;
    for (const auto& instruction : bundle.slots) {
      if (instruction && instruction->operation() == isa::Operation::LoadTensor) ++traffic.loads;
      if (instruction && instruction->operation() == isa::Operation::StoreTensor) ++traffic.stores;
    }
    return traffic;
  }

  bool any() const { return loads + stores > 0; }
};

// A core's one port to global memory. Its time is kept in sixteenths of a cycle.
class MemoryPort {
 public:
  static constexpr uint64_t kTicksPerCycle = 16;

  explicit MemoryPort(const Task& task) : latency_(task.target.latency), ticksPerAccess_(ticksPerAccess(task)) {}

  static uint64_t ticksPerAccess(const Task& task) {
    constexpr uint64_t kFewestCycles = 4;
    const uint64_t shared = kTicksPerCycle * isa::kVectorBytes * task.activeCores;
    return std::max(kFewestCycles * kTicksPerCycle,
                    (shared + task.target.bytesPerCycle - 1) / task.target.bytesPerCycle);
  }

  // The first cycle in which it can start another access, and the first in which it has nothing to do.
  uint64_t freeCycle() const { return freeTick_ / kTicksPerCycle; }
  uint64_t idleCycle() const { return (freeTick_ + kTicksPerCycle - 1) / kTicksPerCycle; }

  // Books the accesses, loads first, no sooner than freeCycle(). Gives the cycle in which the last load arrives, or 0.
  uint64_t book(uint64_t cycle, Traffic traffic) {
    const uint64_t start = std::max(freeTick_, cycle * kTicksPerCycle);
    freeTick_ = start + (traffic.loads + traffic.stores) * ticksPerAccess_;
    return traffic.loads == 0 ? 0 : (start + (traffic.loads - 1) * ticksPerAccess_) / kTicksPerCycle + latency_;
  }

  // No bundle holds the port longer, or waits longer between its two issues, than this many cycles.
  uint64_t longestBooking() const { return 2 * ticksPerAccess_ / kTicksPerCycle + 1; }
  uint64_t longestLag() const { return std::max(kVectorPipeLag, latency_ + ticksPerAccess_ / kTicksPerCycle + 1); }

 private:
  uint64_t latency_;
  uint64_t ticksPerAccess_;
  uint64_t freeTick_ = 0;
};

}  // namespace opentpc::sim

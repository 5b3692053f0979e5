#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <ostream>

#include "opentpc/sim/observer.h"

// Observers that stream a run to a file. What they have written is complete once they are destroyed, fault or not.
namespace opentpc::sim {

// The part of a run to record. Cycles are the job's.
struct Focus {
  uint64_t from = 0;
  uint64_t to = std::numeric_limits<uint64_t>::max();  // inclusive
  std::optional<unsigned> core;                        // by default all for a trace, and core 0 for a waveform
  std::optional<size_t> launch;
};

std::unique_ptr<Observer> makeTraceRecorder(std::ostream& out, const Focus& focus);
std::unique_ptr<Observer> makeVcdRecorder(std::ostream& out, const Focus& focus);
std::unique_ptr<Observer> makeFstRecorder(std::ostream& out, const Focus& focus);  // throws isa::InputError

}  // namespace opentpc::sim

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "opentpc/isa/kernel.h"
#include "opentpc/sim/engine.h"
#include "opentpc/sim/statistics.h"

namespace opentpc::sim {

// The words of a register, of which only the first wordsOf() count. A scalar predicate is 0 or 1; a vector predicate
// has a whole byte, 0x00 or 0xFF, for each of its bits; an address register is low word, high word and element size.
using Words = std::array<uint32_t, isa::kVectorLanes>;
unsigned wordsOf(isa::Register reg);

// Whether the vector pipe writes the register.
bool isOnVectorPipe(isa::Register reg);

// What the register holds when the task starts.
Words initialValue(const Task& task, isa::Register reg);

struct RegisterWrite {
  isa::Slot slot;
  isa::Register reg;
  unsigned latency;  // bundles until it lands
  Words value;       // of the whole register, with all earlier writes merged in
  Words written;     // all ones in each byte that this write sets
};

// What one bundle did.
struct Execution {
  struct Slot {
    bool enabled = false;  // it holds an instruction, and its scalar predicate let it run
    uint8_t dimMask = 0;
  };

  uint64_t sequence;  // how many bundles came before it in this task
  size_t bundle;
  std::array<Slot, isa::kSlots.size()> slots;
  std::vector<RegisterWrite> writes;  // the loop hardware's count as the SPU's
};

struct Cycle {
  uint64_t number;  // the job's
  Activity activity;
  const Execution* onScalarPipe;  // the bundle that the pipe issues in this cycle, if any
  const Execution* onVectorPipe;
  const Execution* awaitingLoad;  // the bundle that the vector pipe would issue if its load had arrived
};

// Follows a run, task by task. The tasks of a launch all start in the same cycle.
class Observer {
 public:
  virtual ~Observer() = default;

  // False to hear no more of this task.
  virtual bool begin(const isa::Kernel& kernel, const Task& task) = 0;
  virtual void cycle(const Cycle& cycle) = 0;

  // Not called after a fault.
  virtual void end() = 0;
};

}  // namespace opentpc::sim

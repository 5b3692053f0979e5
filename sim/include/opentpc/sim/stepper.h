#pragma once

#include <memory>
#include <optional>

#include "opentpc/sim/engine.h"
#include "opentpc/sim/observer.h"

namespace opentpc::sim {

// One task on the step engine, with the caller turning the crank. The kernel and the task must outlive it.
class Stepper {
 public:
  Stepper(const isa::Kernel& kernel, const Task& task, OnHazard onHazard);
  ~Stepper();
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  // The next cycle, which is valid until the next call; nothing once the task is done. Throws isa::Error.
  std::optional<Cycle> step();

  const TaskResult& result() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace opentpc::sim

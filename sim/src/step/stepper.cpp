#include "opentpc/sim/stepper.h"

#include "opentpc/isa/denormals.h"
#include "step/step_run.h"

namespace opentpc::sim {

struct Stepper::State {
  State(const isa::Kernel& kernel, const Task& task, OnHazard onHazard)
      : bundles(lower(kernel)), run(kernel, bundles, task, onHazard, Detail::ResultsAndReads) {}

  std::vector<LoweredBundle> bundles;
  StepRun run;
};

Stepper::Stepper(const isa::Kernel& kernel, const Task& task, OnHazard onHazard)
    : state_(std::make_unique<State>(kernel, task, onHazard)) {}

Stepper::~Stepper() = default;

std::optional<Cycle> Stepper::step() {
  if (state_->run.isDone()) return std::nullopt;
  const isa::DenormalsFlushed flushed;
  return state_->run.step();
}

const TaskResult& Stepper::result() const { return state_->run.result(); }

}  // namespace opentpc::sim

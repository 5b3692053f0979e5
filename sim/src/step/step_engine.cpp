#include <memory>
#include <vector>

#include "opentpc/isa/denormals.h"
#include "opentpc/sim/engine.h"
#include "opentpc/sim/observer.h"
#include "step/step_run.h"

namespace opentpc::sim {
namespace {

class StepKernel final : public LoadedKernel {
 public:
  StepKernel(const isa::Kernel& kernel, OnHazard onHazard, std::vector<Observer*> observers)
      : kernel_(kernel), bundles_(lower(kernel)), onHazard_(onHazard), observers_(std::move(observers)) {}

  TaskResult run(const Task& task) override {
    std::vector<Observer*> watching;
    for (Observer* observer : observers_) {
      if (observer->begin(kernel_, task)) watching.push_back(observer);
    }
    const isa::DenormalsFlushed flushed;
    const auto run = std::make_unique<StepRun>(kernel_, bundles_, task, onHazard_,
                                               watching.empty() ? Detail::None : Detail::Results);
    while (!run->isDone()) {
      const Cycle cycle = run->step();
      for (Observer* observer : watching) observer->cycle(cycle);
    }
    return std::move(run->result());
  }

 private:
  const isa::Kernel& kernel_;
  std::vector<LoweredBundle> bundles_;
  OnHazard onHazard_;
  std::vector<Observer*> observers_;
};

class StepEngine final : public Engine {
 public:
  StepEngine(OnHazard onHazard, std::vector<Observer*> observers)
      : onHazard_(onHazard), observers_(std::move(observers)) {}

  std::unique_ptr<LoadedKernel> load(const isa::Kernel& kernel) const override {
    return std::make_unique<StepKernel>(kernel, onHazard_, observers_);
  }
  bool isParallel() const override { return observers_.empty(); }

 private:
  OnHazard onHazard_;
  std::vector<Observer*> observers_;
};

}  // namespace

std::unique_ptr<Engine> makeStepEngine(OnHazard onHazard, std::vector<Observer*> observers) {
  return std::make_unique<StepEngine>(onHazard, std::move(observers));
}

}  // namespace opentpc::sim

#include <memory>
#include <vector>

#include "opentpc/isa/denormals.h"
#include "opentpc/sim/engine.h"
#include "opentpc/sim/observer.h"
#include "opentpc/sim/timing.h"
#include "ops/lowering.h"
#include "step/exposed_pipeline.h"

namespace opentpc::sim {
namespace {

// One task, a cycle at a time. A bundle's results are worked out when the scalar pipe issues it; the queue then
// carries it to the vector pipe.
class StepRun {
 public:
  StepRun(const isa::Kernel& kernel, std::span<const LoweredBundle> bundles, const Task& task, OnHazard onHazard,
          std::span<Observer* const> observers)
      : machine_(kernel, task),
        pipeline_(machine_, onHazard),
        bundles_(bundles),
        task_(task),
        port_(task),
        queue_(task.target.queue + 1) {
    for (Observer* observer : observers) {
      if (observer->begin(kernel, task)) observers_.push_back(observer);
    }
  }

  TaskResult run() && {
    for (; !halted_ || retired_ < issued_ || cycle_ < port_.idleCycle(); ++cycle_) {
      if (task_.startCycle + cycle_ >= task_.maxCycles) machine_.siteOf(bundle_).stopAtCycleLimit();
      Cycle event{.number = task_.startCycle + cycle_, .activity = chooseActivity()};
      stepVectorPipe(event);
      if (event.activity == Activity::Issue) issue(event);
      ++machine_.result.cycles[event.activity];
      for (Observer* observer : observers_) observer->cycle(event);
    }
    for (Observer* observer : observers_) observer->end();
    return std::move(machine_.result);
  }

 private:
  struct Queued {
    uint64_t reachesVectorPipe;
    uint64_t loadArrives;
    Execution execution;
  };

  Queued& queued(uint64_t sequence) { return queue_[sequence % queue_.size()]; }

  Activity chooseActivity() {
    if (halted_) {
      if (cycle_ <= queued(issued_ - 1).reachesVectorPipe) return Activity::Drain;
      return retired_ < issued_ ? Activity::LoadLatency : Activity::MemoryPort;
    }
    if (cycle_ < bubblesEnd_) return Activity::Jump;
    if (issued_ - retired_ == task_.target.queue) return Activity::QueueFull;
    if (bundles_[bundle_].traffic.any() && cycle_ < port_.freeCycle()) return Activity::MemoryPort;
    return Activity::Issue;
  }

  void stepVectorPipe(Cycle& event) {
    if (retired_ == issued_) return;
    const Queued& oldest = queued(retired_);
    if (cycle_ < oldest.reachesVectorPipe) return;
    if (cycle_ < oldest.loadArrives) {
      event.awaitingLoad = &oldest.execution;
    } else {
      event.onVectorPipe = &oldest.execution;
      ++retired_;
    }
  }

  void issue(Cycle& event) {
    const LoweredBundle& bundle = bundles_[bundle_];
    Queued& entry = queued(issued_++);
    entry.reachesVectorPipe = cycle_ + kVectorPipeLag;
    entry.loadArrives = bundle.traffic.any() ? port_.book(cycle_, bundle.traffic) : 0;
    event.onScalarPipe = &entry.execution;
    ++machine_.result.executions[bundle_];

    const auto next = pipeline_.execute(bundle, bundle_, observers_.empty() ? nullptr : &entry.execution);
    halted_ = !next;
    if (next) bundle_ = next->bundle;
    if (next && next->jumped) bubblesEnd_ = cycle_ + 1 + task_.target.jumpPenalty;
  }

  Machine machine_;
  ExposedPipeline pipeline_;
  std::span<const LoweredBundle> bundles_;
  const Task& task_;
  std::vector<Observer*> observers_;
  MemoryPort port_;
  std::vector<Queued> queue_;
  uint64_t issued_ = 0;
  uint64_t retired_ = 0;
  uint64_t cycle_ = 0;
  uint64_t bubblesEnd_ = 0;
  size_t bundle_ = 0;  // the next to issue, or the HALT
  bool halted_ = false;
};

class StepKernel final : public LoadedKernel {
 public:
  StepKernel(const isa::Kernel& kernel, OnHazard onHazard, std::vector<Observer*> observers)
      : kernel_(kernel), bundles_(lower(kernel)), onHazard_(onHazard), observers_(std::move(observers)) {}

  TaskResult run(const Task& task) override {
    const isa::DenormalsFlushed flushed;
    return std::move(*std::make_unique<StepRun>(kernel_, bundles_, task, onHazard_, observers_)).run();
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

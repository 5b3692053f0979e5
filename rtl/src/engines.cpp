#include "opentpc/rtl/engines.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "comparison.h"
#include "core_library.h"
#include "opentpc/sim/stepper.h"
#include "rtl_run.h"
#include "support.h"

namespace opentpc::rtl {
namespace {

// A copy of a launch's buffers, for the model to run on. It is taken before the launch's first box.
class ShadowMemory {
 public:
  sim::Task redirect(sim::Task task) {
    if (task.core == 0) copy(task.tensors);
    task.tensors = tensors_;
    return task;
  }

  void restore(const sim::Task& task) {
    for (size_t tensor = 0; tensor < tensors_.size(); ++tensor)
      std::ranges::copy(task.tensors[tensor].memory, tensors_[tensor].memory.begin());
  }

  // After the launch's last box, the model and the RTL must have left the same bytes.
  void compareAndRelease(const isa::Kernel& kernel, const sim::Task& task) {
    if (task.core + 1 < task.activeCores) return;
    for (size_t tensor = 0; tensor < tensors_.size(); ++tensor) {
      const auto [model, rtl] = std::ranges::mismatch(tensors_[tensor].memory, task.tensors[tensor].memory);
      if (model == tensors_[tensor].memory.end()) continue;
      const size_t element = (model - tensors_[tensor].memory.begin()) / isa::sizeOf(tensors_[tensor].type);
      throw isa::ProgramFault({kernel.path},
                              fmt::format("after launch {} the model and the RTL differ in element {} of tensor {}",
                                          task.launch, element, tensor),
                              {"if `opentpc cosim` finds no earlier divergence, a scalar and a vector access race "
                               "there; order them with aso"});
    }
    buffers_.clear();
  }

 private:
  void copy(std::span<const sim::BoundTensor> tensors) {
    buffers_.clear();
    tensors_.assign(tensors.begin(), tensors.end());
    for (sim::BoundTensor& tensor : tensors_) {
      tensor.memory =
          buffers_.try_emplace({tensor.memory.data(), tensor.memory.size()}, tensor.memory.begin(), tensor.memory.end())
              .first->second;
    }
  }

  std::map<std::pair<const std::byte*, size_t>, std::vector<std::byte>> buffers_;  // two tensors may share one
  std::vector<sim::BoundTensor> tensors_;
};

struct Settings {
  bool inLockstep;
  sim::OnHazard onHazard;
  std::vector<sim::Observer*> observers;
};

class RtlKernel final : public sim::LoadedKernel {
 public:
  RtlKernel(const isa::Kernel& kernel, Settings settings) : kernel_(kernel), settings_(std::move(settings)) {
    checkSupported(kernel);
    model_ = sim::makeFastEngine(settings_.onHazard)->load(kernel);
  }

  sim::TaskResult run(const sim::Task& task) override {
    checkSupported(task.target);
    const sim::Task modelTask = shadow_.redirect(task);
    RtlRun rtl(kernel_, task, settings_.observers);
    const sim::TaskResult model = settings_.inLockstep ? runBeside(rtl, modelTask) : runBefore(rtl, modelTask);
    shadow_.compareAndRelease(kernel_, task);
    sim::TaskResult& result = rtl.result();
    result.hazards = model.hazards;
    result.warnings = model.warnings;
    return std::move(result);
  }

 private:
  // If the model faults, observers still get the RTL's run up to there. The model runs again to find that cycle, on the
  // memory as it was, which the RTL has not touched yet.
  sim::TaskResult runModel(RtlRun& rtl, const sim::Task& task) try {
    return model_->run(task);
  } catch (const isa::ProgramFault&) {
    if (!settings_.observers.empty()) {
      shadow_.restore(rtl.task());
      sim::Stepper model(kernel_, task, settings_.onHazard);
      while (model.step() && rtl.step()) {
      }
    }
    throw;
  }

  sim::TaskResult runBefore(RtlRun& rtl, const sim::Task& task) {
    sim::TaskResult model = runModel(rtl, task);
    size_t bundle = 0;
    while (const auto cycle = rtl.step()) {
      if (cycle->onScalarPipe) bundle = cycle->onScalarPipe->bundle;
      if (cycle->number >= task.maxCycles)
        throw isa::ProgramFault(
            kernel_.locate(bundle),
            fmt::format("the RTL reached the cycle limit of {}, which the model does not", task.maxCycles));
    }
    if (rtl.failure())
      throw isa::ProgramFault(kernel_.locate(bundle), fmt::format("the RTL cannot go on: {}", *rtl.failure()),
                              {"`opentpc cosim` finds where it first leaves the model"});
    return model;
  }

  sim::TaskResult runBeside(RtlRun& rtl, const sim::Task& task) {
    sim::Stepper model(kernel_, task, settings_.onHazard);
    size_t bundle = 0;
    for (uint64_t number = task.startCycle;; ++number) {
      const std::optional<sim::Cycle> expected = model.step();
      const std::optional<sim::Cycle> got = rtl.step();
      if (expected && expected->onScalarPipe) bundle = expected->onScalarPipe->bundle;
      std::optional<Difference> difference;
      if (rtl.failure()) {
        difference = {.details = {"the RTL cannot go on: " + *rtl.failure()}};
      } else if (expected && got) {
        difference = compare(kernel_, *expected, *got);
      } else if (expected || got) {
        difference = {
            .details = {expected ? "the RTL is done, but the model is not" : "the model is done, but the RTL is not"}};
      } else {
        return model.result();
      }
      if (difference) report(*difference, difference->bundle.value_or(bundle), {number, task.core, task.launch});
    }
  }

  [[noreturn]] void report(const Difference& difference, size_t bundle, Divergence::Moment moment) const {
    isa::Location where = kernel_.locate(bundle);
    std::string culprit = isa::printBundle(kernel_, bundle);
    if (difference.slot) {
      const auto& instruction = kernel_.bundles[bundle][*difference.slot];
      if (instruction) where.position = instruction->position;
      culprit =
          fmt::format("{} slot: {}", isa::nameOf(*difference.slot), instruction ? isa::print(*instruction) : "nop");
    }
    throw Divergence(where,
                     fmt::format("first divergence at cycle {} (launch {}, core {}), {}", moment.cycle, moment.launch,
                                 moment.core, culprit),
                     difference.details, moment);
  }

  const isa::Kernel& kernel_;
  Settings settings_;
  std::unique_ptr<sim::LoadedKernel> model_;
  ShadowMemory shadow_;
};

class RtlEngine final : public sim::Engine {
 public:
  explicit RtlEngine(Settings settings) : settings_(std::move(settings)) { loadBench(); }

  std::unique_ptr<sim::LoadedKernel> load(const isa::Kernel& kernel) const override {
    return std::make_unique<RtlKernel>(kernel, settings_);
  }
  bool isParallel() const override { return false; }

 private:
  Settings settings_;
};

}  // namespace

std::unique_ptr<sim::Engine> makeRtlEngine(sim::OnHazard onHazard, std::vector<sim::Observer*> observers) {
  return std::make_unique<RtlEngine>(Settings{false, onHazard, std::move(observers)});
}

std::unique_ptr<sim::Engine> makeLockstepEngine(sim::OnHazard onHazard, std::vector<sim::Observer*> observers) {
  return std::make_unique<RtlEngine>(Settings{true, onHazard, std::move(observers)});
}

}  // namespace opentpc::rtl

#include "opentpc/sim/simulate.h"

#include <fmt/format.h>
#include <llvm/Support/ThreadPool.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace opentpc::sim {
namespace {

// Read-modify-write stores and printf make the result depend on the order of the boxes. A kernel that writes MMIO may
// turn the former on in a descriptor.
bool needsBoxesInOrder(const isa::Kernel& kernel) {
  if (kernel.metadata && kernel.metadata->printfTensor()) return true;
  return std::ranges::any_of(kernel.bundles, [](const isa::Bundle& bundle) {
    const auto& store = bundle[isa::Slot::Store];
    return store && (store->has(isa::Option::Rmw) || store->has(isa::Option::Mmio));
  });
}

void checkFits(const isa::Launch& launch, const isa::Kernel& kernel) {
  if (launch.tensors.size() > isa::kMaxTensors || launch.scalars.size() > isa::kMaxScalarArguments) {
    throw isa::InputError({kernel.path}, fmt::format("a launch takes at most {} tensors and {} scalars",
                                                     isa::kMaxTensors, isa::kMaxScalarArguments));
  }
}

class Simulation {
 public:
  Simulation(const isa::Program& program, std::span<const std::span<std::byte>> memory, const isa::Target& target,
             const Engine& engine, const Limits& limits)
      : program_(program),
        memory_(memory),
        target_(target),
        maxCycles_(limits.maxCycles),
        pool_(llvm::hardware_concurrency(limits.threads)) {
    for (const isa::Launch& launch : program.launches) checkFits(launch, program.kernels[launch.kernel]);
    for (const isa::Kernel& kernel : program.kernels) {
      kernels_.push_back({engine.load(kernel), engine.isParallel() && !needsBoxesInOrder(kernel) ? limits.threads : 1});
    }
  }

  Statistics run() && {
    for (size_t launch = 0; launch < program_.launches.size(); ++launch)
      account(program_.launches[launch], runBoxes(launch));
    return std::move(statistics_);
  }

 private:
  struct Loaded {
    std::unique_ptr<LoadedKernel> kernel;
    unsigned threads;
  };

  std::vector<TaskResult> runBoxes(size_t index) {
    const isa::Launch& launch = program_.launches[index];
    std::vector<BoundTensor> tensors;
    tensors.reserve(launch.tensors.size());
    for (const isa::Tensor& view : launch.tensors)
      tensors.push_back({view, isa::descriptorTypeOf(program_.buffers[view.buffer].type), memory_[view.buffer]});
    const std::vector<Box> boxes = cutIndexSpace(launch.indexSpace, target_.cores);
    const auto cores = static_cast<unsigned>(boxes.size());
    const Loaded& loaded = kernels_[launch.kernel];

    // Boxes start in order and a fault stops only later ones, so the first fault is the same on any number of threads.
    std::vector<TaskResult> results(cores);
    std::vector<std::exception_ptr> faults(cores);
    std::atomic<unsigned> next = 0;
    const auto work = [&] {
      for (unsigned core = next++; core < cores; core = next++) {
        try {
          results[core] = loaded.kernel->run({target_, tensors, launch.scalars, boxes[core], core, cores, index,
                                              statistics_.cycles.total(), maxCycles_});
        } catch (...) {
          faults[core] = std::current_exception();
          next = cores;
        }
      }
    };
    for (unsigned helper = 1; helper < std::min(loaded.threads, cores); ++helper) pool_.async(work);
    work();
    pool_.wait();
    for (const std::exception_ptr& fault : faults) {
      if (fault) std::rethrow_exception(fault);
    }
    return results;
  }

  void account(const isa::Launch& launch, const std::vector<TaskResult>& results) {
    const isa::Kernel& kernel = program_.kernels[launch.kernel];
    Cycles slowest;
    for (const TaskResult& result : results) {
      if (result.cycles.total() > slowest.total()) slowest = result.cycles;
      statistics_.hazards += result.hazards;
      statistics_.warnings += result.warnings;
    }
    for (size_t bundle = 0; bundle < kernel.bundles.size(); ++bundle) {
      uint64_t executions = 0;
      for (const TaskResult& result : results) executions += result.executions[bundle];
      statistics_.bundles += executions;
      for (size_t slot = 0; slot < isa::kSlots.size(); ++slot) {
        if (kernel.bundles[bundle].slots[slot]) statistics_.instructions[slot] += executions;
      }
    }
    statistics_.cycles += slowest;
    statistics_.launches.push_back({slowest, static_cast<unsigned>(results.size())});
  }

  const isa::Program& program_;
  std::span<const std::span<std::byte>> memory_;
  isa::Target target_;
  uint64_t maxCycles_;
  llvm::DefaultThreadPool pool_;
  std::vector<Loaded> kernels_;
  Statistics statistics_;
};

}  // namespace

Statistics simulate(const isa::Program& program, std::span<const std::span<std::byte>> memory,
                    const isa::Target& target, const Engine& engine, const Limits& limits) {
  return Simulation(program, memory, target, engine, limits).run();
}

}  // namespace opentpc::sim

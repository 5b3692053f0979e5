#include "opentpc/sim/checker.h"

#include <llvm/ADT/ScopeExit.h>

#include <algorithm>
#include <boost/icl/interval_set.hpp>
#include <memory>
#include <optional>
#include <set>

#include "check/other_cuts.h"
#include "opentpc/sim/printf_records.h"

namespace opentpc::sim {
namespace {

// What the checks know of the whole program.
struct Inspection {
  explicit Inspection(const isa::Program& checked) : program(checked), reporter(checked), watcher(reporter) {
    for (const isa::Buffer& buffer : program.buffers) zeros.resize(std::max(zeros.size(), buffer.bytes()));
  }

  void countUnwritten() {
    for (const size_t output : program.outputs) {
      if (!bound.contains(output)) continue;
      const isa::Buffer& buffer = program.buffers[output];
      const auto gaps = ByteSet(Bytes(keyOf(output, 0), keyOf(output, buffer.bytes()))) - written;
      const size_t size = isa::sizeOf(buffer.type);
      if (const size_t count = boost::icl::length(gaps) / size; count > 0)
        reporter.findings().unwritten[output] = {count, offsetOf(gaps.begin()->lower()) / size};
    }
  }

  using ByteSet = boost::icl::interval_set<uint64_t, std::less, Bytes>;

  const isa::Program& program;
  Reporter reporter;
  Watcher watcher;
  std::set<size_t> bound;  // the buffers that a kernel was given, other than for printf
  ByteSet written;
  std::vector<std::byte> zeros;
};

// Gets the boxes of each launch in order.
class CheckedKernel final : public LoadedKernel {
 public:
  CheckedKernel(const isa::Kernel& kernel, std::unique_ptr<LoadedKernel> loaded, Inspection& inspection)
      : kernel_(kernel), loaded_(std::move(loaded)), inspection_(inspection) {}

  TaskResult run(const Task& task) override {
    if (task.core == 0) beginLaunch(task);
    TaskResult result = runWithPoison(task);
    if (task.core + 1 == task.activeCores) endLaunch(task);
    return result;
  }

 private:
  // Global memory is never poisoned, so one run of zeros shadows every tensor.
  TaskResult runWithPoison(Task task) {
    std::vector<BoundTensor> tensors(task.tensors.begin(), task.tensors.end());
    for (BoundTensor& tensor : tensors) tensor.secrecy = std::span(inspection_.zeros).first(tensor.memory.size());
    Leaks leaks(Leaks::Of::Unwritten);
    task.tensors = tensors;
    task.leaks = &leaks;
    const auto report = llvm::make_scope_exit([&] {  // an unwritten address may well end in a fault
      for (const Leak& leak : leaks.sorted())
        inspection_.reporter.addError(isa::formatMessage(leak.where, "error", leak.message, leak.notes));
    });
    return loaded_->run(task);
  }

  void beginLaunch(const Task& task) {
    for (unsigned tensor = 0; tensor < task.tensors.size(); ++tensor) {
      if (tensor != printfTensorOf(kernel_)) inspection_.bound.insert(task.tensors[tensor].view.buffer);
    }
    const isa::Extents& indexSpace = inspection_.program.launches[task.launch].indexSpace;
    if (std::ranges::max(indexSpace) > 1) otherCuts_.emplace(kernel_, indexSpace, task);
    errorsBefore_ = inspection_.reporter.errorsSeen();
    inspection_.watcher.recordIn(stores_);
  }

  // After an error, other cuts would only show its effects.
  void endLaunch(const Task& task) {
    for (const auto& [bytes, store] : stores_.last()) inspection_.written += bytes;
    if (otherCuts_ && inspection_.reporter.errorsSeen() == errorsBefore_)
      otherCuts_->compare(*loaded_, task, stores_, inspection_.watcher, inspection_.reporter);
    otherCuts_.reset();
    stores_ = {};
  }

  const isa::Kernel& kernel_;
  std::unique_ptr<LoadedKernel> loaded_;
  Inspection& inspection_;
  Stores stores_;
  std::optional<OtherCuts> otherCuts_;
  uint64_t errorsBefore_ = 0;
};

class CheckingEngine final : public Engine {
 public:
  CheckingEngine(Inspection& inspection, OnHazard onHazard)
      : inspection_(inspection), step_(makeStepEngine(onHazard, {&inspection.watcher})) {}

  std::unique_ptr<LoadedKernel> load(const isa::Kernel& kernel) const override {
    return std::make_unique<CheckedKernel>(kernel, step_->load(kernel), inspection_);
  }
  bool isParallel() const override { return false; }

 private:
  Inspection& inspection_;
  std::unique_ptr<Engine> step_;
};

}  // namespace

Findings check(const isa::Program& program, std::span<const std::span<std::byte>> memory, const isa::Target& target,
               OnHazard onHazard, const Limits& limits) {
  std::vector<std::vector<std::byte>> copies;
  copies.reserve(memory.size());
  for (const std::span<std::byte> buffer : memory) copies.emplace_back(buffer.begin(), buffer.end());
  const std::vector<std::span<std::byte>> spans(copies.begin(), copies.end());

  Inspection inspection(program);
  try {
    simulate(program, spans, target, CheckingEngine(inspection, onHazard), limits);
  } catch (const isa::ProgramFault&) {
    return std::move(inspection.reporter.findings());
  }
  inspection.countUnwritten();
  return std::move(inspection.reporter.findings());
}

}  // namespace opentpc::sim

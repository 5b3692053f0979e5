#include "check/watcher.h"

#include <algorithm>

#include "core/rmw_setting.h"
#include "opentpc/sim/printf_records.h"

namespace opentpc::sim {

bool Watcher::begin(const isa::Kernel& kernel, const Task& task) {
  kernel_ = &kernel;
  task_ = &task;
  settings_.emplace(task);
  races_.fence();
  stores_->beginBox(task.box);
  return true;
}

void Watcher::cycle(const Cycle& cycle) {
  if (!cycle.onScalarPipe) return;
  const Execution& execution = *cycle.onScalarPipe;
  for (const MemoryAccess& moved : execution.accesses) {
    if (moved.space == Space::Global) follow(moved, execution.bundle);
  }
  for (const RegisterWrite& write : execution.writes) {
    if (write.reg == isa::kStoreRmw || write.reg.file == isa::RegisterFile::Descriptor)
      std::copy_n(write.value.begin(), wordsOf(write.reg), &(*settings_)[placeOf(write.reg)]);
  }
  if (execution.slots[static_cast<size_t>(isa::Slot::Store)].enabled &&
      kernel_->bundles[execution.bundle][isa::Slot::Store]->operation() == isa::Operation::Semaphore)
    races_.fence();
}

void Watcher::follow(const MemoryAccess& moved, size_t bundle) {
  const unsigned tensor = moved.address / GlobalMemory::baseOf(0) - 1;
  if (tensor == printfTensorOf(*kernel_)) return;
  const isa::Instruction& instruction = *kernel_->bundles[bundle][moved.slot];
  const uint64_t first = keyOf(task_->tensors[tensor].view.buffer, moved.address - GlobalMemory::baseOf(tensor));
  const GlobalAccess access{moved,
                            {*kernel_, *task_, bundle, &instruction},
                            tensor,
                            {first, first + moved.bytes},
                            moved.isStore && moved.isOnVectorPipe ? findRmw(instruction, tensor) : std::nullopt};
  races_.follow(access, reporter_);
  if (moved.isStore) stores_->follow(access, reporter_);
}

std::optional<ReadModifyWrite> Watcher::findRmw(const isa::Instruction& store, unsigned tensor) const {
  const Registers& settings = *settings_;
  const Descriptor descriptor(&settings[kDescriptors[tensor]], kernel_->hasWideIndices);
  return rmwOf(store.has(isa::Option::Rmw) ? settings[placeOf(isa::kStoreRmw)] : 0,
               store.has(isa::Option::Direct) ? std::nullopt : std::optional(descriptor));
}

}  // namespace opentpc::sim

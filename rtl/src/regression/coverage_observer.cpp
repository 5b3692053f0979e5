#include "regression/coverage_observer.h"

#include <algorithm>

#include "opentpc/rtl/irf_coverage.h"

namespace opentpc::rtl {
namespace {

constexpr std::array kDistances = {Distance::Early, Distance::OnTime, Distance::Later};
constexpr size_t kGuards = 4;  // predicate and polarity

bool hasDimMask(const isa::Form& form) {
  return std::ranges::count(form.operands, isa::Role::Lanes, &isa::OperandSpec::role) > 0;
}

std::vector<CoverageBin> listBins() {
  std::vector<CoverageBin> bins;
  for (const isa::Form& form : isa::allForms()) {
    for (unsigned mask = 0; isIrfOperation(form) && mask <= (hasDimMask(form) ? isa::kAllDims : 0); ++mask) {
      for (unsigned guard = 0; guard < kGuards; ++guard) {
        for (const Distance distance : kDistances)
          bins.push_back({&form, hasDimMask(form) ? std::optional<uint8_t>(mask) : std::nullopt, guard / 2 != 0,
                          guard % 2 != 0, distance});
      }
    }
  }
  return bins;
}

size_t firstBinOf(const isa::Instruction& instruction, const sim::Execution::Slot& outcome) {
  const auto bins = coverageBins();
  const size_t ofForm = std::ranges::lower_bound(bins, instruction.form, {}, &CoverageBin::form) - bins.begin();
  const bool polarity = instruction.predicate.negated;
  const size_t guard = (outcome.enabled != polarity ? 2 : 0) + (polarity ? 1 : 0);
  return ofForm + ((hasDimMask(*instruction.form) ? outcome.dimMask : 0) * kGuards + guard) * kDistances.size();
}

unsigned lanesOf(const isa::Access& access, const sim::Execution::Slot& outcome) {
  return access.reg.file == isa::RegisterFile::Index ? access.dims & outcome.dimMask : isa::kAllDims;
}

}  // namespace

bool isIrfOperation(const isa::Form& form) {
  return hasDimMask(form) || form.operation == isa::Operation::MoveDim ||
         form.operation == isa::Operation::PermuteIndex;
}

std::string_view nameOf(Distance distance) {
  return std::array<std::string_view, 3>{"early", "on_time", "later"}[static_cast<size_t>(distance)];
}

std::span<const CoverageBin> coverageBins() {
  static const std::vector<CoverageBin> kBins = listBins();
  return kBins;
}

bool CoverageObserver::begin(const isa::Kernel& kernel, const sim::Task& /*task*/) {
  kernel_ = &kernel;
  unread_.clear();
  accesses_.assign(kernel.bundles.size(), {});
  for (size_t bundle = 0; bundle < kernel.bundles.size(); ++bundle) {
    for (size_t slot = 0; slot < isa::kSlots.size(); ++slot) {
      if (const auto& instruction = kernel.bundles[bundle].slots[slot])
        accesses_[bundle][slot] = isa::accessesOf(*instruction);
    }
  }
  return true;
}

void CoverageObserver::cycle(const sim::Cycle& cycle) {
  if (!cycle.onScalarPipe) return;
  const sim::Execution& execution = *cycle.onScalarPipe;
  const auto& accesses = accesses_[execution.bundle];
  for (size_t slot = 0; slot < isa::kSlots.size(); ++slot) {
    for (const isa::Access& read : accesses[slot].reads) {
      if (execution.slots[slot].enabled || read.role == isa::Role::Guard)
        countReads(read, lanesOf(read, execution.slots[slot]), execution.sequence);
    }
  }
  for (size_t slot = 0; slot < isa::kSlots.size(); ++slot) {
    for (const isa::Access& write : accesses[slot].writes) {
      if (execution.slots[slot].enabled) overwrite(write.reg, lanesOf(write, execution.slots[slot]));
    }
  }
  for (size_t slot = 0; slot < isa::kSlots.size(); ++slot) {
    const auto& instruction = kernel_->bundles[execution.bundle].slots[slot];
    if (!instruction || !isIrfOperation(*instruction->form) || accesses[slot].writes.empty()) continue;
    const isa::Access& write = accesses[slot].writes.front();
    const unsigned lanes = lanesOf(write, execution.slots[slot]);
    // An empty mask must leave every lane alone, so a read of any shows that.
    if (write.role == isa::Role::Result)
      unread_[write.reg].push_back({firstBinOf(*instruction, execution.slots[slot]), execution.sequence, write,
                                    lanes == 0 ? isa::kAllDims : lanes});
  }
}

void CoverageObserver::countReads(const isa::Access& read, unsigned lanes, uint64_t sequence) {
  std::erase_if(unread_[read.reg], [&](const Unread& unread) {
    if ((unread.lanes & lanes) == 0) return false;
    const auto slack = static_cast<int64_t>(sequence - unread.sequence - isa::distance(unread.write, read));
    ++hits_[unread.firstBin + 1 + std::clamp<int64_t>(slack, -1, 1)];
    return true;
  });
}

void CoverageObserver::overwrite(isa::Register reg, unsigned lanes) {
  std::vector<Unread>& writes = unread_[reg];
  for (Unread& unread : writes) unread.lanes &= ~lanes;
  std::erase_if(writes, [](const Unread& unread) { return unread.lanes == 0; });
}

}  // namespace opentpc::rtl

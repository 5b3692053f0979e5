#include "probe_reader.h"

#include <algorithm>

#include "opentpc/isa/cross_lane.h"

namespace opentpc::rtl {
namespace {

using isa::RegisterFile;

isa::Register registerOf(probe::Tag tag) {
  const isa::Register reg{static_cast<RegisterFile>(static_cast<uint8_t>(tag.kind) - 1), tag.number};
  // The RTL keeps these two at the ends of its vector files.
  if (reg.file == RegisterFile::Vector && reg.number == registerCount(reg.file)) return isa::kZeroPoint;
  if (reg.file == RegisterFile::VectorPredicate && reg.number == registerCount(reg.file)) return isa::kVectorCarry;
  return reg;
}

sim::RegisterWrite& addWrite(probe::Tag tag, sim::Execution& execution) {
  return execution.writes.emplace_back(
      sim::RegisterWrite{static_cast<isa::Slot>(tag.slot), registerOf(tag), tag.latency});
}

template <size_t kWords>
void addLocalAccesses(const std::array<probe::LocalAccess<kWords>, 2>& accesses, sim::Space space,
                      sim::Execution& execution) {
  for (const bool isStore : {false, true}) {
    const probe::LocalAccess<kWords>& shown = accesses[isStore ? 1 : 0];
    if (shown.happens == 0) continue;
    sim::MemoryAccess& access = execution.accesses.emplace_back(
        sim::MemoryAccess{isStore ? isa::Slot::Store : isa::Slot::Load, space, isStore,
                          space == sim::Space::VectorLocal, shown.address, sizeof shown.value});
    std::ranges::copy(shown.value, access.data.begin());
  }
}

}  // namespace

void readScalarPipe(const probe::ScalarPipe& pipe, const isa::Bundle& bundle, sim::Execution& execution) {
  for (size_t slot = 0; slot < isa::kSlots.size(); ++slot) {
    if (bundle.slots[slot]) execution.slots[slot] = {((pipe.enabledSlots >> slot) & 1U) != 0, pipe.dimMasks[slot]};
  }
  for (const probe::ScalarWrite& shown : pipe.writes) {
    if (shown.tag.kind == probe::Kind::None || shown.writtenWords == 0) continue;
    sim::RegisterWrite& write = addWrite(shown.tag, execution);
    for (size_t word = 0; word < shown.value.size(); ++word) {
      write.value[word] = shown.value[word];
      write.written[word] = ((shown.writtenWords >> word) & 1U) != 0 ? ~0U : 0;
    }
  }
  addLocalAccesses(pipe.localAccesses, sim::Space::ScalarLocal, execution);
}

void readVectorPipe(const probe::VectorPipe& pipe, sim::Execution& execution) {
  for (const probe::VectorWrite& shown : pipe.writes) {
    if (shown.tag.kind == probe::Kind::None) continue;
    sim::RegisterWrite& write = addWrite(shown.tag, execution);
    write.written = isa::cross_lane::expandPredicate(shown.writtenBytes.data());
    write.value = shown.tag.kind == probe::Kind::VectorPredicate ? isa::cross_lane::expandPredicate(shown.value.data())
                                                                 : shown.value;
  }
  addLocalAccesses(pipe.localAccesses, sim::Space::VectorLocal, execution);
}

}  // namespace opentpc::rtl

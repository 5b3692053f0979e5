// Most accesses to global memory are in range and move their bytes as they are. These handlers do those in a few host
// instructions, and leave all others to the op's own handler.
#include "fast/shortcuts.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fast/shortcuts.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>

#include "ops/addressing.h"
#include "ops/handlers.h"
#include "ops/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {
namespace {

using isa::Operation;
using isa::Option;

HWY_INLINE const Grid& gridOf(const Machine& machine, const Op& op) {
  return machine.grids[op.sources[0] - constant(0)];
}

// False if the op's coordinates are not all below the limits.
HWY_INLINE bool locate(const Machine& machine, const Op& op, const Grid::Lanes Grid::* limits, uint64_t& address) {
  const Grid& grid = gridOf(machine, op);
  auto offsets = Zero(kHostIndex);
  for (size_t i = 0; i < kIndices.stride; i += Lanes(kHostIndex)) {
    const auto coordinates = Load(kHostIndex, &machine.registers[op.sources[1] + i]);
    if (HWY_UNLIKELY(!AllTrue(kHostIndex, Lt(coordinates, Load(kHostIndex, &(grid.*limits)[i]))))) return false;
    offsets = Add(offsets, Mul(coordinates, Load(kHostIndex, &grid.strides[i])));
  }
  address = grid.base + uint64_t{GetLane(SumOfLanes(kHostIndex, offsets))} * grid.elementBytes;
  return true;
}

void generateAddress(Machine& machine, const Op& op) {
  AddressRegister result{.elementBytes = gridOf(machine, op).elementBytes};
  if (HWY_LIKELY(locate(machine, op, &Grid::elementLimits, result.address))) {
    result.store(machine, op.results[0]);
  } else {
    op.run(machine, op);
  }
}

void loadBroadcast(Machine& machine, const Op& op) {
  const AddressRegister source = AddressRegister::load(machine, op.sources[0]);
  uint32_t word = 0;
  if (HWY_LIKELY(source.elementBytes == sizeof word && machine.global.contains(source.address, sizeof word))) {
    std::memcpy(&word, machine.global[source.address], sizeof word);
    fillVector(&machine.registers[op.results[0]], word);
  } else {
    op.run(machine, op);
  }
}

template <bool kStores>
void moveRow(Machine& machine, const Op& op) {
  uint64_t address = 0;
  if (HWY_UNLIKELY(!locate(machine, op, &Grid::vectorLimits, address) ||
                   !machine.global.contains(address, isa::kVectorBytes))) {
    op.run(machine, op);
  } else if constexpr (kStores) {
    copyVector(machine.global[address], &machine.registers[op.sources[2]]);
  } else {
    copyVector(&machine.registers[op.results[0]], machine.global[address]);
  }
}

Handler findShortcut(const Op& op) {
  const isa::Instruction& instruction = *op.instruction;
  constexpr std::array kSpecial = {Option::Partial, Option::Pack,      Option::Rmw,
                                   Option::Direct,  Option::Increment, Option::OverrideType};
  if (op.masksBytes || instruction.form->part != isa::Part::Whole ||
      std::ranges::any_of(kSpecial, [&](Option option) { return instruction.has(option); }))
    return op.run;
  const bool namesTensor = op.sources[0] >= constant(0) && op.sources[0] < constant(isa::kMaxTensors);
  const auto isVectorAt = [&](size_t operand) { return instruction.operands[operand].kind == isa::kind::kV; };
  switch (instruction.operation()) {
    case Operation::GenerateAddress:
      return namesTensor ? generateAddress : op.run;
    case Operation::LoadGlobal:
      return isVectorAt(0) ? loadBroadcast : op.run;
    case Operation::LoadTensor:
      return namesTensor && isVectorAt(0) ? moveRow<false> : op.run;
    case Operation::StoreTensor:
      return namesTensor && isVectorAt(2) ? moveRow<true> : op.run;
    default:
      return op.run;
  }
}

}  // namespace
}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opentpc::sim {
namespace {

void runIfEnabled(Machine& machine, const Op& op) {
  if (op.isEnabled(machine)) op.run(machine, op);
}

}  // namespace

Handler chooseEntry(const Op& op) {
  const bool isPredicated = op.guard != placeOf(isa::kAlways) || op.polarity;
  return isPredicated ? runIfEnabled : OPENTPC_FOR_HOST_SIMD(findShortcut)(op);
}

}  // namespace opentpc::sim
#endif

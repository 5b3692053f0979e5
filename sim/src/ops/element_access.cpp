// GEN_ADDR, and the loads and stores of one element of global memory.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/element_access.cpp"
#include <hwy/foreach_target.h>

#include "opentpc/isa/lanes.h"
#include "ops/addressing.h"
#include "ops/handlers.h"
#include "ops/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {
namespace {

using isa::Operation;
using isa::Option;

// An address that is out of range says so itself, with its tensor's number, so that it can be spilled like any other.
constexpr uint64_t kOutOfRange = uint64_t{1} << 63U;

struct Element {
  uint64_t address;
  uint32_t bytes;

  bool isOutOfRange() const {
    return (address >> (GlobalMemory::kWindowBits + 4)) == (kOutOfRange >> (GlobalMemory::kWindowBits + 4));
  }
  uint32_t tensor() const { return (address >> GlobalMemory::kWindowBits) % isa::kMaxTensors; }
};

HWY_INLINE void setAddress(Machine& machine, Place place, uint64_t address) {
  std::memcpy(&machine.registers[place], &address, sizeof address);
}

template <bool kOverridesType>
void generateAddress(Machine& machine, const Op& op) {
  const uint32_t tensor = op.scalar(machine, 0);
  const Descriptor descriptor = descriptorOf(machine, op, tensor);
  const uint32_t* coordinates = &machine.registers[op.sources[1]];
  const uint32_t bytes =
      sizeOf(kOverridesType ? static_cast<MemoryType>(op.instruction->option(Option::AddressType)) : descriptor.type());
  const bool isInRange = descriptor.outOfRangeDims(coordinates) == 0;
  setAddress(machine, op.results[0],
             isInRange ? descriptor.addressOf(coordinates, bytes)
                       : kOutOfRange | uint64_t{tensor} << GlobalMemory::kWindowBits);
  machine.registers[op.results[0] + 2] = bytes;
}

// Also advances the address register, if the op has an increment. No element is wider than a word here.
HWY_INLINE Element takeElement(Machine& machine, const Op& op) {
  Element element{.bytes = std::min<uint32_t>(machine.registers[op.sources[0] + 2], sizeof(uint32_t))};
  std::memcpy(&element.address, &machine.registers[op.sources[0]], sizeof element.address);
  if (HWY_UNLIKELY(op.advances())) setAddress(machine, op.results[Op::kAdvanced], element.address + op.increment());
  return element;
}

HWY_NOINLINE uint64_t loadAnyWidth(Machine& machine, const Op& op, Element element) {
  uint64_t value = 0;
  if (element.isOutOfRange()) {
    value =
        descriptorOf(machine, op, element.tensor()).pad() * 0x1'0000'0001U & (~uint64_t{0} >> (64 - 8 * element.bytes));
  } else {
    std::memcpy(&value, machine.globalBytes(element.address, element.bytes), element.bytes);
  }
  return value;
}

HWY_INLINE uint32_t load(Machine& machine, const Op& op, Element element) {
  uint32_t word = 0;
  if (HWY_UNLIKELY(element.bytes != sizeof word || element.isOutOfRange())) return loadAnyWidth(machine, op, element);
  std::memcpy(&word, machine.globalBytes(element.address, sizeof word), sizeof word);
  return word;
}

// With `bv64`, two words; without, the one element twice.
HWY_INLINE std::array<uint32_t, 2> loadPair(Machine& machine, const Op& op) {
  const Element element = takeElement(machine, op);
  if (HWY_UNLIKELY(op.instruction->has(Option::Bv64))) {
    return std::bit_cast<std::array<uint32_t, 2>>(loadAnyWidth(machine, op, {element.address, sizeof(uint64_t)}));
  }
  const uint32_t word = load(machine, op, element);
  return {word, word};
}

void loadScalar(Machine& machine, const Op& op) {
  const std::array<uint32_t, 2> words = loadPair(machine, op);
  for (size_t i = 0; i < words.size(); ++i) machine.registers[op.results[i]] = words[i];
}

// The lanes of the dimmask take the two words in turn.
void loadIndex(Machine& machine, const Op& op) {
  const std::array<uint32_t, 2> words = loadPair(machine, op);
  const uint32_t dimMask = machine.registers[op.dimMask];
  Index loaded{};
  for (unsigned dim = 0; dim < isa::kDims; ++dim)
    loaded[dim] = static_cast<int32_t>(words[std::popcount(dimMask & ((1U << dim) - 1)) % 2]);
  writeIndex(machine, op.results[0],
             isa::irf::masked<isa::lane::copy<int32_t>>(dimMask, readIndex(machine, op.results[0]), loaded));
}

void loadScalarPredicate(Machine& machine, const Op& op) {
  machine.registers[op.results[0]] = load(machine, op, takeElement(machine, op)) & 1U;
}

void loadVectorPredicate(Machine& machine, const Op& op) {
  broadcastToResult(machine, op, 0 - (load(machine, op, takeElement(machine, op)) & 1U));
}

template <bool kPartial>
void loadBroadcast(Machine& machine, const Op& op) {
  const Element element = takeElement(machine, op);
  const uint32_t word = repeated(load(machine, op, element), 8 * element.bytes);
  if constexpr (kPartial) {
    broadcastToResult(machine, op, word,
                      ByteRange::partial(op.scalar(machine, 1), element.bytes, isa::kVectorBytes).mask().data());
  } else {
    broadcastToResult(machine, op, word);
  }
}

void store(Machine& machine, const Op& op) {
  const uint32_t word = op.scalar(machine, 1);
  const Element element = takeElement(machine, op);
  if (!element.isOutOfRange()) std::memcpy(machine.globalBytes(element.address, element.bytes), &word, element.bytes);
}

Handler findLoad(const isa::Instruction& instruction) {
  switch (instruction.operands[0].kind) {
    case isa::kind::kS:
      return loadScalar;
    case isa::kind::kSP:
      return loadScalarPredicate;
    case isa::kind::kVP:
      return loadVectorPredicate;
    case isa::kind::kV:
      return instruction.has(Option::Partial) ? loadBroadcast<true> : loadBroadcast<false>;
    default:
      return loadIndex;
  }
}

Handler findHandler(const isa::Instruction& instruction) {
  switch (instruction.operation()) {
    case Operation::GenerateAddress:
      return instruction.has(Option::OverrideType) ? generateAddress<true> : generateAddress<false>;
    case Operation::LoadGlobal:
      return findLoad(instruction);
    case Operation::StoreGlobal:
      return store;
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opentpc::sim {

HWY_EXPORT(findHandler);

Handler findElementAccessHandler(const isa::Instruction& instruction) {
  return HWY_DYNAMIC_DISPATCH(findHandler)(instruction);
}

}  // namespace opentpc::sim
#endif

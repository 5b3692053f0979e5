// Comparisons, selects and extremes of any type.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/any_order.cpp"
#include <hwy/foreach_target.h>

#include "ops/elements-inl.h"
#include "ops/handlers.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {
namespace {

using isa::NumberFormat;
using isa::Operation;
using isa::Option;

struct Test {
  NumberFormat format;
  isa::Condition condition;
  bool masks;

  template <size_t kLanes>
  explicit Test(const Elements<kLanes>& op)
      : format(op.format()), condition(op.instruction().form->condition), masks(op.has(Option::MaskEqualsZero)) {}

  bool operator()(uint32_t a, uint32_t b) const {
    return masks ? isa::lane::haveNoCommonBit(a, b) : isa::lane::holds(condition, format.valueOf(a), format.valueOf(b));
  }
};

template <size_t kLanes>
void compare(Elements<kLanes>& op) {
  const Test holds(op);
  const auto a = op.source(holds.format.bits);
  op.map(
      op.result(holds.format.bits), [=](uint32_t x, uint32_t y) { return holds(x, y) ? Elements<kLanes>::kTrue : 0; },
      a, op.source(holds.format.bits));
  op.finish();
}

// The second result of a plain select goes nowhere.
void select(VectorElements& op) {
  const Test holds(op);
  const unsigned bits = holds.format.bits;
  const auto a = op.source(bits);
  const auto b = op.source(bits);
  const auto c = op.source(bits);
  const auto first = op.result(bits);
  op.map(
      std::pair{first, op.result(bits)},
      [=](uint32_t x, uint32_t y, uint32_t ifTrue, uint32_t ifFalse) {
        return holds(x, y) ? Both{ifTrue, x} : Both{ifFalse, y};
      },
      a, b, c, op.source(bits));
  op.finish();
}

// A float holds every element that is narrower than a word.
template <size_t kLanes>
void extreme(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const bool takesLarger = op.instruction().operation() == Operation::Max;
  const auto a = op.source(format.bits);
  op.map(
      op.result(format.bits),
      [=](uint32_t x, uint32_t y) {
        const auto first = static_cast<float>(format.valueOf(x));
        const auto second = static_cast<float>(format.valueOf(y));
        return format.encode(takesLarger ? isa::lane::max(first, second) : isa::lane::min(first, second));
      },
      a, op.source(format.bits));
  op.finish();
}

template <size_t kLanes>
void magnitude(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const bool saturates = !op.has(Option::NoSaturate);
  op.map(
      op.result(format.bits),
      [=](uint32_t a) {
        return format.isFloat() ? a & ~format.signBit() : format.fit(std::abs(format.integerOf(a)), saturates);
      },
      op.source(format.bits));
  op.finish();
}

Handler findHandler(const isa::Instruction& instruction) {
  switch (instruction.operation()) {
    case Operation::Compare:
      return OPENTPC_IN_UNIT_OF(instruction, compare);
    case Operation::Select:
    case Operation::SelectPair:
      return kOnVectors<select>;
    case Operation::Max:
    case Operation::Min:
      return OPENTPC_IN_UNIT_OF(instruction, extreme);
    case Operation::Abs:
      return OPENTPC_IN_UNIT_OF(instruction, magnitude);
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opentpc::sim {

Handler findOrderHandler(const isa::Instruction& instruction) {
  return OPENTPC_FOR_HOST_SIMD(findHandler)(instruction);
}

}  // namespace opentpc::sim
#endif

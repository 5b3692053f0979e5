// Sums, products and conversions in any format and rounding mode.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/any_float.cpp"
#include <hwy/foreach_target.h>

#include "ops/elements-inl.h"
#include "ops/handlers.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {
namespace {

using isa::NumberFormat;
using isa::Operation;
using isa::Option;

namespace binary64 = isa::binary64;

// With `x2` an f32 operation runs twice, each time on sources of its own.
template <size_t kLanes>
unsigned passesOf(const Elements<kLanes>& op) {
  return op.has(Option::X2) ? 2 : 1;
}

template <size_t kLanes>
void add(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const isa::Rounding mode = op.rounding();
  const uint32_t flip = op.instruction().operation() == Operation::Sub ? format.signBit() : 0;
  const auto sum = [=](uint32_t a, uint32_t b, uint32_t word) {
    return format.encodeFloat(binary64::stickySum(format.floatOf(a), format.floatOf(b ^ flip), mode), {mode, word});
  };
  for (unsigned pass = 0; pass < passesOf(op); ++pass) {
    const auto a = op.source(format.bits);
    op.map(op.result(format.bits), sum, a, op.source(format.bits), op.random());
  }
  op.finish();
}

template <size_t kLanes>
void multiply(Elements<kLanes>& op) {
  const NumberFormat narrow = op.format();
  const NumberFormat wide = op.has(Option::AccumulateF32) ? op.formatOf(isa::Type::F32) : narrow;
  const unsigned registers = op.widening(wide.bits, narrow.bits);
  const isa::Rounding mode = op.rounding();
  const bool adds = op.instruction().operation() != Operation::Mul;
  const uint32_t flip = op.has(Option::Negate) ? narrow.signBit() : 0;
  const auto fused = [=](uint32_t addend, uint32_t a, uint32_t b, uint32_t word) {
    const double product = narrow.floatOf(a ^ flip) * narrow.floatOf(b);
    return wide.encodeFloat(adds ? binary64::stickySum(product, wide.floatOf(addend), mode) : product, {mode, word});
  };
  for (unsigned pass = 0; pass < passesOf(op); ++pass) {
    const auto addend = op.sourceIf(adds, wide.bits, registers);
    const auto a = op.source(narrow.bits);
    op.map(op.result(wide.bits, registers), fused, addend, a, op.source(narrow.bits), op.random());
  }
  op.finish(narrow.bits, wide.bits);
}

template <size_t kLanes>
void nearbyInt(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const NumberFormat integer = op.formatOf(static_cast<isa::Type>(op.instruction().option(Option::TargetType)));
  const isa::Rounding mode = op.rounding();
  const auto first = op.result(format.bits);
  op.map(
      std::pair{first, op.result(format.bits)},
      [=](uint32_t a, uint32_t word) {
        const double whole = binary64::whole(format.floatOf(a), {mode, word});
        return Both{format.encodeFloat(whole), integer.encode(whole)};
      },
      op.source(format.bits), op.random());
  op.finish();
}

template <size_t kLanes>
NumberFormat targetOf(const Elements<kLanes>& op) {
  if (op.instruction().operation() == Operation::Convert)
    return op.formatOf(static_cast<isa::Type>(op.instruction().option(Option::TargetType)));
  const NumberFormat from = op.format();
  return {from.bits == 32 && !op.has(Option::To16) ? 8 : from.bits / 2, 0, from.isSigned};
}

// CONVERT, and the CONVERT_INT family, which first scales by a power of two.
template <size_t kLanes>
void convert(Elements<kLanes>& op) {
  const NumberFormat from = op.format();
  const NumberFormat to = targetOf(op);
  const isa::Rounding mode = op.rounding();
  const bool scales = op.instruction().operation() == Operation::ConvertInteger;
  const bool clips = op.has(Option::ClipInfinity);
  const auto converted = [=](uint32_t a, uint32_t scale, uint32_t word) {
    return to.encode(from.valueOf(a) * binary64::powerOfTwo(isa::lane::shiftCount(scale)), {mode, word}, clips);
  };

  const auto a = op.source(from.bits, op.instruction().operands[1].group().count);
  const bool isOneLane = Elements<kLanes>::kIsVector && op.has(Option::SingleLane) && to.bits != from.bits;
  auto scale = op.sourceIf(scales, isOneLane ? from.bits : std::max(to.bits, 8U));
  if (to.bits < 8) scale.partsPerElement = 2;
  const auto result = op.result(to.bits, op.instruction().operands[0].group().count);
  if (!isOneLane) {
    op.map(result, converted, a, scale, op.random());
    op.finish(from.bits, to.bits);
  } else {
    op.mapOneLane(result, op.instruction().option(Option::Lane), converted, a, scale, op.random());
    op.finish();
  }
}

// The sources are the low and the high word.
void convertLong(Machine& machine, const Op& op) {
  const auto value = static_cast<int64_t>(op.scalar(machine, 0) | uint64_t{op.scalar(machine, 1)} << 32U);
  machine.registers[op.results[0]] = std::bit_cast<uint32_t>(static_cast<float>(value));
}

Handler findHandler(const isa::Instruction& instruction) {
  const bool isFloat = isa::isFloat(instruction.sourceType());
  switch (instruction.operation()) {
    case Operation::Add:
    case Operation::Sub:
      return isFloat ? OPENTPC_IN_UNIT_OF(instruction, add) : nullptr;
    case Operation::Mul:
    case Operation::Mac:
    case Operation::Madd:
      return isFloat ? OPENTPC_IN_UNIT_OF(instruction, multiply) : nullptr;
    case Operation::NearbyInt:
      return OPENTPC_IN_UNIT_OF(instruction, nearbyInt);
    case Operation::Convert:
    case Operation::ConvertInteger:
      return instruction.type == isa::Type::I64 ? convertLong : OPENTPC_IN_UNIT_OF(instruction, convert);
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opentpc::sim {

Handler findFloatHandler(const isa::Instruction& instruction) {
  return OPENTPC_FOR_HOST_SIMD(findHandler)(instruction);
}

}  // namespace opentpc::sim
#endif

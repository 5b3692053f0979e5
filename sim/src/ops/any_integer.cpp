// Arithmetic on integers of any width.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/any_integer.cpp"
#include <hwy/foreach_target.h>

#include <boost/config.hpp>

#include "ops/elements-inl.h"
#include "ops/handlers.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {
namespace {

using isa::NumberFormat;
using isa::Operation;
using isa::Option;

template <size_t kLanes>
void add(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const int64_t sign = op.instruction().operation() == Operation::Sub ? -1 : 1;
  const bool saturates = op.has(Option::Saturate);
  const auto a = op.source(format.bits);
  const auto b = op.source(format.bits);
  const auto sum = op.result(format.bits);
  op.map(
      std::pair{sum, op.result(format.bits)},
      [=](uint32_t x, uint32_t y, uint32_t carry) {
        const int64_t unsignedSum = x + sign * (y + (carry & 1U));
        return Both{format.fit(format.integerOf(x) + sign * (format.integerOf(y) + (carry & 1U)), saturates),
                    unsignedSum < 0 || unsignedSum > format.mask() ? Elements<kLanes>::kTrue : 0};
      },
      a, b, op.source(format.bits));
  op.finish();
}

// MUL, MAC and MADD: addend + a * b + c * d + (a + c) * zero point, of which each has some terms.
template <size_t kLanes>
void multiply(Elements<kLanes>& op) {
  const NumberFormat narrow = op.format();
  const NumberFormat wide{op.has(Option::AccumulateI16) ? 16U : 32U, 0,
                          narrow.isSigned || op.has(Option::AccumulateI32)};
  const unsigned registers = op.widening(wide.bits, narrow.bits);
  const int64_t sign = op.has(Option::Negate) ? -1 : 1;
  const int64_t zeroPointSign = op.has(Option::NegateZeroPoint) ? -1 : 1;
  const bool saturates = op.has(Option::Saturate);

  const auto addend = op.sourceIf(op.instruction().operation() != Operation::Mul, wide.bits, registers);
  const auto a = op.source(narrow.bits);
  const auto b = op.source(narrow.bits);
  const auto c = op.sourceIf(op.has(Option::X2), narrow.bits);
  const auto d = op.sourceIf(op.has(Option::X2), narrow.bits);
  op.map(
      op.result(wide.bits, registers),
      [=](uint32_t sum, uint32_t x, uint32_t y, uint32_t u, uint32_t v, uint32_t zeroPoint) {
        const int64_t offset = zeroPointSign * narrow.integerOf(zeroPoint);
        const int64_t products =
            narrow.integerOf(x) * (narrow.integerOf(y) + offset) + narrow.integerOf(u) * (narrow.integerOf(v) + offset);
        return wide.fit(wide.integerOf(sum) + sign * products, saturates);
      },
      addend, a, b, c, d, op.sourceIf(op.has(Option::ZeroPoint), narrow.bits));
  op.finish(narrow.bits, wide.bits);
}

// Each of the two scalings rounds. A positive exponent counts as 0.
void multiplyScaleAdd(VectorElements& op) {
  const NumberFormat format = op.format();
  const bool scalesAddend = op.has(Option::NormalizeAddend);
  const int64_t half = op.has(Option::RoundHalfUp) ? 1 : 0;
  const auto scaled = [=](int64_t value, uint32_t exponent) {
    const int32_t dropped = std::clamp(-isa::lane::shiftCount(exponent), 0, 40);
    return (value + ((half << dropped) >> 1)) >> dropped;
  };
  const auto addend = op.source(format.bits);
  const auto a = op.source(format.bits);
  const auto b = op.source(format.bits);
  const auto inner = op.source(format.bits);
  op.map(
      op.result(format.bits),
      [=](uint32_t sum, uint32_t x, uint32_t y, uint32_t first, uint32_t second) {
        const int64_t product = format.integerOf(x) * format.integerOf(y);
        const int64_t total =
            scaled(product, scalesAddend ? 0 : first) + scaled(format.integerOf(sum), scalesAddend ? first : 0);
        return format.fit(scaled(total, second), true);
      },
      addend, a, b, inner, op.source(format.bits));
  op.finish();
}

template <size_t kLanes>
void shiftArithmetically(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const bool rounds = op.has(Option::RoundHalfUp);
  const auto a = op.source(format.bits);
  op.map(
      op.result(format.bits),
      [=](uint32_t x, uint32_t count) {
        const auto value = static_cast<int32_t>(format.integerOf(x));
        const auto by = static_cast<int32_t>(count);
        return format.fit(rounds ? isa::lane::ash<int32_t, true>(value, by) : isa::lane::ash<int32_t, false>(value, by),
                          true);
      },
      a, op.source(format.bits));
  op.finish();
}

void divide(Machine& machine, const Op& op) {
  const uint32_t mask = NumberFormat::of(op.instruction->sourceType()).mask();
  const uint32_t a = op.scalar(machine, 0) & mask;
  const uint32_t b = op.scalar(machine, 1) & mask;
  if (b == 0)
    machine.warn(*op.instruction,
                 "this divides by zero, which raises an interrupt on the chip; here the quotient is all ones");
  const uint32_t quotient = b == 0 ? mask : a / b;
  const uint32_t remainder = b == 0 ? a : a % b;
  machine.registers[op.results[0]] = op.instruction->has(Option::Remainder) ? remainder : quotient;
  machine.registers[op.results[1]] = remainder;
}

// Only the SPU has this, and its products do not fit the vector form's 64 bits.
void multiplyAddWords(Machine& machine, const Op& op) {
  const NumberFormat format = NumberFormat::of(op.instruction->sourceType());
  const NumberFormat sum{32, 0, format.isSigned || op.instruction->has(Option::AccumulateI32)};
  const auto operand = [&](size_t source) { return format.integerOf(op.scalar(machine, source)); };
  const boost::int128_type product = boost::int128_type{operand(1)} * operand(2);
  const boost::int128_type exact =
      sum.integerOf(op.scalar(machine, 0)) + (op.instruction->has(Option::Negate) ? -product : product);
  machine.registers[op.results[0]] = static_cast<uint32_t>(
      op.instruction->has(Option::Saturate) ? std::clamp<boost::int128_type>(exact, sum.lowest(), sum.highest())
                                            : exact);
}

// Words have handlers of their own for all that they share with narrower integers.
Handler findHandler(const isa::Instruction& instruction) {
  const bool isWord = isa::bitsOf(instruction.sourceType()) == 32;
  if (instruction.operation() == Operation::Divide) return divide;
  if (isWord) return instruction.operation() == Operation::Mac ? multiplyAddWords : nullptr;
  switch (instruction.operation()) {
    case Operation::Add:
    case Operation::Sub:
      return OPENTPC_IN_UNIT_OF(instruction, add);
    case Operation::Mul:
    case Operation::Mac:
    case Operation::Madd:
      return OPENTPC_IN_UNIT_OF(instruction, multiply);
    case Operation::Msac:
      return kOnVectors<multiplyScaleAdd>;
    case Operation::Ash:
      return OPENTPC_IN_UNIT_OF(instruction, shiftArithmetically);
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opentpc::sim {

Handler findIntegerHandler(const isa::Instruction& instruction) {
  return OPENTPC_FOR_HOST_SIMD(findHandler)(instruction);
}

}  // namespace opentpc::sim
#endif

// The fields and classes of floats, from which the vendor's math library is built.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/float_fields.cpp"
#include <hwy/foreach_target.h>

#include "core/float_classes.h"
#include "ops/elements-inl.h"
#include "ops/handlers.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {
namespace {

using isa::NumberFormat;
using isa::Operation;
using isa::Option;

template <size_t kLanes>
void extractExponent(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const uint32_t bias = op.has(Option::Biased) ? 0 : format.bias;
  op.map(op.result(format.bits), [=](uint32_t a) { return format.exponentField(a) - bias; }, op.source(format.bits));
  op.finish();
}

void formFloat(VectorElements& op) {
  const NumberFormat format = op.format();
  const bool isNumber = op.has(Option::ExponentIsNumber);
  const uint32_t bias = op.has(Option::AddBias) ? format.bias : 0;
  const unsigned signShift = op.has(Option::SignFromLsb) ? format.bits - 1 : 0;
  const uint32_t keptSign = op.has(Option::ForcePlus) ? 0 : format.signBit();
  const uint32_t forcedSign = op.has(Option::ForceMinus) ? format.signBit() : 0;
  const auto a = op.source(format.bits);
  const auto b = op.source(format.bits);
  op.map(
      op.result(format.bits),
      [=](uint32_t exponent, uint32_t sign, uint32_t mantissa) {
        const uint32_t field = (isNumber ? exponent : format.exponentField(exponent)) + bias;
        return ((sign << signShift) & keptSign) | forcedSign | ((field << format.mantissaBits) & format.infinity()) |
               (mantissa & format.mantissaMask());
      },
      a, b, op.source(format.bits));
  op.finish();
}

template <size_t kLanes>
void classify(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const bool hasLimits = op.has(Option::Limit);
  const auto a = op.source(format.bits);
  const auto high = op.sourceIf(hasLimits, format.bits);
  op.map(
      op.result(format.bits),
      [=](uint32_t x, uint32_t huge, uint32_t tiny) {
        const double magnitude = std::abs(format.floatOf(x));
        if (hasLimits && magnitude >= format.floatOf(huge))
          return classOf(format, (x & format.signBit()) | format.infinity());
        const bool isTiny =
            hasLimits && !std::isnan(magnitude) && format.exponentField(x) <= format.exponentField(tiny);
        return classOf(format, isTiny ? x & format.signBit() : x);
      },
      a, high, op.sourceIf(hasLimits, format.bits));
  op.finish();
}

template <size_t kLanes>
void specialValue(Elements<kLanes>& op) {
  const NumberFormat format = op.format();
  const SpecialValues& values =
      SpecialValues::of(static_cast<isa::SpecialFunction>(op.instruction().option(Option::Function)));
  const auto a = op.source(format.bits);
  const auto result = op.result(format.bits);
  op.map(
      std::pair{result, op.result(format.bits)},
      [&](uint32_t first, uint32_t second) {
        const std::optional<float> value = values.find(format, first, second);
        return value ? Both{format.encodeFloat(*value), ~0U} : Both{0, 0};
      },
      a, op.source(format.bits));
  op.maskByLastResult();
  op.finish();
}

// An interval is a run of mantissas, or below 1 for some variants an equal share of [0, 1).
void lookupEntry(VectorElements& op) {
  using enum isa::LookupVariant;
  const NumberFormat format = op.format();
  const auto variant = static_cast<isa::LookupVariant>(op.instruction().option(Option::Function));
  const uint32_t shift = std::min(op.instruction().operands[2].value, format.mantissaBits);
  const uint32_t indexBits = format.mantissaBits - shift;
  const auto index = op.result(format.bits);
  op.map(
      std::pair{index, op.result(format.bits)},
      [=](uint32_t x) {
        const int32_t exponent = static_cast<int32_t>(format.exponentField(x)) - format.bias;
        if ((variant == SinCos || variant == Tanh) && exponent < 0) {
          const double share = std::floor(std::abs(format.floatOf(x)) * isa::binary64::powerOfTwo(indexBits));
          return Both{static_cast<uint32_t>(share), format.encodeFloat(share / isa::binary64::powerOfTwo(indexBits))};
        }
        uint32_t octave = variant == Plain ? 0 : exponent + 1;
        if (variant == Sqrt) octave = exponent & 1;
        return Both{(octave << indexBits) + ((x & format.mantissaMask()) >> shift), x >> shift << shift};
      },
      op.source(format.bits));
  op.finish();
}

// What the switches that are left out here do is not public.
Handler findHandler(const isa::Instruction& instruction) {
  switch (instruction.operation()) {
    case Operation::ExtractExponent:
      return instruction.has(Option::PreLog) ? nullptr : OPENTPC_IN_UNIT_OF(instruction, extractExponent);
    case Operation::FormFloat:
      return instruction.has(Option::Function) ? nullptr : kOnVectors<formFloat>;
    case Operation::Classify:
      return OPENTPC_IN_UNIT_OF(instruction, classify);
    case Operation::SpecialValue:
      return OPENTPC_IN_UNIT_OF(instruction, specialValue);
    case Operation::LookupEntry: {
      const bool isLog =
          static_cast<isa::LookupVariant>(instruction.option(Option::Function)) == isa::LookupVariant::Log;
      return isLog || instruction.has(Option::Optimized) || instruction.has(Option::Exp0) ? nullptr
                                                                                          : kOnVectors<lookupEntry>;
    }
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opentpc::sim {

Handler findFloatFieldHandler(const isa::Instruction& instruction) {
  return OPENTPC_FOR_HOST_SIMD(findHandler)(instruction);
}

}  // namespace opentpc::sim
#endif

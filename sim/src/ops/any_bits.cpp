// Operations on the bits of elements of any width.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ops/any_bits.cpp"
#include <hwy/foreach_target.h>
#include <llvm/Support/MathExtras.h>

#include "ops/elements-inl.h"
#include "ops/handlers.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {
namespace {

using isa::Operation;
using isa::Option;

template <size_t kLanes, typename Function>
HWY_INLINE void mapTwo(Elements<kLanes>& op, const Function& function) {
  const unsigned bits = op.format().bits;
  const auto a = op.source(bits);
  op.map(op.result(bits), function, a, op.source(bits));
  op.finish();
}

template <size_t kLanes, typename Function>
HWY_INLINE void mapOne(Elements<kLanes>& op, const Function& function) {
  const unsigned bits = op.format().bits;
  op.map(op.result(bits), function, op.source(bits));
  op.finish();
}

template <size_t kLanes>
void combine(Elements<kLanes>& op) {
  const Operation operation = op.instruction().operation();
  const uint32_t flip = op.has(Option::AndNot) || operation == Operation::Not ? ~0U : 0;
  mapTwo(op, [=](uint32_t a, uint32_t b) {
    if (operation == Operation::And) return a & (b ^ flip);
    return operation == Operation::Or ? a | b : a ^ (b | flip);
  });
}

template <size_t kLanes>
void shift(Elements<kLanes>& op) {
  const int32_t direction = op.instruction().operation() == Operation::Shl ? 1 : -1;
  mapTwo(op,
         [=](uint32_t a, uint32_t count) { return isa::lane::shifted(a, direction * isa::lane::shiftCount(count)); });
}

// The bits that are looked for become ones when flipped by this.
template <size_t kLanes>
uint32_t flipOf(const Elements<kLanes>& op) {
  return op.has(Option::BitValue) ? 0 : op.format().mask();
}

template <size_t kLanes>
void countBits(Elements<kLanes>& op) {
  mapOne(op, [flip = flipOf(op)](uint32_t a) { return std::popcount(a ^ flip); });
}

template <size_t kLanes>
void findFirst(Elements<kLanes>& op) {
  mapOne(op, [flip = flipOf(op), bits = op.format().bits, fromMsb = op.has(Option::FromMsb)](uint32_t a) -> uint32_t {
    if (a == flip) return bits;
    return fromMsb ? std::bit_width(a ^ flip) - 1 : std::countr_zero(a ^ flip);
  });
}

template <size_t kLanes>
void reverseBits(Elements<kLanes>& op) {
  mapOne(op, [bits = op.format().bits](uint32_t a) { return llvm::reverseBits(a) >> (32 - bits); });
}

Handler findHandler(const isa::Instruction& instruction) {
  switch (instruction.operation()) {
    case Operation::And:
    case Operation::Or:
    case Operation::Xor:
    case Operation::Not:
      return OPENTPC_IN_UNIT_OF(instruction, combine);
    case Operation::Shl:
    case Operation::Shr:
      return OPENTPC_IN_UNIT_OF(instruction, shift);
    case Operation::CountBits:
      return OPENTPC_IN_UNIT_OF(instruction, countBits);
    case Operation::FindFirst:
      return OPENTPC_IN_UNIT_OF(instruction, findFirst);
    case Operation::ReverseBits:
      return OPENTPC_IN_UNIT_OF(instruction, reverseBits);
    default:
      return nullptr;
  }
}

}  // namespace
}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace opentpc::sim {

Handler findBitsHandler(const isa::Instruction& instruction) { return OPENTPC_FOR_HOST_SIMD(findHandler)(instruction); }

}  // namespace opentpc::sim
#endif

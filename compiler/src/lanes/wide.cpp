#include "lanes/wide.h"

#include "lanes/binary64.h"
#include "lanes/math.h"

namespace opentpc::compiler::wide {
namespace {

using tpc::Alu;
using tpc::Comparison;

struct Words {
  Lanes low;
  Lanes high;
};

Words wordsOf(const Lanes& x) { return {x.low(), x.high()}; }

Words add(const Words& a, const Words& b) {
  const Lanes low = a.low + b.low;
  const Lanes high = a.high + b.high;
  if (low.isLiteral()) return {low, high};
  return {low, high.isLiteral() ? toBoolean(low < a.low) + high : select(low < a.low, high + 1, high)};
}

Words subtract(const Words& a, const Words& b) {
  const Lanes high = a.high - b.high;
  return {a.low - b.low, high - toBoolean(a.low < b.low)};
}

Words product(const Lanes& a, const Lanes& b) {
  const Lanes low = a * b;
  return {low, multiplyHigh(a, b)};
}

Words multiply(const Words& a, const Words& b) {
  Words result = product(a.low, b.low);
  result.high = result.high + a.low * b.high;
  result.high = result.high + a.high * b.low;
  return result;
}

// A product of two words leaves room to add two more.
Words multiplyHigh(const Words& a, const Words& b) {
  const Lanes lowest = compiler::multiplyHigh(a.low, b.low);
  const Words first = add(product(a.low, b.high), {lowest, 0U});
  const Words second = add(product(a.high, b.low), {first.low, 0U});
  return add(add(product(a.high, b.high), {first.high, 0U}), {second.high, 0U});
}

// Moves bits from one word toward the other; `away` is the opposite shift. Gives the two in the same order.
Words shift(Alu toward, Alu away, const Lanes& from, const Lanes& to, const Lanes& count) {
  const auto moved = [&](const Lanes& word, const Lanes& places) { return compiler::apply(toward, word, places); };
  if (count.isLiteral()) {
    const uint32_t places = count.literalBits();
    if (places == 0) return {from, to};
    if (places >= 32) return {0U, moved(from, places - 32)};
    const Lanes crossing = compiler::apply(away, from, 32 - places);
    return {moved(from, places), moved(to, places) | crossing};
  }
  // What the core makes of a count of 32 is not public, so the crossing bits go in two steps.
  const Lanes places = count & 31;
  const Lanes halfway = compiler::apply(away, from, 1);
  const Lanes crossing = compiler::apply(away, halfway, places ^ 31);
  const Lanes left = moved(from, places);
  const Condition isShort = hasNoneOf(count, 32);
  return {select(isShort, left, 0U), select(isShort, moved(to, places) | crossing, left)};
}

Words applyToWords(Alu kind, const Words& a, const Words& b) {
  switch (kind) {
    case Alu::Add:
      return add(a, b);
    case Alu::Sub:
      return subtract(a, b);
    case Alu::Mul:
      return multiply(a, b);
    case Alu::MulHigh:
      return multiplyHigh(a, b);
    case Alu::Shl:
      return shift(Alu::Shl, Alu::Shr, a.low, a.high, b.low);
    case Alu::Shr: {
      const auto [high, low] = shift(Alu::Shr, Alu::Shl, a.high, a.low, b.low);
      return {low, high};
    }
    default:
      return {compiler::apply(kind, a.low, b.low), compiler::apply(kind, a.high, b.high)};
  }
}

}  // namespace

Lanes apply(Alu kind, const Lanes& a, const Lanes& b) {
  const Lanes& leader = leaderOf(a, b);
  if (leader.isFloat()) {
    if (kind == Alu::Add) return binary64::add(leader.like(a), leader.like(b));
    if (kind == Alu::Sub) return binary64::add(leader.like(a), math::negate(leader.like(b)));
    if (kind == Alu::Mul) return binary64::multiply(leader.like(a), leader.like(b));
    if (kind == Alu::Max || kind == Alu::Min)
      return binary64::extreme(leader.like(a), leader.like(b), kind == Alu::Max);
  }
  if (kind == Alu::Max || kind == Alu::Min) return select(kind == Alu::Max ? a > b : a < b, a, b);
  if (kind == Alu::Ash) {
    const Lanes sign = shiftRightSigned(a.high(), -31);
    const Lanes fill = Lanes::ofWords(a.builder(), a.type(), {sign, sign});
    const Lanes count = b.isLiteral() ? Lanes(0 - b.literalBits()) : 0 - b.low();
    return ((a ^ fill) >> count) ^ fill;
  }
  const auto [low, high] = applyToWords(kind, wordsOf(a), wordsOf(b));
  return Lanes::ofWords(leader.builder(), leader.type(), {low, high});
}

Condition compare(Comparison kind, const Lanes& a, const Lanes& b) {
  const Lanes& leader = leaderOf(a, b);
  if (leader.isFloat() && kind != Comparison::Disjoint) return binary64::compare(kind, leader.like(a), leader.like(b));
  if (kind == Comparison::Disjoint || kind == Comparison::Equal || kind == Comparison::NotEqual) {
    const Lanes bits = kind == Comparison::Disjoint ? a & b : a ^ b;
    return {kind == Comparison::NotEqual ? kind : Comparison::Equal, bits.low() | bits.high(), 0};
  }
  const Lanes byLow = toBoolean({kind, a.low(), b.low()});
  const Lanes byHigh = toBoolean({kind, a.high().as(leader.type()), b.high().as(leader.type())});
  return notEqual(select(equal(a.high(), b.high()), byLow, byHigh), 0);
}

}  // namespace opentpc::compiler::wide

#include "lanes/storage.h"

#include <array>
#include <vector>

#include "lanes/math.h"

namespace opentpc::compiler {
namespace {

using isa::ElementType;

constexpr int kHalfFractionShift = 13;
constexpr uint32_t kHalfBiasShift = (127U - 15U) << 23U;
constexpr float kSmallestNormalHalf = 0x1p-14F;

Lanes widenHalf(const Lanes& bits) {
  const Lanes magnitude = bits & 0x7FFF;
  const Lanes placed = magnitude << kHalfFractionShift;
  const Lanes denormal = convert(magnitude, LaneType::F32) * 0x1p-24F;
  const Lanes other = placed + select(magnitude < 0x7C00, kHalfBiasShift, 2 * kHalfBiasShift);
  return math::withSignOf(bits << 16, select(magnitude < 0x400, denormal, other));
}

Lanes narrowHalf(const Lanes& x) {
  const Lanes magnitude = math::abs(x);
  const Lanes denormal = convert(magnitude * 0x1p24F, LaneType::U32);
  const Lanes other = magnitude.asUnsigned() - select(magnitude < math::kInfinity, kHalfBiasShift, 2 * kHalfBiasShift);
  const Lanes bits = select(magnitude < kSmallestNormalHalf, denormal, other >> kHalfFractionShift);
  return bits | ((x.asUnsigned() >> 31) << 15);
}

Lanes pairOf(const Lanes& first, const Lanes& second) {
  return Lanes::ofWords(first.builder(), LaneType::U32, {first, second});
}

// The bit that tells the two vectors apart trades places with one bit of the lane's number.
Lanes transposeBit(const Lanes& pair, unsigned bit) {
  const Condition isClear = hasNoneOf(Lanes::laneId(pair.builder()), bit);
  const Lanes crossing = exchange(select(isClear, pair.high(), pair.low()), bit);
  return pairOf(select(isClear, pair.low(), crossing), select(isClear, crossing, pair.high()));
}

// Of 128 words, the even ones and then the odd ones.
Lanes unzip(Lanes pair) {
  const Lanes lane = Lanes::laneId(pair.builder());
  const Lanes top = (lane >> 3) & 1;
  pair = shuffle(pair, (lane << 1) | top);
  for (const unsigned bit : {32, 16, 8}) pair = transposeBit(pair, bit);
  return pair;
}

Lanes zip(Lanes pair) {
  for (const unsigned bit : {8, 16, 32}) pair = transposeBit(pair, bit);
  const Lanes lane = Lanes::laneId(pair.builder());
  const Lanes rest = (lane >> 1) & 7;
  return shuffle(pair, (lane << 3) | rest);
}

// With four words, applies `step` to two pairs, and again to the first of their results and to the second.
Lanes inPairs(const Lanes& x, Lanes (*step)(Lanes), std::array<size_t, 4> from, std::array<size_t, 4> to) {
  if (x.wordCount() == 1) return x;
  if (x.wordCount() == 2) return step(x).as(x.type());
  const Lanes first = step(pairOf(x.word(from[0]), x.word(from[1])));
  const Lanes second = step(pairOf(x.word(from[2]), x.word(from[3])));
  const std::array results = {step(pairOf(first.low(), second.low())), step(pairOf(first.high(), second.high()))};
  return mapWords(x, [&](size_t word) { return results[to[word] / 2].word(to[word] % 2); });
}

}  // namespace

LaneType laneTypeOf(ElementType type) {
  using enum ElementType;
  if (llvm::is_contained({Bf16, F16, F32, F64}, type)) return LaneType::F32;
  return llvm::is_contained({I8, I16, I32, I64}, type) ? LaneType::I32 : LaneType::U32;
}

Lanes fromBits(const Lanes& bits, ElementType type) {
  if (type == ElementType::F16) return widenHalf(bits.asUnsigned());
  if (type == ElementType::Bf16) return (bits << 16).asFloat();
  const Lanes x = bits.as(laneTypeOf(type));
  return x.type() == LaneType::I32 ? wrap(x, 8 * static_cast<int>(isa::sizeOf(type))) : x;
}

Lanes toBits(const Lanes& x, ElementType type) {
  if (type == ElementType::F16) return narrowHalf(x.asFloat());
  return type == ElementType::Bf16 ? x.asUnsigned() >> 16 : x.asUnsigned();
}

Lanes constantOf(mlir::OpBuilder& builder, ElementType type, __uint128_t bits) {
  std::vector<Lanes> words;
  for (unsigned word = 0; word < isa::wordsOf(type); ++word, bits >>= 32U)
    words.emplace_back(static_cast<uint32_t>(bits));
  return fromBits(Lanes::ofWords(builder, LaneType::U32, words), type);
}

Lanes wrap(const Lanes& x, int width) {
  const int spare = x.width() - width;
  if (spare == 0) return x;
  return x.type() == LaneType::I32 ? shiftRightSigned(x << spare, -spare) : x & (~uint64_t{0} >> (64 - width));
}

Lanes roundToF16(const Lanes& x) {
  // Adding a power of two whose last place is that of the result makes the adder do the rounding.
  const Lanes magnitude = math::abs(x);
  const Lanes power = clamp(x & math::kExponentBits, kSmallestNormalHalf, 0x1p16F) * 0x1p13F;
  const Lanes rounded = (magnitude + power) - power;
  return math::withSignOf(x, select(rounded >= 0x1p16F, math::kInfinity, rounded));
}

Lanes roundToBf16(const Lanes& x) {
  const Lanes bits = x.asUnsigned();
  const Lanes increment = ((bits >> 16) & 1) + 0x7FFF;
  return select(equal(x, x), bits + increment, math::kNan).asFloat() & 0xFFFF0000;
}

Lanes deinterleave(const Lanes& vectors) { return inPairs(vectors, unzip, {0, 1, 2, 3}, {0, 2, 1, 3}); }

Lanes interleave(const Lanes& words) { return inPairs(words, zip, {0, 2, 1, 3}, {0, 1, 2, 3}); }

}  // namespace opentpc::compiler

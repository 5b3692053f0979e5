#include "lanes/lanes.h"

#include <algorithm>

#include "lanes/binary64.h"
#include "lanes/math.h"
#include "lanes/wide.h"
#include "tpc/dialect.h"

namespace opentpc::compiler {
namespace {

// Makes one Op for each vector of the tile, from what `arguments` passes to its first parameter.
template <typename Op, typename Arguments>
Lanes emit(LaneType type, std::initializer_list<const Lanes*> operands, Arguments arguments) {
  const Lanes* widest = std::ranges::max(operands, {}, &Lanes::vectorCount);
  mlir::OpBuilder& builder = widest->builder();
  Lanes::Vectors results;
  llvm::SmallVector<mlir::Value, 4> vectors(operands.size());
  for (size_t index = 0; index < widest->vectorCount(); ++index) {
    for (auto [vector, operand] : llvm::zip(vectors, operands))
      if (index == 0 || operand->vectorCount() > 1) vector = operand->vector(builder, index);
    const auto create = [&](auto... all) { return builder.create<Op>(builder.getUnknownLoc(), all...); };
    results.push_back(arguments(create, vectors));
  }
  return {builder, type, results};
}

// Bit operations ignore the type, so one form of each serves all.
LaneType machineType(tpc::Alu kind, LaneType type) {
  using enum tpc::Alu;
  if (kind == Max || kind == Min || kind == Ash) return type;
  if (kind == Add || kind == Sub || kind == Mul) return type == LaneType::F32 ? type : LaneType::U32;
  return LaneType::U32;
}

Lanes multiplyAdd(const Lanes& a, const Lanes& b, const Lanes& c, bool negate) {
  if (const Lanes& leader = leaderOf(leaderOf(a, b), c); leader.isWide())
    return binary64::multiplyAdd(negate ? math::negate(leader.like(a)) : leader.like(a), leader.like(b),
                                 leader.like(c));
  return emit<tpc::MultiplyAddOp>(LaneType::F32, {&a, &b, &c},
                                  [&](auto create, auto& v) { return create(v[0], v[1], v[2], negate); });
}

bool isConstant(mlir::Value value, uint32_t bits) {
  auto constant = value.getDefiningOp<tpc::ConstantOp>();
  return constant && constant.getBits() == bits;
}

// Wide arithmetic meets many words that are a literal zero.
std::optional<Lanes> applyToZero(tpc::Alu kind, const Lanes& a, const Lanes& b) {
  using enum tpc::Alu;
  const auto isZero = [](const Lanes& x) { return x.isLiteral() && x.literalBits() == 0; };
  const bool vanishes = llvm::is_contained({Mul, MulHigh, And}, kind);
  if (isZero(b) && llvm::is_contained({Add, Sub, Or, Xor, Shl, Shr}, kind)) return a;
  if (isZero(a) && llvm::is_contained({Add, Or, Xor}, kind)) return b;
  if (!vanishes || !(isZero(a) || isZero(b))) return std::nullopt;
  return leaderOf(a, b).isLiteral() ? Lanes(0U) : leaderOf(a, b).like(0U);
}

}  // namespace

Lanes Lanes::ofWords(mlir::OpBuilder& builder, LaneType type, llvm::ArrayRef<Lanes> words) {
  Lanes whole(builder, type, {});
  whole.words_.clear();
  for (const Lanes& word : words)
    whole.words_.push_back(word.isLiteral() ? Vectors{word.vector(builder, 0)} : word.words_[0]);
  return whole;
}

Lanes Lanes::constant(mlir::OpBuilder& builder, LaneType type, uint32_t bits) {
  return {builder, type, {Lanes(bits).vector(builder, 0)}};
}

Lanes Lanes::laneId(mlir::OpBuilder& builder) {
  return {builder, LaneType::I32, {builder.create<tpc::LaneIdOp>(builder.getUnknownLoc())}};
}

Lanes Lanes::like(const Lanes& value) const {
  if (!isWide()) return ofWords(*builder_, type_, {value});
  return ofWords(*builder_, type_, {value.low(), value.high()});
}

Lanes Lanes::word(size_t index) const {
  if (isLiteral()) return index < 2 ? static_cast<uint32_t>(wideBits_ >> (32 * index)) : 0U;
  return index < wordCount() ? Lanes(*builder_, LaneType::U32, words_[index]) : 0U;
}

Lanes Lanes::as(LaneType type) const {
  Lanes same = *this;
  same.type_ = type;
  return same;
}

mlir::Value Lanes::vector(mlir::OpBuilder& builder, size_t index) const {
  if (!isLiteral()) return words_[0][vectorCount() == 1 ? 0 : index];
  return builder.create<tpc::ConstantOp>(builder.getUnknownLoc(), builder.getType<tpc::VectorType>(), bits_);
}

Lanes mapWords(const Lanes& x, llvm::function_ref<Lanes(size_t)> compute) {
  std::vector<Lanes> words;
  words.reserve(x.wordCount());
  for (size_t index = 0; index < x.wordCount(); ++index) words.push_back(compute(index));
  return Lanes::ofWords(x.builder(), x.type(), words);
}

Lanes apply(tpc::Alu kind, const Lanes& a, const Lanes& b) {
  const LaneType type = leaderOf(a, b).type();
  if (leaderOf(a, b).isWide()) return wide::apply(kind, a, b);
  if (const auto trivial = applyToZero(kind, a, b); trivial && type != LaneType::F32) return trivial->as(type);
  return emit<tpc::AluOp>(type, {&a, &b},
                          [&](auto create, auto& v) { return create(kind, machineType(kind, type), v[0], v[1]); });
}

Lanes fma(const Lanes& a, const Lanes& b, const Lanes& c) { return multiplyAdd(a, b, c, /*negate=*/false); }

Lanes fnma(const Lanes& a, const Lanes& b, const Lanes& c) { return multiplyAdd(a, b, c, /*negate=*/true); }

Lanes round(const Lanes& x, tpc::Rounding rounding) {
  if (x.isWide()) return binary64::round(x, rounding);
  return emit<tpc::RoundOp>(LaneType::F32, {&x}, [&](auto create, auto& v) { return create(rounding, v[0]); });
}

Lanes convert(const Lanes& x, LaneType to) {
  if (x.isFloat() == (to == LaneType::F32)) return x.as(to);
  return emit<tpc::ConvertOp>(to, {&x}, [&](auto create, auto& v) { return create(x.type(), to, v[0]); });
}

Lanes shuffle(const Lanes& x, const Lanes& source) {
  // Each byte of SHUFFLE's control holds "write" in bit 7, the source's group in bit 5 and its place there in 2:0.
  const Lanes control = (select(hasNoneOf(source, 8), 0x80, 0xA0) | (source & 7)) * 0x01010101;
  return mapWords(x, [&](size_t word) { return apply(tpc::Alu::Shuffle, x.word(word), control); });
}

Lanes exchange(const Lanes& x, unsigned distance) {
  constexpr unsigned kDualGroupLanes = 16;
  if (distance < kDualGroupLanes) return shuffle(x, Lanes::laneId(x.builder()) ^ distance);
  return mapWords(x, [&](size_t index) {
    const Lanes word = x.word(index);
    return emit<tpc::SwapDualGroupsOp>(word.type(), {&word},
                                       [&](auto create, auto& v) { return create(v[0], distance / kDualGroupLanes); });
  });
}

Condition::Condition(tpc::Comparison kind, Lanes left, Lanes right)
    : comparison(kind), a(std::move(left)), b(std::move(right)) {
  if (leaderOf(a, b).isWide()) *this = wide::compare(kind, a, b);
}

Lanes select(const Condition& condition, const Lanes& ifTrue, const Lanes& ifFalse) {
  if (const Lanes& leader = leaderOf(ifTrue, ifFalse); leader.isWide()) {
    return mapWords(leader, [&](size_t word) { return select(condition, ifTrue.word(word), ifFalse.word(word)); });
  }
  const LaneType compared = leaderOf(condition.a, condition.b).type();
  return emit<tpc::SelectOp>(
      leaderOf(ifTrue, ifFalse).type(), {&condition.a, &condition.b, &ifTrue, &ifFalse},
      [&](auto create, auto& v) { return create(condition.comparison, compared, v[0], v[1], v[2], v[3]); });
}

// Looks through toBoolean(), so that a comparison and the select that uses it are one instruction.
Condition isTrue(const Lanes& boolean) {
  mlir::OpBuilder& builder = boolean.builder();
  tpc::SelectOp origin;
  Lanes::Vectors a;
  Lanes::Vectors b;
  for (size_t index = 0; index < boolean.vectorCount(); ++index) {
    origin = boolean.vector(builder, index).getDefiningOp<tpc::SelectOp>();
    if (!origin || !isConstant(origin.getIfTrue(), 1) || !isConstant(origin.getIfFalse(), 0))
      return notEqual(boolean, 0);
    a.push_back(origin.getA());
    b.push_back(origin.getB());
  }
  return {origin.getComparison(), {builder, origin.getLanes(), a}, {builder, origin.getLanes(), b}};
}

}  // namespace opentpc::compiler

#include "lanes/lanes.h"

#include <algorithm>

#include "tpc/dialect.h"

namespace opentpc::compiler {
namespace {

const Lanes& leaderOf(const Lanes& a, const Lanes& b) { return a.isLiteral() && !b.isLiteral() ? b : a; }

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
  return emit<tpc::MultiplyAddOp>(LaneType::F32, {&a, &b, &c},
                                  [&](auto create, auto& v) { return create(v[0], v[1], v[2], negate); });
}

bool isConstant(mlir::Value value, uint32_t bits) {
  auto constant = value.getDefiningOp<tpc::ConstantOp>();
  return constant && constant.getBits() == bits;
}

}  // namespace

Lanes Lanes::constant(mlir::OpBuilder& builder, LaneType type, uint32_t bits) {
  return {builder, type, {Lanes(bits).vector(builder, 0)}};
}

Lanes Lanes::laneId(mlir::OpBuilder& builder) {
  return {builder, LaneType::I32, {builder.create<tpc::LaneIdOp>(builder.getUnknownLoc())}};
}

Lanes Lanes::as(LaneType type) const {
  Lanes same = *this;
  same.type_ = type;
  return same;
}

mlir::Value Lanes::vector(mlir::OpBuilder& builder, size_t index) const {
  if (!isLiteral()) return vectors_[vectors_.size() == 1 ? 0 : index];
  return builder.create<tpc::ConstantOp>(builder.getUnknownLoc(), builder.getType<tpc::VectorType>(), bits_);
}

Lanes apply(tpc::Alu kind, const Lanes& a, const Lanes& b) {
  const LaneType type = leaderOf(a, b).type();
  return emit<tpc::AluOp>(type, {&a, &b},
                          [&](auto create, auto& v) { return create(kind, machineType(kind, type), v[0], v[1]); });
}

Lanes fma(const Lanes& a, const Lanes& b, const Lanes& c) { return multiplyAdd(a, b, c, /*negate=*/false); }

Lanes fnma(const Lanes& a, const Lanes& b, const Lanes& c) { return multiplyAdd(a, b, c, /*negate=*/true); }

Lanes round(const Lanes& x, tpc::Rounding rounding) {
  return emit<tpc::RoundOp>(LaneType::F32, {&x}, [&](auto create, auto& v) { return create(rounding, v[0]); });
}

Lanes convert(const Lanes& x, LaneType to) {
  if (x.isFloat() == (to == LaneType::F32)) return x.as(to);
  return emit<tpc::ConvertOp>(to, {&x}, [&](auto create, auto& v) { return create(x.type(), to, v[0]); });
}

Lanes exchange(const Lanes& x, unsigned distance) {
  constexpr unsigned kDualGroupLanes = 16;
  if (distance >= kDualGroupLanes)
    return emit<tpc::SwapDualGroupsOp>(x.type(), {&x},
                                       [&](auto create, auto& v) { return create(v[0], distance / kDualGroupLanes); });
  // Each byte of SHUFFLE's control holds "write" in bit 7, the source's group in bit 5 and its place there in 2:0.
  const Lanes source = Lanes::laneId(x.builder()) ^ distance;
  const Lanes control = select(hasNoneOf(source, 8), 0x80, 0xA0) | (source & 7);
  return apply(tpc::Alu::Shuffle, x, control * 0x01010101);
}

Lanes select(const Condition& condition, const Lanes& ifTrue, const Lanes& ifFalse) {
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

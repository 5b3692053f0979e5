#pragma once

#include <llvm/ADT/SmallVector.h>
#include <mlir/IR/Value.h>

#include <bit>
#include <cstdint>
#include <initializer_list>

#include "tpc/enums.h"

namespace mlir {
class OpBuilder;
}

// The lane primitives, as expressions: computing with Lanes appends ops to a kernel.
namespace opentpc::compiler {

using tpc::LaneType;

// A value for each element of a tile. Every operation is emitted for all of the tile's vectors in turn, which leaves
// independent work between an instruction and its readers. A value that is the same across the tile is one vector.
class Lanes {
 public:
  using Vectors = llvm::SmallVector<mlir::Value, 4>;

  Lanes(mlir::OpBuilder& builder, LaneType type, Vectors vectors)
      : builder_(&builder), type_(type), vectors_(std::move(vectors)) {}

  // A literal is only its bits: an operation takes its type from the first operand that is no literal.
  Lanes(float value) : type_(LaneType::F32), bits_(std::bit_cast<uint32_t>(value)) {}
  Lanes(int32_t value) : type_(LaneType::I32), bits_(static_cast<uint32_t>(value)) {}
  Lanes(uint32_t value) : type_(LaneType::U32), bits_(value) {}

  static Lanes constant(mlir::OpBuilder& builder, LaneType type, uint32_t bits);
  static Lanes laneId(mlir::OpBuilder& builder);

  LaneType type() const { return type_; }
  bool isFloat() const { return type_ == LaneType::F32; }
  bool isLiteral() const { return builder_ == nullptr; }
  mlir::OpBuilder& builder() const { return *builder_; }

  // The same bits.
  Lanes as(LaneType type) const;
  Lanes asFloat() const { return as(LaneType::F32); }
  Lanes asSigned() const { return as(LaneType::I32); }
  Lanes asUnsigned() const { return as(LaneType::U32); }

  size_t vectorCount() const { return vectors_.size(); }
  mlir::Value vector(mlir::OpBuilder& builder, size_t index) const;

 private:
  mlir::OpBuilder* builder_ = nullptr;
  LaneType type_;
  Vectors vectors_;
  uint32_t bits_ = 0;
};

Lanes apply(tpc::Alu kind, const Lanes& a, const Lanes& b);

inline Lanes operator+(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::Add, a, b); }
inline Lanes operator-(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::Sub, a, b); }
inline Lanes operator*(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::Mul, a, b); }
inline Lanes operator&(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::And, a, b); }
inline Lanes operator|(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::Or, a, b); }
inline Lanes operator^(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::Xor, a, b); }
inline Lanes max(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::Max, a, b); }
inline Lanes min(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::Min, a, b); }
inline Lanes clamp(const Lanes& x, const Lanes& low, const Lanes& high) { return min(max(x, low), high); }
inline Lanes multiplyHigh(const Lanes& a, const Lanes& b) { return apply(tpc::Alu::MulHigh, a, b); }

// Counts are 0 to 31. Both operators fill with zeros.
inline Lanes operator<<(const Lanes& a, const Lanes& count) { return apply(tpc::Alu::Shl, a, count); }
inline Lanes operator>>(const Lanes& a, const Lanes& count) { return apply(tpc::Alu::Shr, a, count); }
inline Lanes shiftRightSigned(const Lanes& a, const Lanes& negatedCount) {
  return apply(tpc::Alu::Ash, a.asSigned(), negatedCount).as(a.type());
}

Lanes fma(const Lanes& a, const Lanes& b, const Lanes& c);   // c + a * b
Lanes fnma(const Lanes& a, const Lanes& b, const Lanes& c);  // c - a * b
Lanes round(const Lanes& x, tpc::Rounding rounding);
Lanes convert(const Lanes& x, LaneType to);

// Lane i takes lane i xor distance, which is a power of two.
Lanes exchange(const Lanes& x, unsigned distance);

// A comparison costs nothing until select() uses it.
struct Condition {
  tpc::Comparison comparison;
  Lanes a;
  Lanes b;
};

inline Condition operator<(const Lanes& a, const Lanes& b) { return {tpc::Comparison::Less, a, b}; }
inline Condition operator<=(const Lanes& a, const Lanes& b) { return {tpc::Comparison::LessEqual, a, b}; }
inline Condition operator>(const Lanes& a, const Lanes& b) { return {tpc::Comparison::Greater, a, b}; }
inline Condition operator>=(const Lanes& a, const Lanes& b) { return {tpc::Comparison::GreaterEqual, a, b}; }
inline Condition equal(const Lanes& a, const Lanes& b) { return {tpc::Comparison::Equal, a, b}; }
inline Condition notEqual(const Lanes& a, const Lanes& b) { return {tpc::Comparison::NotEqual, a, b}; }
inline Condition hasNoneOf(const Lanes& a, const Lanes& bits) {
  return {tpc::Comparison::Disjoint, a.asUnsigned(), bits};
}

Lanes select(const Condition& condition, const Lanes& ifTrue, const Lanes& ifFalse);

// An i1 is 0 or 1 in each lane.
inline Lanes toBoolean(const Condition& condition) { return select(condition, 1U, 0U); }
Condition isTrue(const Lanes& boolean);

}  // namespace opentpc::compiler

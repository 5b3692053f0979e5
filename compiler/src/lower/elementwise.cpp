#include "lower/elementwise.h"

#include <llvm/ADT/StringMap.h>

#include <functional>

#include "lanes/math.h"
#include "lower/nest.h"
#include "pphlo/reader.h"

namespace opentpc::compiler {
namespace {

using isa::ElementType;
using tpc::Rounding;

struct Call {
  mlir::Operation* op;
  std::span<const Lanes> operands;
  ElementType type;  // of the result

  const Lanes& operator[](size_t index) const { return operands[index]; }
};

struct Rule {
  std::function<Lanes(const Call&)> compute;
  unsigned cost = 2;
};

constexpr unsigned kFunctionCost = 40;
constexpr unsigned kLongFunctionCost = 100;

Rule unary(Lanes (*function)(const Lanes&), unsigned cost = 2) {
  return {[=](const Call& x) { return function(x[0]); }, cost};
}

Rule binary(Lanes (*function)(const Lanes&, const Lanes&), unsigned cost = 2) {
  return {[=](const Call& x) { return function(x[0], x[1]); }, cost};
}

Rule rounding(Rounding mode) {
  return {[=](const Call& x) { return round(x[0], mode); }};
}

Rule comparison(tpc::Comparison kind) {
  return {[=](const Call& x) { return toBoolean({kind, x[0], x[1]}); }};
}

// For an op that can set bits above those of its type.
Rule wrapping(const Rule& rule) {
  const auto compute = [=](const Call& x) {
    return x.type == ElementType::Bool ? rule.compute(x) & 1 : rule.compute(x);
  };
  return {compute, rule.cost};
}

Lanes sign(const Call& x) {
  if (!mlir::cast<pphlo::SignOp>(x.op).getIgnoreZero()) return math::sign(x[0]);
  return select(equal(x[0], 0), x[0].isFloat() ? Lanes(1.0F) : Lanes(1), math::sign(x[0]));
}

// SPU writes select(p, x, 0) as p * x, which must not turn an infinite x into NaN.
Lanes multiply(const Call& x) {
  for (const unsigned index : {0, 1})
    if (pphlo::elementTypeOf(x.op->getOperand(index)) == ElementType::Bool)
      return select(isTrue(x[index]), convertElement(x[1 - index], x.type), 0);
  const Lanes lhs = convertElement(x[0], x.type);
  return lhs * convertElement(x[1], x.type);
}

Lanes reciprocal(const Lanes& x) { return math::divide(Lanes::constant(x.builder(), x.type(), 0x3F800000), x); }

// Counts are unsigned, and one past the width shifts everything out.
Lanes shiftLeft(const Lanes& x, const Lanes& count) { return select(count.asUnsigned() < 32, x << count, 0); }
Lanes shiftRightLogical(const Lanes& x, const Lanes& count) { return select(count.asUnsigned() < 32, x >> count, 0); }
Lanes shiftRightArithmetic(const Call& x) {
  return x.type == ElementType::Bool ? x[0] : shiftRightSigned(x[0], 0 - min(x[1].asUnsigned(), 31));
}

const llvm::StringMap<Rule>& rules() {
  using tpc::Comparison;
  static const llvm::StringMap<Rule> kRules = {
      {"abs", unary(math::abs)},
      {"add", {[](const Call& x) { return addElements(x[0], x[1], x.type); }}},
      {"and", binary(operator&)},
      {"atan2", binary(math::atan2, kLongFunctionCost)},
      {"bitcast_convert", {[](const Call& x) { return x[0].as(laneTypeOf(x.type)); }}},
      {"ceil", rounding(Rounding::Up)},
      {"clamp", {[](const Call& x) { return clamp(x[1], x[0], x[2]); }}},
      {"convert", {[](const Call& x) { return convertElement(x[0], x.type); }}},
      {"cosine", unary(math::cos, kLongFunctionCost)},
      {"divide", wrapping(binary(math::divide, kFunctionCost))},
      {"equal", comparison(Comparison::Equal)},
      {"exponential", unary(math::exp, kFunctionCost)},
      {"exponential_minus_one", unary(math::expm1, kFunctionCost)},
      {"floor", rounding(Rounding::Down)},
      {"greater", comparison(Comparison::Greater)},
      {"greater_equal", comparison(Comparison::GreaterEqual)},
      {"less", comparison(Comparison::Less)},
      {"less_equal", comparison(Comparison::LessEqual)},
      {"log", unary(math::log, kFunctionCost)},
      {"log_plus_one", unary(math::log1p, kFunctionCost)},
      {"logistic", unary(math::logistic, kFunctionCost)},
      {"maximum", binary(max)},
      {"minimum", binary(min)},
      {"multiply", {multiply}},
      {"negate", wrapping(unary(math::negate))},
      {"not", {[](const Call& x) { return x[0] ^ (x.type == ElementType::Bool ? 1 : -1); }}},
      {"not_equal", comparison(Comparison::NotEqual)},
      {"or", binary(operator|)},
      {"popcnt", unary(math::countOnes, kFunctionCost)},
      {"power", binary(math::power, kLongFunctionCost)},
      {"reciprocal", unary(reciprocal, kFunctionCost)},
      {"remainder", binary(math::remainder, kLongFunctionCost)},
      {"round_nearest_afz", unary(math::roundHalfAway)},
      {"round_nearest_even", rounding(Rounding::NearestEven)},
      {"rsqrt", unary(math::rsqrt, kFunctionCost)},
      {"select", {[](const Call& x) { return select(isTrue(x[0]), x[1], x[2]); }}},
      {"shift_left", wrapping(binary(shiftLeft))},
      {"shift_right_arithmetic", {shiftRightArithmetic}},
      {"shift_right_logical", binary(shiftRightLogical)},
      {"sign", {sign}},
      {"sine", unary(math::sin, kLongFunctionCost)},
      {"sqrt", unary(math::sqrt, kFunctionCost)},
      {"subtract", wrapping(binary(operator-))},
      {"tanh", unary(math::tanh, kFunctionCost)},
      {"xor", binary(operator^)},
  };
  return kRules;
}

}  // namespace

bool isElementwise(mlir::Operation* op) { return rules().contains(op->getName().stripDialect()); }

unsigned costOf(mlir::Operation* op) { return rules().at(op->getName().stripDialect()).cost; }

Lanes computeElementwise(mlir::Operation* op, std::span<const Lanes> operands) {
  return rules().at(op->getName().stripDialect()).compute({op, operands, pphlo::elementTypeOf(op->getResult(0))});
}

Lanes convertElement(const Lanes& x, ElementType to) {
  return to == ElementType::Bool ? toBoolean(notEqual(x, 0)) : convert(x, laneTypeOf(to));
}

Lanes addElements(const Lanes& a, const Lanes& b, ElementType type) {
  return type == ElementType::Bool ? a | b : a + b;
}

}  // namespace opentpc::compiler

#include "compiler/reference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace opentpc::compiler::test {
namespace {

using enum ElementType;
using Ops = std::vector<ExactOp>;

// Exact for every element type.
double valueOf(uint32_t bits, ElementType type) {
  if (type == F32) return flushed(floatOf(bits));
  return type == I32 ? static_cast<double>(static_cast<int32_t>(bits)) : bits;
}

void addComparisons(Ops& ops, ElementType type) {
  const auto add = [&](const char* name, const std::function<bool(double, double)>& holds) {
    ops.emplace_back(name, type, 2, Bool,
                     [=](uint32_t a, uint32_t b) { return holds(valueOf(a, type), valueOf(b, type)) ? 1U : 0U; });
  };
  add("equal", std::equal_to());
  add("not_equal", std::not_equal_to());
  add("less", std::less());
  add("less_equal", std::less_equal());
  add("greater", std::greater());
  add("greater_equal", std::greater_equal());
}

double maximum(double a, double b) {
  if (std::isunordered(a, b)) return a + b;
  return a > b || (a == b && std::signbit(b)) ? a : b;
}

// Doubles have enough bits that rounding twice changes none of these results.
void addFloatOps(Ops& ops) {
  const auto add = [&](const char* name, size_t arity, double (*compute)(double, double)) {
    ops.emplace_back(name, F32, arity, F32, [=](uint32_t a, uint32_t b) {
      const double exact = compute(valueOf(a, F32), valueOf(b, F32));
      const bool isTiny = std::abs(static_cast<float>(exact * 0x1p30)) < 0x1p-96F;
      return bitsOf(static_cast<float>(isTiny ? exact * 0 : exact));
    });
  };
  add("add", 2, [](double a, double b) { return a + b; });
  add("subtract", 2, [](double a, double b) { return a - b; });
  add("multiply", 2, [](double a, double b) { return a * b; });
  add("divide", 2, [](double a, double b) { return a / b; });
  add("remainder", 2, [](double a, double b) { return std::fmod(a, b); });
  add("maximum", 2, maximum);
  add("minimum", 2, [](double a, double b) { return -maximum(-a, -b); });
  add("abs", 1, [](double a, double) { return std::abs(a); });
  add("negate", 1, [](double a, double) { return -a; });
  add("sign", 1, [](double a, double) { return a == 0 || std::isnan(a) ? a : std::copysign(1.0, a); });
  add("floor", 1, [](double a, double) { return std::floor(a); });
  add("ceil", 1, [](double a, double) { return std::ceil(a); });
  add("round_nearest_afz", 1, [](double a, double) { return std::round(a); });
  add("round_nearest_even", 1, [](double a, double) { return std::nearbyint(a); });
  add("sqrt", 1, [](double a, double) { return std::sqrt(a); });
  add("reciprocal", 1, [](double a, double) { return 1 / a; });
}

int64_t power(int64_t base, int64_t exponent) {
  if (exponent < 0) return std::abs(base) == 1 ? power(base, -exponent) : 0;
  if (exponent == 0) return 1;
  const auto half = static_cast<uint32_t>(power(base, exponent / 2));
  const uint32_t result = half * half * static_cast<uint32_t>(exponent % 2 == 1 ? base : 1);
  return result;
}

uint32_t low(int64_t value) { return static_cast<uint32_t>(value); }

void addIntegerOps(Ops& ops, ElementType type) {
  const auto add = [&](const char* name, size_t arity, int64_t (*compute)(int64_t, int64_t)) {
    ops.emplace_back(name, type, arity, type, [=](uint32_t a, uint32_t b) {
      const int64_t result = compute(std::llround(valueOf(a, type)), std::llround(valueOf(b, type)));
      return type == Bool ? low(result) & 1U : low(result);
    });
  };
  add("subtract", 2, [](int64_t a, int64_t b) { return a - b; });
  add("multiply", 2, [](int64_t a, int64_t b) { return static_cast<int64_t>(uint64_t{low(a)} * low(b)); });
  add("divide", 2, [](int64_t a, int64_t b) { return b == 0 ? -1 : a / b; });
  add("remainder", 2, [](int64_t a, int64_t b) { return b == 0 ? a : a % b; });
  add("power", 2, power);
  add("maximum", 2, [](int64_t a, int64_t b) { return std::max(a, b); });
  add("minimum", 2, [](int64_t a, int64_t b) { return std::min(a, b); });
  add("and", 2, [](int64_t a, int64_t b) { return a & b; });
  add("or", 2, [](int64_t a, int64_t b) { return a | b; });
  add("xor", 2, [](int64_t a, int64_t b) { return a ^ b; });
  add("shift_left", 2, [](int64_t a, int64_t b) { return a << std::min(low(b), 32U); });
  add("shift_right_logical", 2, [](int64_t a, int64_t b) { return int64_t{low(a)} >> std::min(low(b), 32U); });
  add("abs", 1, [](int64_t a, int64_t) { return std::abs(a); });
  add("negate", 1, [](int64_t a, int64_t) { return -a; });
  add("not", 1, [](int64_t a, int64_t) { return ~a; });
  add("sign", 1, [](int64_t a, int64_t) { return std::clamp<int64_t>(a, -1, 1); });
  add("popcnt", 1, [](int64_t a, int64_t) -> int64_t { return std::popcount(low(a)); });
  if (type == Bool) {
    add("add", 2, [](int64_t a, int64_t b) { return a | b; });
    add("shift_right_arithmetic", 2, [](int64_t a, int64_t b) { return -a >> b; });
  } else {
    add("add", 2, [](int64_t a, int64_t b) { return a + b; });
    add("shift_right_arithmetic", 2,
        [](int64_t a, int64_t b) { return int64_t{static_cast<int32_t>(a)} >> std::min(low(b), 32U); });
  }
}

Ops makeOps() {
  Ops ops;
  addFloatOps(ops);
  for (const ElementType type : {F32, I32, U32, Bool}) {
    addComparisons(ops, type);
    if (type != F32) addIntegerOps(ops, type);
    for (const ElementType to : {F32, I32, U32, Bool})
      ops.emplace_back("convert", type, 1, to, [=](uint32_t a, uint32_t) { return convertBits(a, type, to); });
  }
  return ops;
}

}  // namespace

float flushed(float value) { return std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(0.0F, value) : value; }

const std::vector<ExactOp>& exactOps() {
  static const Ops kOps = makeOps();
  return kOps;
}

const ExactOp& exactOp(const std::string& name, ElementType type) {
  for (const ExactOp& op : exactOps())
    if (op.name == name && op.operandType == type) return op;
  throw std::invalid_argument(name);
}

uint32_t convertBits(uint32_t bits, ElementType from, ElementType to) {
  const double value = valueOf(bits, from);
  if (to == Bool) return value == 0 ? 0 : 1;
  if (to == F32) return bitsOf(static_cast<float>(value));
  if (from != F32) return bits;
  if (std::isnan(value)) return 0;
  const double lowest = to == I32 ? -0x1p31 : 0;
  return low(static_cast<int64_t>(std::clamp(value, lowest, lowest + 0x1p32 - 1)));
}

}  // namespace opentpc::compiler::test

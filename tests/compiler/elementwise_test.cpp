#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "compiler/graph.h"

namespace opentpc::compiler::test {
namespace {

using enum ElementType;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr size_t kSamples = 30000;

Bits edgesOf(ElementType type) {
  if (type == Bool) return {0, 1};
  Bits edges;
  if (type != F32) {
    for (const uint32_t edge :
         {0U, 1U, 2U, 3U, 7U, 31U, 32U, 33U, 256U, 0x10000U, 0x1000001U, 0x7FFFFFFFU, 0x80000000U})
      edges.insert(edges.end(), {edge, 0 - edge});
    return edges;
  }
  for (const float edge : {0.0F,           1e-40F,
                           0x1p-126F,      0x1.000002p-126F,
                           1e-20F,         0x1.fffffep-2F,
                           0.5F,           0x1.fffffep-1F,
                           1.0F,           0x1.000002p0F,
                           1.5F,           std::numbers::pi_v<float>,
                           0x1.fffffep0F,  2.0F,
                           2.5F,           3.0F,
                           87.0F,          88.7F,
                           88.8F,          0x1.000002p23F,
                           0x1p31F,        0x1p32F,
                           0x1.f37c8ap95F, 0x1.fffffep127F,
                           kInfinity,      kNan})
    edges.insert(edges.end(), {bitsOf(edge), bitsOf(-edge)});
  return edges;
}

// Half of the samples are any bits at all, and half are of a modest size.
uint32_t sampleOf(ElementType type, std::mt19937& random) {
  const uint32_t bits = random();
  if (type == Bool) return bits % 2;
  if (random() % 2 == 0) return bits;
  if (type != F32) return static_cast<int32_t>(bits) >> (random() % 32);
  return (bits & 0x807FFFFFU) | static_cast<uint32_t>(120 + random() % 15) << 23U;
}

// Every pair of edge values, then random ones.
std::pair<Tensor, Tensor> operandsOf(Graph& graph, ElementType type) {
  Bits a;
  Bits b;
  for (const uint32_t first : edgesOf(type))
    for (const uint32_t second : edgesOf(type)) {
      a.push_back(first);
      b.push_back(second);
    }
  std::mt19937 random(1);
  while (a.size() < kSamples) {
    a.push_back(sampleOf(type, random));
    b.push_back(sampleOf(type, random));
  }
  const Tensor first = graph.input(type, {kSamples}, a);
  return {first, graph.input(type, {kSamples}, b)};
}

class EveryType : public testing::TestWithParam<ElementType> {};

TEST_P(EveryType, ExactOpsMatchPlainCpp) {
  Graph graph;
  const auto [a, b] = operandsOf(graph, GetParam());
  std::vector<Tensor> results;
  for (const ExactOp& op : exactOps())
    if (op.operandType == GetParam()) results.push_back(graph.apply(op, a, b));
  graph.check(results);
}

TEST_P(EveryType, ConstantsServeAsEitherOperand) {
  Graph graph;
  const Tensor x = graph.input(GetParam(), {65});
  const Tensor three = graph.constant(GetParam(), {65}, {convertBits(3, I32, GetParam())});
  std::vector<Tensor> results;
  for (const ExactOp& op : exactOps())
    if (op.operandType == GetParam())
      results.insert(results.end(),
                     {graph.apply(op, x, three), graph.apply(op, three, x), graph.apply(op, three, three)});
  graph.check(results);
}

TEST_P(EveryType, SelectAndClampTakeTensorsOrScalars) {
  for (const Shape& shape : {Shape{3, 65}, Shape{}}) {
    Graph graph;
    const Tensor x = graph.input(GetParam(), {3, 65});
    const Tensor low = graph.input(GetParam(), shape);
    const Tensor high = graph.input(GetParam(), shape);
    Tensor clamped = x;
    for (size_t i = 0; i < x.bits.size(); ++i) {
      const uint32_t raised = exactOp("maximum", x.type).compute(x.bits[i], low.bits[i % low.bits.size()]);
      clamped.bits[i] = exactOp("minimum", x.type).compute(raised, high.bits[i % high.bits.size()]);
    }
    clamped = graph.add("clamp", "", {low, x, high}, clamped);
    graph.check({clamped, graph.select(graph.apply("less", low, high), x, clamped)});
  }
}

INSTANTIATE_TEST_SUITE_P(Elementwise, EveryType, testing::Values(F32, I32, U32, Bool),
                         [](const auto& test) { return std::string(isa::nameOf(test.param)); });

struct Function {
  const char* name;
  size_t arity;
  double (*reference)(double, double);
};

// Infinite if a NaN, an infinity or the sign of a zero is wrong. A denormal may flush.
double ulpsOff(float got, double exact) {
  constexpr double kWrong = std::numeric_limits<double>::infinity();
  const auto nearest = static_cast<float>(exact);
  if (std::isnan(exact) || std::isnan(got)) return std::isnan(exact) == std::isnan(got) ? 0 : kWrong;
  if (std::signbit(got) != std::signbit(exact)) return kWrong;
  if (flushed(got) == 0 && std::abs(exact) < 0x1.000008p-126) return 0;
  if (std::isinf(nearest)) return got == nearest ? 0 : kWrong;
  return std::abs(got - exact) / std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23);
}

class EveryFunction : public testing::TestWithParam<Function> {};

TEST_P(EveryFunction, IsWithinFourUlpOfLibm) {
  const Function& function = GetParam();
  Graph graph;
  const auto [a, b] = operandsOf(graph, F32);
  const Tensor result = graph.add(function.name, "", function.arity == 1 ? std::vector{a} : std::vector{a, b}, a);
  const Bits got = graph.run({result}).outputs[0];
  for (size_t i = 0; i < got.size(); ++i) {
    const float x = flushed(floatOf(a.bits[i]));
    const float y = flushed(floatOf(b.bits[i]));
    ASSERT_LE(ulpsOff(floatOf(got[i]), function.reference(x, y)), 4)
        << fmt::format("({}, {}) gave {}", x, y, floatOf(got[i]));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Elementwise, EveryFunction,
    testing::Values(Function{"exponential", 1, [](double x, double) { return std::exp(x); }},
                    Function{"exponential_minus_one", 1, [](double x, double) { return std::expm1(x); }},
                    Function{"log", 1, [](double x, double) { return std::log(x); }},
                    Function{"log_plus_one", 1, [](double x, double) { return std::log1p(x); }},
                    Function{"logistic", 1, [](double x, double) { return 1 / (1 + std::exp(-x)); }},
                    Function{"tanh", 1, [](double x, double) { return std::tanh(x); }},
                    Function{"erf", 1, [](double x, double) { return std::erf(x); }},
                    Function{"rsqrt", 1, [](double x, double) { return 1 / std::sqrt(x); }},
                    Function{"sine", 1, [](double x, double) { return std::sin(x); }},
                    Function{"cosine", 1, [](double x, double) { return std::cos(x); }},
                    Function{"atan2", 2, [](double y, double x) { return std::atan2(y, x); }},
                    Function{"power", 2, [](double x, double y) { return std::pow(x, y); }}),
    [](const auto& test) { return std::string(test.param.name); });

TEST(Elementwise, PowersThatAFloatHoldsAreExact) {
  Bits bases;
  Bits exponents;
  Bits powers;
  for (int base = 2; base < 200; ++base)
    for (int64_t exponent = 1, power = base; power < 1 << 24; ++exponent, power *= base) {
      bases.push_back(convertBits(base, I32, F32));
      exponents.push_back(convertBits(exponent, I32, F32));
      powers.push_back(convertBits(power, I32, F32));
    }
  Graph graph;
  const Shape shape = {std::ssize(powers)};
  graph.check({graph.add("power", "", {graph.input(F32, shape, bases), graph.input(F32, shape, exponents)},
                         {.type = F32, .shape = shape, .bits = powers})});
}

TEST(Elementwise, MultiplyingByABooleanSelects) {
  Graph graph;
  const Tensor keep = graph.input(Bool, {3}, {0, 1, 0});
  const Tensor x = graph.input(F32, {3}, {bitsOf(kInfinity), bitsOf(-2.5F), bitsOf(kNan)});
  const Tensor expected{.type = F32, .shape = {3}, .bits = {0, bitsOf(-2.5F), 0}};
  graph.check({graph.add("multiply", "", {keep, x}, expected), graph.add("multiply", "", {x, keep}, expected)});
}

TEST(Elementwise, MultiplyConvertsMixedOperands) {
  Graph graph;
  const Tensor count = graph.input(I32, {1}, {static_cast<uint32_t>(-3)});
  const Tensor x = graph.input(F32, {1}, {bitsOf(0.5F)});
  graph.check({graph.add("multiply", "", {count, x}, {.type = F32, .shape = {1}, .bits = {bitsOf(-1.5F)}})});
}

TEST(Elementwise, BitcastKeepsEveryBit) {
  Graph graph;
  const Tensor x = graph.input(I32, {3}, {1, 0x7F800001, 0x3F800000});
  const Tensor asFloat = graph.add("bitcast_convert", "", {x}, {.type = F32, .shape = {3}});
  graph.check({graph.add("bitcast_convert", "", {asFloat}, {.type = U32, .shape = {3}, .bits = x.bits})});
}

TEST(Elementwise, SignCanCountZeroAsPositive) {
  Graph graph;
  std::vector<Tensor> results;
  for (const ElementType type : {F32, I32}) {
    const auto of = [&](int32_t value) { return convertBits(value, I32, type); };
    const Tensor x = graph.input(type, {3}, {of(-5), of(0), of(5)});
    results.push_back(
        graph.add("sign", x.name + " {ignore_zero = true}", {x}, {"", type, {3}, {of(-1), of(1), of(1)}}));
  }
  graph.check(results);
}

TEST(Elementwise, CyclesDoNotDependOnTheData) {
  const auto cyclesFor = [](float value) {
    Graph graph;
    const Tensor x = graph.input(F32, {100}, Bits(100, bitsOf(value)));
    return graph.run({graph.add("sine", "", {graph.apply("remainder", x, x)}, x)}).cycles;
  };
  EXPECT_EQ(cyclesFor(0), cyclesFor(1e30F));
}

}  // namespace
}  // namespace opentpc::compiler::test

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "compiler/structural_ops.h"

namespace opentpc::compiler::test {
namespace {

using enum ElementType;
using testing::HasSubstr;
using testing::ThrowsMessage;

isa::Program programOf(const Graph& graph, const Tensors& results) {
  return compile(graph.source(results), "test.mlir", kTarget).program;
}

Tensor secretOf(Graph& graph, const Tensor& x) { return retyped(graph, x, x.type, /*isSecret=*/true); }

// A scalar-only region that folds with "add" by way of a loop, a vector and a dot.
std::string roundaboutAdd(Graph& graph) {
  const Tensor scalar{"", I32, {}, {0}};
  return graph.region({scalar, scalar}, [&](const Tensors& x) {
    const auto addOnce = [&](const Tensor& /*counter*/, const Tensors& sum) {
      const Tensor pair = concatenate(graph, graph.reshape(sum[0], {1}), graph.reshape(x[1], {1}), 0);
      return Tensors{graph.dot(pair, graph.constant(I32, {2}, {1}), I32)};
    };
    return repeat(graph, graph.constant(I32, {}, {1}), {x[0]}, addOnce);
  });
}

TEST(Regions, MayHoldAnyOps) {
  Graph graph;
  const Tensor x = graph.input(I32, {3, 7});
  const Tensor init = graph.input(I32, {});
  const Tensor expected = graph.reduce("add", x, init, {1});
  const std::string text =
      fmt::format("\"pphlo.reduce\"({}) ({}) {{dimensions = array<i64: 1>}}", namesOf({x, init}), roundaboutAdd(graph));
  graph.check(graph.define(text, {x, init}, {expected}));
}

TEST(Regions, FoldMoreTensorsThanAKernelHas) {
  constexpr size_t kCount = 20;
  Graph graph;
  Tensors operands(2 * kCount);
  Tensors sums;
  for (size_t i = 0; i < kCount; ++i) {
    operands[i] = graph.input(I32, {11, 70});
    operands[kCount + i] = graph.input(I32, {});
    sums.push_back(graph.reduce("add", operands[i], operands[kCount + i], {0}));
  }
  const std::string body = graph.region(Tensors(2 * kCount, operands.back()), [&](const Tensors& x) {
    Tensors added;
    for (size_t i = 0; i < kCount; ++i) added.push_back(graph.apply("add", x[i], x[kCount + i]));
    return added;
  });
  const std::string text =
      fmt::format("\"pphlo.reduce\"({}) ({}) {{dimensions = array<i64: 0>}}", namesOf(operands), body);
  graph.check(graph.define(text, operands, sums));
}

TEST(Windows, RunningSumsTakeFarLessThanQuadraticTime) {
  constexpr int64_t kLength = 1501;
  Graph graph;
  const Window window{{kLength}, {1}, {kLength - 1}, {0}, {1}};
  const Tensor sums = reduceWindow(graph, "add", graph.input(I32, {kLength}), graph.constant(I32, {}, {0}), window);
  graph.check({sums});
  EXPECT_LT(graph.run({sums}, withCores(1)).cycles, kLength * kLength / 64);
}

TEST(Windows, ALargeConvolutionTakesItsPatchesInBands) {
  Graph graph;
  const Tensor x = graph.input(F32, {1, 1, 100, 100});
  const Tensor y = convolution(graph, x, graph.input(F32, {2, 1, 32, 32}), {1, 1}, 1, 1);
  graph.check({y});
  for (const isa::Buffer& buffer : programOf(graph, {y}).buffers) EXPECT_LT(buffer.elements(), 69 * 69 * 32 * 32);
}

TEST(Sorts, PutNanLast) {
  const std::string source = R"(func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
    %y = pphlo.simple_sort %x ASC, dim = 0, num_keys = 1 : (tensor<4xf32>) -> tensor<4xf32>
    return %y : tensor<4xf32>
  })";
  constexpr uint32_t kNan = 0x7FC00000;
  EXPECT_EQ(run(source, {{bitsOf(2), kNan, bitsOf(-1), bitsOf(0)}}).outputs[0],
            (Bits{bitsOf(-1), bitsOf(0), bitsOf(2), kNan}));
}

// Writes the counter into each row in turn.
Tensors fillRows(Graph& graph, uint32_t rows, int64_t height) {
  return repeat(graph, graph.input(I32, {}, {rows}), {graph.input(I32, {height, 64})},
                [&](const Tensor& row, const Tensors& x) {
                  return Tensors{dynamicUpdate(graph, x[0], graph.broadcast(row, {1, 64}, {}), {row, row})};
                });
}

TEST(Loops, UpdateTheirValuesInPlace) {
  const auto cyclesOfTenPasses = [](int64_t height) {
    Graph none;
    Graph ten;
    const Tensors filled = fillRows(ten, 10, height);
    ten.check(filled);
    return ten.run(filled).cycles - none.run(fillRows(none, 0, height)).cycles;
  };
  EXPECT_EQ(cyclesOfTenPasses(1000), cyclesOfTenPasses(10));
}

TEST(Loops, RefuseASecretCondition) {
  Graph graph;
  const Tensor count = secretOf(graph, graph.input(I32, {}, {1}));
  const Tensors results = repeat(graph, count, {count}, [](const Tensor& /*counter*/, const Tensors& x) { return x; });
  EXPECT_THAT([&] { programOf(graph, results); }, ThrowsMessage<isa::InputError>(HasSubstr("secret condition")));
}

TEST(Loops, CannotReturnASecretAsPublic) {
  Graph graph;
  const Tensor x = graph.input(I32, {}, {1});
  const Tensor secret = secretOf(graph, x);
  Tensors results =
      repeat(graph, x, {x}, [&](const Tensor& /*counter*/, const Tensors& /*x*/) { return Tensors{secret}; });
  graph.check(results);

  std::string source = graph.source(results);
  const std::string hidden = results[0].typeText();
  for (const char* before : {"return", ") -> ("})
    source.replace(source.find(hidden, source.rfind(before)), hidden.size(), x.typeText());
  source.replace(source.find(hidden), hidden.size(), x.typeText());
  EXPECT_THAT([&] { compile(source, "test.mlir", kTarget); },
              ThrowsMessage<isa::InputError>(HasSubstr("result 0 depends on a secret")));
}

TEST(Secrets, ChangeNoCycle) {
  const auto cyclesWith = [](uint32_t value) {
    Graph graph(value);
    const Tensor index = secretOf(graph, graph.input(I32, {}, {value}));
    const Tensor x = graph.input(I32, {9, 70});
    const Tensor chosen =
        branch(graph, index, {[&] { return graph.apply("divide", x, x); }, [&] { return Tensor(x); }});
    const Tensor updated = dynamicUpdate(graph, chosen, dynamicSlice(graph, x, {index, index}, {1, 5}), {index, index});
    return graph.run(sort(graph, SortOp::Simple, {updated}, 0, /*ascends=*/true)).cycles;
  };
  EXPECT_EQ(cyclesWith(0), cyclesWith(1));
  EXPECT_EQ(cyclesWith(0), cyclesWith(1000));
}

TEST(Buffers, AreReusedOnceDead) {
  Graph graph;
  Tensor x = graph.input(I32, {100});
  for (int step = 0; step < 30; ++step) x = graph.apply("subtract", x, reverse(graph, x, {0}));
  graph.check({x});
  EXPECT_EQ(programOf(graph, {x}).buffers.size(), 4);  // the input, the output, and two that take turns
}

}  // namespace
}  // namespace opentpc::compiler::test

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "compiler/numbers.h"

namespace opentpc::compiler::test {
namespace {

Numbers draw(const Type& type, long double low, long double high, int count) {
  const std::string source = fmt::format(R"(
    func.func @main(%low: tensor<{0}>, %high: tensor<{0}>) -> {1} {{
      %x = "pphlo.rng"(%low, %high) : (tensor<{0}>, tensor<{0}>) -> {1}
      return %x : {1}
    }})",
                                         type.name(), type.tensor(std::to_string(count)));
  return evaluate(source, {{type, {low}}, {type, {high}}}, {type})[0];
}

TEST(Random, SeedZeroGivesThePublishedSplitMix64Sequence) {
  // Scaling by 2^64 - 1 takes one off.
  EXPECT_EQ(draw("ui64", 0, UINT64_MAX, 3),
            (Numbers{0xE220A8397B1DCDAF - 1, 0x6E789E6AA1B965F4 - 1, 0x06C45D188009454F - 1}));
}

TEST(Random, DrawsFillTheirRangeEvenly) {
  constexpr int kCount = 20000;
  for (const Type type : {"i8", "i32", "i64", "f16", "bf16", "f32", "f64"}) {
    const Numbers draws = draw(type, -100, 100, kCount);
    EXPECT_GE(std::ranges::min(draws), -100) << type;
    EXPECT_LT(std::ranges::max(draws), 100) << type;
    for (int edge = -75; edge < 100; edge += 25)
      EXPECT_NEAR(std::ranges::count_if(draws, [&](long double x) { return x < edge; }), kCount * (edge + 100) / 200.0,
                  300)
          << type;
  }
}

TEST(Random, EachPassOfALoopDrawsAfresh) {
  const std::string source = R"(
    func.func @main(%low: tensor<f64>, %high: tensor<f64>) -> tensor<2xf64> {
      %zeros = pphlo.constant dense<0.0> : tensor<2xf64>
      %start = pphlo.constant dense<0> : tensor<i32>
      %one = pphlo.constant dense<1> : tensor<i32>
      %passes = pphlo.constant dense<3> : tensor<i32>
      %r:2 = pphlo.while(%i = %start, %last = %zeros) : tensor<i32>, tensor<2xf64> cond {
        %more = pphlo.less %i, %passes : (tensor<i32>, tensor<i32>) -> tensor<i1>
        pphlo.return %more : tensor<i1>
      } do {
        %x = "pphlo.rng"(%low, %high) : (tensor<f64>, tensor<f64>) -> tensor<2xf64>
        %next = pphlo.add %i, %one : tensor<i32>
        pphlo.return %next, %x : tensor<i32>, tensor<2xf64>
      }
      return %r#1 : tensor<2xf64>
    })";
  const Numbers sequence = draw("f64", 0, 1, 6);
  EXPECT_EQ(evaluate(source, {{"f64", {0}}, {"f64", {1}}}, {"f64"})[0], (Numbers{sequence[4], sequence[5]}));
}

}  // namespace
}  // namespace opentpc::compiler::test

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <climits>
#include <functional>

#include "opentpc/isa/intrinsics.h"
#include "sim/harness.h"

namespace opentpc::test {
namespace {

using namespace intrinsics;
using testing::ElementsAre;
using testing::HasSubstr;

struct Inputs {
  int5 a;
  int5 b;
  int mask;
  int5 income;
  bool predicate;
  bool polarity;
};

// One IRF operation three times over: as arithmetic on wide integers, as an intrinsic and as instructions.
struct Operation {
  std::string name;
  std::function<int64_t(const Inputs&, int dim)> lane;
  std::function<int5(const Inputs&)> intrinsic;
  std::vector<std::string>
      instructions;  // I2 and I3 are a and b, S2 and S3 their lane 0; I4 is the result; {0} the mask
  bool takesMask = true;
};

int64_t shiftedRight(int32_t value, int32_t operand) {
  const int count = (operand & 0x7F) - (operand & 0x80);
  if (std::abs(count) > 31) return 0;
  const int64_t bits = static_cast<uint32_t>(value);
  return count >= 0 ? bits / (int64_t{1} << count) : bits * (int64_t{1} << -count);
}

template <auto kIntrinsic>
Operation binary(const std::string& name, const std::function<int64_t(int64_t, int64_t)>& lane) {
  return {name,
          [=](const Inputs& in, int dim) { return lane(in.a[dim], in.b[dim]); },
          [](const Inputs& in) { return kIntrinsic(in.a, in.b, in.mask, 0, in.income, in.predicate, in.polarity); },
          {"nop; " + name + ".i32 {0} I4, I2, I3"}};
}

template <auto kIntrinsic, int kSwitches = 0>
Operation unary(const std::string& name, const std::vector<std::string>& instructions,
                const std::function<int64_t(int64_t)>& lane) {
  return {name, [=](const Inputs& in, int dim) { return lane(in.a[dim]); },
          [](const Inputs& in) { return kIntrinsic(in.a, in.mask, kSwitches, in.income, in.predicate, in.polarity); },
          instructions};
}

std::vector<Operation> operations() {
  const auto pick = [](const Inputs& in, int dim) -> int64_t {
    const uint32_t lane = static_cast<uint32_t>(in.b[0]) / (1U << (3 * dim)) % 8;
    return lane < 5 ? in.a[lane] : 0;
  };
  return {
      binary<i_i32_add>("add", std::plus()),
      binary<i_i32_sub>("sub", std::minus()),
      binary<i_i32_mul>("mul", std::multiplies()),
      binary<i_i32_and>("and", std::bit_and()),
      binary<i_i32_or>("or", std::bit_or()),
      binary<i_i32_xor>("xor", std::bit_xor()),
      binary<i_i32_min>("min", [](int64_t a, int64_t b) { return std::min(a, b); }),
      binary<i_i32_max>("max", [](int64_t a, int64_t b) { return std::max(a, b); }),
      binary<i_i32_shr>(
          "shr", [](int64_t a, int64_t b) { return shiftedRight(static_cast<int32_t>(a), static_cast<int32_t>(b)); }),
      unary<i_i32_abs>("abs", {"nop; abs.i32 {0} I4, I2"},
                       [](int64_t a) { return std::min<int64_t>(std::abs(a), INT_MAX); }),
      unary<i_i32_abs, SW_NO_SAT>("abs_no_sat", {"nop; abs.i32 no_sat {0} I4, I2"},
                                  [](int64_t a) { return std::abs(a); }),
      unary<i_i32_not>("not", {"nop; not.i32 {0} I4, I2"}, [](int64_t a) { return -a - 1; }),
      unary<i_i32_mov>("mov", {"nop; mov {0} I4, I2", "mov {1} I4, I2"}, std::identity()),
      {"set_indx",
       [](const Inputs& in, int) { return in.a[0]; },
       [](const Inputs& in) { return set_indx(in.a[0], in.income, in.mask, 0, in.predicate, in.polarity); },
       {"set_indx I4, {0}, S2", "nop; set_indx I4, {0}, S2", "nop; nop; nop; set_indx I4, {0}, S2"}},
      {"prmt_indx",
       pick,
       [](const Inputs& in) { return prmt_indx(in.a, in.b[0], 0, in.income, in.predicate, in.polarity); },
       {"prmt_indx I4, I2, S3", "nop; nop; nop; prmt_indx I4, I2, S3"},
       false},
  };
}

// Over the rounds, each edge value meets each other in some lane.
constexpr auto kEdges = std::to_array<int32_t>(
    {0, 1, -1, 2, 31, 32, -31, -32, 0x4688, 128, 65536, INT_MAX, INT_MIN, INT_MIN + 1, 0x12345678});
constexpr size_t kRounds = kEdges.size() * kEdges.size() / 5;
constexpr int5 kIncome{101, 102, 103, 104, 105};

Inputs inputsOf(size_t round, int mask, int guard) {
  Inputs in{.mask = mask, .income = kIncome, .predicate = guard % 2 != 0, .polarity = guard / 2 != 0};
  for (size_t dim = 0; dim < 5; ++dim) {
    in.a[dim] = kEdges[(dim * kRounds + round) / kEdges.size()];
    in.b[dim] = kEdges[(dim * kRounds + round) % kEdges.size()];
  }
  return in;
}

int5 expectedOf(const Operation& operation, const Inputs& in) {
  int5 result = in.income;
  for (int dim = 0; dim < 5; ++dim) {
    const bool isWritten = in.predicate != in.polarity && (!operation.takesMask || (in.mask >> dim) % 2 != 0);
    if (isWritten) result[dim] = static_cast<int32_t>(operation.lane(in, dim));
  }
  return result;
}

class EveryIrfOperation : public testing::TestWithParam<Operation> {};

TEST_P(EveryIrfOperation, IntrinsicHonoursMaskIncomePredicateAndPolarity) {
  for (size_t round = 0; round < kRounds; ++round) {
    for (int mask = 0; mask < 32; ++mask) {
      for (int guard = 0; guard < 4; ++guard) {
        const Inputs in = inputsOf(round, mask, guard);
        ASSERT_EQ(GetParam().intrinsic(in), expectedOf(GetParam(), in)) << round << ' ' << mask << ' ' << guard;
      }
    }
  }
}

// For each round it loads a and b from tensor 0, then appends I4 to tensor 1 for each mask and guard.
std::string sweepKernel(const std::string& instruction, bool withMaskRegister) {
  std::string body;
  for (const int reg : {2, 3}) {
    for (int dim = 0; dim < 5; ++dim) body += fmt::format("ld_g inc_4 b{:05b} I{}, AD0\n", 1 << dim, reg);
  }
  body += nops(4) + "mov_irf_dim 0 S2, I2\nmov_irf_dim 0 S3, I3\n";
  for (int mask = 0; mask < 32; ++mask) {
    const std::string immediate = fmt::format("b{:05b}", mask);
    body += fmt::format("mov.i32 S4, {}\n{}mov M2, S4\n", mask + 64, nops(3));
    for (const char* guard : {"SP1", "SP2", "!SP1", "!SP2"}) {
      body += "mov I4, I5\n" + fmt::format(fmt::runtime(instruction), withMaskRegister ? "M2" : immediate, immediate) +
              ", " + guard + '\n' + nops(3);
      for (int dim = 0; dim < 5; ++dim) body += fmt::format("mov_irf_dim {} S{}, I4\n", dim, 10 + dim);
      body += nops(2);
      for (int dim = 0; dim < 5; ++dim) body += fmt::format("st_g inc_4 AD1, S{}\n", 10 + dim);
    }
  }
  std::string start = "mov SP1, 0\nmov SP2, 1\ngen_addr AD0, 0, I0\ngen_addr AD1, 1, I0\n";
  for (int dim = 0; dim < 5; ++dim) start += fmt::format("set_indx I5, b{:05b}, {}\n", 1 << dim, kIncome[dim]);
  return start + nops(7) + "again:\n" + body + spaced("sub.i32 S0, S0, 1\ncmp_grt.i32 SP3, S0, 0\njmpr again, SP3") +
         "halt";
}

TEST_P(EveryIrfOperation, InstructionHonoursMaskIncomePredicateAndPolarity) {
  Words operands;
  Words expected;
  for (size_t round = 0; round < kRounds; ++round) {
    for (const int5& operand : {inputsOf(round, 0, 0).a, inputsOf(round, 0, 0).b})
      operands.insert(operands.end(), operand.begin(), operand.end());
    for (int i = 0; i < 32 * 4; ++i) {
      const int5 result = expectedOf(GetParam(), inputsOf(round, i / 4, i % 4));
      expected.insert(expected.end(), result.begin(), result.end());
    }
  }
  const Launch setup{.tensors = {{{std::ssize(operands)}, operands}, {{std::ssize(expected)}}}, .scalars = {kRounds}};
  for (const std::string& instruction : GetParam().instructions) {
    for (const bool withMaskRegister : {false, true}) {
      const Outcome outcome = run(sweepKernel(instruction, withMaskRegister), setup);
      ASSERT_EQ(outcome.error, "");
      EXPECT_TRUE(outcome.tensors[1] == expected) << instruction << (withMaskRegister ? " with M2" : "");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Irf, EveryIrfOperation, testing::ValuesIn(operations()),
                         [](const auto& test) { return test.param.name; });

std::string withLanes(const std::string& reg, const int5& lanes) {
  std::string text;
  for (int dim = 0; dim < 5; ++dim) text += fmt::format("set_indx {}, b{:05b}, {}\n", reg, 1 << dim, lanes[dim]);
  return text + nops(2);
}

TEST(Irf, MovIrfDimTakesOneLaneOrKeepsItsIncome) {
  const int5 source{0, -1, INT_MAX, INT_MIN, 7};
  for (int dim = 0; dim < 5; ++dim) {
    for (int guard = 0; guard < 4; ++guard) {
      const bool predicate = guard % 2 != 0;
      const bool polarity = guard / 2 != 0;
      const int32_t expected = guard == 1 || guard == 2 ? source[dim] : 99;
      EXPECT_EQ(mov_irf_dim(source, dim, 0, 99, predicate, polarity), expected);
      const std::string kernel = fmt::format("mov SP1, {:d}\n{}mov_irf_dim {} S0, I2, {}SP1", predicate,
                                             withLanes("I2", source), dim, polarity ? "!" : "");
      EXPECT_THAT(valueAfter(kernel, "S0", {.scalars = {99}}), ElementsAre(expected));
    }
  }
  EXPECT_THAT(valueAfter(withLanes("I2", source) + "mov_irf_dim both 3 Z4, I2", "S5"), ElementsAre(~0U));
  EXPECT_THROW(mov_irf_dim(source, 5, 0), std::out_of_range);
}

TEST(Irf, IntrinsicsRunByDefaultAndTakeScalars) {
  EXPECT_EQ(i_i32_sub(10, {1, 2, 3, 4, 5}, 0b00101, 0, 0), int5(9, 0, 7, 0, 0));
  EXPECT_EQ(prmt_indx({1, 2, 3, 4, 5}, 0x4688, 0), int5(1, 2, 3, 4, 5));
  EXPECT_EQ(prmt_indx({1, 2, 3, 4, 5}, 0x4688, 0, {}, false), int5(0));
  EXPECT_EQ(mov_irf_dim({1, 2, 3, 4, 5}, 4, 0), 5);
}

TEST(Irf, ScalarIsTheMinuendAndTheShiftCount) {
  const std::string start = withLanes("I2", {1, 2, 3, 4, -5});
  EXPECT_THAT(valueAfter(start + "sub.i32 b11111 I3, S0, I2", "I3", {.scalars = {10}}), ElementsAre(9, 8, 7, 6, 15));
  EXPECT_THAT(valueAfter(start + "shl.i32 b11111 I3, I2, 4", "I3"), ElementsAre(16, 32, 48, 64, 0xFFFFFFB0));
  EXPECT_THAT(valueAfter(start + "shl.i32 b11111 I3, I2, -1", "I3"), ElementsAre(0, 1, 1, 2, 0x7FFFFFFD));
}

TEST(Irf, CompareHoldsIfItHoldsInEveryLaneOfTheMask) {
  const std::string start = withLanes("I2", {-1, 2, 3, 4, 5});
  for (const auto& [compare, holds] : std::vector<std::pair<std::string, uint32_t>>{{"cmp_less.i32 b00001", 1},
                                                                                    {"cmp_less.i32 b00111", 0},
                                                                                    {"cmp_leq.i32 b00111", 1},
                                                                                    {"cmp_eq.i32 b00100", 1},
                                                                                    {"cmp_neq.i32 b00100", 0},
                                                                                    {"cmp_grt.i32 b11000", 1},
                                                                                    {"cmp_grt.i32 b00001", 0},
                                                                                    {"cmp_geq.i32 b11100", 1}}) {
    EXPECT_THAT(valueAfter(start + compare + " SP1, I2, 3", "SP1"), ElementsAre(holds)) << compare;
  }
}

TEST(Irf, ThreeSlotsWriteDifferentLanesOfOneRegister) {
  const std::string kernel = withLanes("I2", {1, 2, 3, 4, 5}) +
                             "set_indx I2, b00001, 7; add.i32 b00110 I2, I2, I2; nop; set_indx I2, b10000, 6";
  EXPECT_THAT(valueAfter(kernel, "I2"), ElementsAre(7, 4, 6, 4, 6));
}

TEST(Irf, TwoSlotsWritingOneLaneIsAHazard) {
  EXPECT_THAT(run("set_indx I2, b00011, 7; set_indx I2, b00110, 6\nhalt").error,
              HasSubstr("I2 (lane 1) is written twice"));
}

TEST(Irf, HazardsArePerLane) {
  const std::string slowWrite = "mov M1, S0\nmul.i32 M1 I1, 3, I1\n";
  EXPECT_EQ(run(slowWrite + "mov b11001 I3, I1\nmov_irf_dim 4 S1, I1\nhalt", {.scalars = {0b00110}}).error, "");
  EXPECT_THAT(run(slowWrite + "mov b01101 I3, I1\nhalt", {.scalars = {0b00110}}).error,
              HasSubstr("I1 (lane 2) is read in line 3"));
  EXPECT_THAT(
      valueAfter(slowWrite + "mov I3, I1", "I3", {.scalars = {0b00110}, .onHazard = sim::OnHazard::ReadOldValue}),
      ElementsAre(1, 1, 1, 1, 1));
}

TEST(Irf, PermutationReadsOnlyTheLanesThatItPicks) {
  const std::string kernel = "mul.i32 b10000 I1, 3, I1\nprmt_indx I2, I1, S0\nhalt";
  EXPECT_EQ(run(kernel, {.scalars = {033210}}).error, "");
  EXPECT_THAT(run(kernel, {.scalars = {043210}}).error, HasSubstr("I1 (lane 4)"));
  EXPECT_THAT(run(kernel, {.scalars = {073210}}).statistics.warnings.messages(),
              ElementsAre(HasSubstr("k.s:2:1: warning: this permutation")));
}

TEST(Irf, AFastWriteAfterASlowOneWins) {
  EXPECT_THAT(valueAfter("mul.i32 b11111 I1, 3, I1\nset_indx I1, b00010, 7\nmov b00010 I0, I1", "I0"),
              ElementsAre(0, 7, 0, 0, 0));
  EXPECT_THAT(valueAfter("mul.i32 b11111 I1, 3, I1\nset_indx I1, b00010, 7", "I1"), ElementsAre(3, 7, 3, 3, 3));
}

}  // namespace
}  // namespace opentpc::test

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "opentpc/sim/host_simd.h"
#include "sim/harness.h"

namespace opentpc::test {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr uint32_t kMin = 0x80000000;
constexpr uint32_t kMax = 0x7FFFFFFF;
constexpr uint32_t kNan = 0x7FFFFFFF;
constexpr uint32_t kOtherNan = 0xFFC00001;
constexpr uint32_t kInfinity = 0x7F800000;
constexpr uint32_t kSmallestNormal = 0x00800000;

// Runs on every kind of SIMD that this host has.
class EveryHostSimd : public testing::TestWithParam<sim::Simd> {
  void SetUp() override {
    if (GetParam() > sim::hostSimd()) GTEST_SKIP() << "this host lacks it";
    sim::limitHostSimd(GetParam());
  }
  void TearDown() override { sim::limitHostSimd(sim::Simd::Avx512); }
};

INSTANTIATE_TEST_SUITE_P(Arithmetic, EveryHostSimd,
                         testing::Values(sim::Simd::Baseline, sim::Simd::Avx2, sim::Simd::Avx512));

struct Case {
  std::string instruction;  // on S0, S1 and S2, which start as `values`
  Words values;
  uint32_t expected;
};

std::vector<Case> cases() {
  return {
      {"add.i32 S0, S1, S2", {0, kMax, 1}, kMin},
      {"add.i32 st S0, S1, S2", {0, kMax, 1}, kMax},
      {"add.u32 st S0, S1, S2", {0, ~0U, 2}, ~0U},
      {"sub.i32 neg S0, S1, S2", {0, 3, 10}, 7},
      {"sub.i32 st S0, S1, S2", {0, kMin, 1}, kMin},
      {"sub.u32 st S0, S1, S2", {0, 1, 2}, 0},
      {"max.i32 S0, S1, S2", {0, ~0U, 1}, 1},
      {"max.u32 S0, S1, S2", {0, ~0U, 1}, ~0U},
      {"min.i32 S0, S1, S2", {0, ~0U, 1}, ~0U},
      {"abs.i32 S0, S1", {0, kMin}, kMax},
      {"abs.i32 no_sat S0, S1", {0, kMin}, kMin},
      {"abs.f32 S0, S1", {0, bits(-2)}, bits(2)},
      {"and.f32 S0, S1, S2", {0, 12, 10}, 8},
      {"or.i32 S0, S1, S2", {0, 12, 10}, 14},
      {"xor.u32 S0, S1, S2", {0, 12, 10}, 6},
      {"not.i32 S0, S1", {0, 1}, ~1U},
      {"shr.i32 S0, S1, S2", {0, kMin, 0x104}, 0x08000000},
      {"shl.i32 S0, S1, S2", {0, 1, 32}, 0},
      {"shl.i32 S0, S1, S2", {0, 16, 0xFE}, 4},
      {"ash.i32 S0, S1, S2", {0, -7U, -1U}, -4U},
      {"ash.i32 rhu S0, S1, S2", {0, -7U, -1U}, -3U},
      {"ash.i32 S0, S1, S2", {0, -7U, -100U}, -1U},
      {"ash.u32 rhu S0, S1, S2", {0, kMin, -32U}, 1},
      {"ash.i32 S0, S1, S2", {0, -3U, 4}, -48U},
      {"ash.i32 S0, S1, S2", {0, 3, 30}, kMax},
      {"ash.i32 S0, S1, S2", {0, -1U, 40}, kMin},
      {"add.f32 S0, S1, S2", {0, bits(1.5), bits(2)}, bits(3.5)},
      {"add.f32 S0, S1, S2", {0, kInfinity, kInfinity | kMin}, kNan},
      {"add.f32 S0, S1, S2", {0, kSmallestNormal, kSmallestNormal - 1}, kSmallestNormal},
      {"sub.f32 neg S0, S1, S2", {0, bits(1.5), bits(2)}, bits(0.5)},
      {"mul.f32 S0, S1, S2", {0, kSmallestNormal, bits(-0.5)}, kMin},
      {"mul.f32 S0, S1, S2", {0, kOtherNan, bits(1)}, kNan},
      {"mac.f32 S0, S1, S2", {bits(-1), bits(1 + 0x1p-23F), bits(1 - 0x1p-23F)}, bits(-0x1p-46F)},
      {"mac.f32 neg S0, S1, S2", {bits(10), bits(2), bits(3)}, bits(4)},
      {"mac.f32 S0, S1, S2", {0, kSmallestNormal, bits(-0.5)}, kMin},
      {"mac.f32 S0, S1, S2", {0, kSmallestNormal - 1, bits(1e30F)}, 0},
      {"max.f32 S0, S1, S2", {0, bits(1), kOtherNan}, kNan},
      {"max.f32 S0, S1, S2", {0, kMin, 0}, 0},
      {"min.f32 S0, S1, S2", {0, 0, kMin | 5}, kMin},
      {"min.f32 S0, S1, S2", {0, bits(-1), bits(-2)}, bits(-2)},
      {"nearbyint.f32 S0, S1", {0, bits(2.5)}, bits(2)},
      {"nearbyint.f32 rhaz S0, S1", {0, bits(-2.5)}, bits(-3)},
      {"nearbyint.f32 rd S0, S1", {0, kMin | 1}, kMin},
      {"nearbyint.f32 ru S0, S1", {0, bits(2.25)}, bits(3)},
      {"convert.f32 target_type=int32 S0, S1", {0, bits(3.5)}, 4},
      {"convert.f32 target_type=int32 rz S0, S1", {0, bits(-3.75)}, -3U},
      {"convert.f32 target_type=int32 rz S0, S1", {0, bits(0x1p31F)}, kMax},
      {"convert.f32 target_type=int32 rz S0, S1", {0, kInfinity | kMin}, kMin},
      {"convert.f32 target_type=int32 rz S0, S1", {0, kOtherNan}, 0},
      {"convert.f32 target_type=uint32 rz S0, S1", {0, bits(0x1.8p31F)}, 0xC0000000},
      {"convert.f32 target_type=uint32 rd S0, S1", {0, bits(-0.5)}, 0},
      {"convert.i32 target_type=fp32 S0, S1", {0, 0x1000001}, bits(0x1000000)},
      {"convert.i32 target_type=fp32 rhaz S0, S1", {0, 0x1000001}, bits(0x1000002p0F)},
      {"convert.i32 target_type=fp32 rd S0, S1", {0, -0x1000001U}, bits(-0x1000002p0F)},
      {"convert.i32 target_type=fp32 ru S0, S1", {0, -0x1000003U}, bits(-0x1000002p0F)},
      {"convert.u32 target_type=fp32 rz S0, S1", {0, ~0U}, bits(0x1.fffffep31F)},
      {"convert.u32 target_type=int32 S0, S1", {0, ~0U}, kMax},
  };
}

const std::string& broadcastAll() {
  static const std::string kSource = spaced("mov.i32 V0, S0\nmov.i32 V1, S1\nmov.i32 V2, S2");
  return kSource;
}

std::string onVectors(const std::string& instruction) {
  return std::regex_replace(instruction, std::regex("S(P?[0-9])"), "V$1");
}

TEST_P(EveryHostSimd, ScalarAndVectorUnitsGiveTheKnownResults) {
  for (const Case& known : cases()) {
    SCOPED_TRACE(known.instruction);
    EXPECT_THAT(valueAfter(known.instruction, "S0", {.scalars = known.values}), ElementsAre(known.expected));
    EXPECT_THAT(valueAfter(broadcastAll() + onVectors(known.instruction), "V0", {.scalars = known.values}),
                Each(known.expected));
  }
}

TEST_P(EveryHostSimd, ComparesAndSelectsAgreeWithTheKnownOrder) {
  struct Order {
    std::string type;
    uint32_t a;
    uint32_t b;
    std::string holding;
  };
  const std::vector<Order> orders = {{"i32", ~0U, 1, "neq less leq"}, {"u32", ~0U, 1, "neq grt geq"},
                                     {"i32", 5, 5, "eq leq geq"},     {"f32", bits(-1), bits(-2), "neq grt geq"},
                                     {"f32", kMin, 0, "eq leq geq"},  {"f32", 1, 2, "eq leq geq"},
                                     {"f32", kNan, kNan, "neq"}};
  for (const Order& order : orders) {
    for (const char* condition : {"eq", "neq", "less", "leq", "grt", "geq"}) {
      const bool holds = fmt::format(" {} ", order.holding).find(fmt::format(" {} ", condition)) != std::string::npos;
      const Launch setup{.scalars = {77, order.a, order.b}};
      const std::string compare = fmt::format("cmp_{}.{} SP1, S1, S2", condition, order.type);
      SCOPED_TRACE(compare);
      EXPECT_THAT(valueAfter(compare, "SP1", setup), ElementsAre(holds ? 1 : 0));
      EXPECT_THAT(valueAfter(broadcastAll() + onVectors(compare), "VP1", setup), Each(holds ? ~0U : 0));
      EXPECT_THAT(
          valueAfter(broadcastAll() + fmt::format("sel_{}.{} V3, V1, V2, V0, 3", condition, order.type), "V3", setup),
          Each(holds ? 77 : 3));
    }
  }
  EXPECT_THAT(valueAfter("cmp_eq.i32 mask_eq_zero SP1, S0, 5", "SP1", {.scalars = {10}}), ElementsAre(1));
  EXPECT_THAT(valueAfter("sel_eq.i32 mask_eq_zero V1, V_LANE_ID_32, 1, V_LANE_ID_32, V2", "V1"),
              testing::IsSupersetOf({2U, 62U, kUnwritten}));
}

TEST(Arithmetic, IntegerProductsGiveTheirHighWords) {
  const Launch setup{.scalars = {0, -3U, 0x40000000}};
  EXPECT_THAT(valueAfter("mul.i32 upper32 S0, S1, S2", "S0", setup), ElementsAre(~0U));
  EXPECT_THAT(valueAfter("mul.u32 upper32 S0, S1, S2", "S0", setup), ElementsAre(0x3FFFFFFF));
  EXPECT_THAT(valueAfter(broadcastAll() + "mul.u32 D0, V1, V2", "V0", setup), Each(0x40000000));
  EXPECT_THAT(valueAfter(broadcastAll() + "mul.u32 D0, V1, V2", "V1", setup), Each(0x3FFFFFFF));
  EXPECT_THAT(valueAfter(broadcastAll() + "mul.i32 double_and_round32 V0, V1, V2", "V0", setup), Each(~0U));
}

TEST(Arithmetic, CarryAndBorrowChainTwoWords) {
  const Launch setup{.scalars = {~0U, 1, 5}};
  for (const auto& [chain, expected] : std::vector<std::pair<std::string, uint32_t>>{
           {"add.u32 S3, S0, S1\nadd.u32 carry S2, S2, 0", 6},
           {"add.u32 S3, S1, S1\nadd.u32 no_carry_gen S3, S0, S1\nadd.u32 carry S2, S2, 0", 5},
           {"sub.u32 S3, S1, S0\nsub.u32 borrow S2, S2, 0", 4}}) {
    EXPECT_THAT(valueAfter(chain, "S2", setup), ElementsAre(expected)) << chain;
    EXPECT_THAT(valueAfter(broadcastAll() + onVectors(chain), "V2", setup), Each(expected)) << chain;
  }
}

TEST(Arithmetic, PairedFormsGiveEachHalfItsOwnSource) {
  const std::string start = spaced("mov.f32 V0, 1.0\nmov.f32 V1, 2.0\nmov.f32 V2, 10.0\nmov.f32 V3, 20.0");
  for (const auto& [instruction, first, second] :
       std::vector<std::tuple<std::string, float, float>>{{"add.f32 x2 D0, D2, V1, V0", 12, 21},
                                                          {"sub.f32 neg x2 D0, D2, V1, 5.0", -8, -15},
                                                          {"mul.f32 x2 D0, 3.0, V2, V0", 30, 3},
                                                          {"mac.f32 x2 D0, D2, V1, V0", 21, 22},
                                                          {"madd.f32 neg x2 D0, D0, V2, D2, V3", 0, -20},
                                                          {"mov x2 D0, D2", 10, 20},
                                                          {"madd.f32 V0, V1, V2, V3", 40, 2}}) {
    EXPECT_THAT(valueAfter(start + instruction, "V0"), Each(bits(first))) << instruction;
    EXPECT_THAT(valueAfter(start + instruction, "V1"), Each(bits(second))) << instruction;
  }
}

TEST_P(EveryHostSimd, AVectorPredicateMasksBytes) {
  const std::string start = spaced("mov.i32 V1, 0\nmov VP1, 0x1e3\nmov 1 VP1, 0");
  Words expected(64);
  for (size_t group = 0; group < 8; ++group)
    std::ranges::copy(group == 1 ? Words(3) : Words{0x00003344, 0x11223300, 0x00000044}, &expected[8 * group]);
  EXPECT_EQ(valueAfter(start + "or.i32 V1, V1, 0x11223344, VP1", "V1"), expected);
  for (uint32_t& word : expected) word ^= 0x11223344;
  EXPECT_EQ(valueAfter(start + "mov.i32 V1, 0x11223344, !VP1", "V1"), expected);
}

TEST(Moves, BetweenRegisterFiles) {
  EXPECT_THAT(valueAfter("mov.i8 V1, 0x1234", "V1"), Each(0x34343434));
  EXPECT_THAT(valueAfter("mov.bf16 V1, 0x51234", "V1"), Each(0x12341234));
  EXPECT_THAT(valueAfter("mov SP1, S0", "SP1", {.scalars = {6}}), ElementsAre(0));
  EXPECT_THAT(valueAfter("mov VP1, SP0", "VP1"), Each(~0U));
  EXPECT_THAT(valueAfter("mov VP1, V_LANE_ID_32", "VP1"), ElementsAre(0x76543210, 0xFEDCBA98, 0x76543210, 0xFEDCBA98,
                                                                      0x76543210, 0xFEDCBA98, 0x76543210, 0xFEDCBA98));
  EXPECT_THAT(valueAfter(spaced("mov VP1, 0x55555555") + "mov V1, VP1", "V1"), Each(5));
  EXPECT_EQ(valueAfter("mov V1, V_LANE_ID_8", "V1")[1], 0x07060504);
  EXPECT_EQ(valueAfter("mov V1, V_LANE_ID_16", "V1")[1], 0x00030002);
  EXPECT_THAT(valueAfter(spaced("mov ST_RMW_REG, S0") + "mov S1, ST_RMW_REG", "S1", {.scalars = {9}}), ElementsAre(9));
  EXPECT_THAT(valueAfter("nop\nnop\nmov S1, PC", "S1"), ElementsAre(64));
}

TEST(Moves, TheConstantPredicatesIgnoreWrites) {
  EXPECT_THAT(valueAfter("mov SP0, 0", "SP0"), ElementsAre(1));
  EXPECT_THAT(valueAfter("not.b VP0, VP0", "VP0"), Each(~0U));
}

TEST_P(EveryHostSimd, CrossLaneMovesStayInTheirGroups) {
  const std::string start = spaced("mov.i32 V1, 99\nmov V2, V_LANE_ID_32");
  const auto lanesAfter = [&](const std::string& move) { return valueAfter(start + move, "V1"); };
  const auto expected = [](const auto& laneOf) {
    Words words = counting(64);
    std::ranges::transform(words, words.begin(), laneOf);
    return words;
  };
  EXPECT_EQ(lanesAfter("shuffle.i32 V1, V2, 0xa3"), expected([](uint32_t i) { return i / 16 * 16 + 11; }));
  EXPECT_THAT(lanesAfter("shuffle.i32 V1, V2, 0x23"), Each(99));
  EXPECT_EQ(lanesAfter("mov_g g_en=2 dg_en=0b0101 V1, V2, -1"),
            expected([](uint32_t i) { return i % 32 / 8 == 1 ? i - 8 : 99; }));
  EXPECT_EQ(lanesAfter("mov_dg src=3 dst=1 wr_lg=1 wr_ug=0 V1, V2, 0xff"),
            expected([](uint32_t i) { return i == 16 || i == 17 ? i + 32 : 99; }));
  EXPECT_EQ(lanesAfter("mov_dg all sdg0=2 sdg1=3 sdg2=0 sdg3=1 weg0=3 weg1=3 weg2=3 weg3=2 V1, V2, -1"),
            expected([](uint32_t i) { return i / 8 == 6 ? 99 : i ^ 32U; }));
}

}  // namespace
}  // namespace opentpc::test

#include <gmock/gmock.h>

#include "sim/vectors.h"

namespace opentpc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Every pair of bytes, against C++.
template <typename T, typename Result = T, typename Expected>
void expectForAllPairs(const std::string& line, const Expected& expected) {
  Elements a{8, counting(1U << 16U)};
  Elements b = a;
  for (uint32_t& value : b.values) value >>= 8U;
  const Words got = mapElements(line, {a, b}, 8 * sizeof(Result));
  for (size_t i = 0; i < got.size(); ++i)
    ASSERT_EQ(static_cast<Result>(got[i]),
              static_cast<Result>(expected(static_cast<T>(a.values[i]), static_cast<T>(b.values[i]))))
        << line << ": " << i;
}

TEST(Bytes, SumsWrapOrSaturate) {
  expectForAllPairs<int8_t>("add.i8 V8, V0, V1", [](int a, int b) { return a + b; });
  expectForAllPairs<int8_t>("add.i8 st V8, V0, V1", [](int a, int b) { return std::clamp(a + b, -128, 127); });
  expectForAllPairs<uint8_t>("sub.u8 st neg V8, V0, V1", [](int a, int b) { return std::max(b - a, 0); });
  expectForAllPairs<uint8_t>("add.u8 V9, V0, V1\nadd.u8 carry V8, V0, 0",
                             [](int a, int b) { return a + (a + b) / 256; });
  expectForAllPairs<uint8_t>("sub.u8 V9, V0, V1\nsub.u8 borrow V8, V0, 0",
                             [](int a, int b) { return a - (a < b ? 1 : 0); });
}

TEST(Bytes, ProductsWiden) {
  expectForAllPairs<int8_t, int32_t>("mul.i8 A8, V0, V1", [](int a, int b) { return a * b; });
  expectForAllPairs<uint8_t, int32_t>("mul.u8 A8, V0, V1\nmac.u8 neg acc_i32 A8, V0, 3",
                                      [](int a, int b) { return a * b - 3 * a; });
  expectForAllPairs<int8_t, int16_t>("mov.i16 V4, 20000\nmov V5, V4\nmadd.i8 st acc_i16 D8, V0, V1, D4",
                                     [](int a, int b) { return std::min(20000 + a * b, 32767); });
  expectForAllPairs<int8_t, int32_t>(
      "mov.i8 V2, -5\nmov ZP_REG, V2\nmul.i8 A8, V0, 1\nmac.i8 x2 neg_zp ZP_REG A8, V0, V1, V1, V1",
      [](int a, int b) { return a + a * b + b * b + 5 * (a + b); });
  expectForAllPairs<int8_t>("mov.i8 V8, 9\nmov.i8 V2, -3\nmsac.i8 rhu V8, V0, V1, V2, -1", [](int a, int b) {
    return std::clamp(std::floor((std::floor(a * b / 8.0 + 0.5) + 9) / 2 + 0.5), -128.0, 127.0);
  });
}

TEST(Bytes, ShiftsAndOrder) {
  expectForAllPairs<int8_t>("ash.i8 V8, V0, V1",
                            [](int a, int b) { return std::clamp(std::floor(std::ldexp(a, b)), -128.0, 127.0); });
  expectForAllPairs<uint8_t>("and.u8 V1, V1, 15\nshr.i8 V8, V0, V1", [](int a, int b) { return a >> (b % 16); });
  expectForAllPairs<int8_t>("max.i8 V8, V0, V1", [](int a, int b) { return std::max(a, b); });
  expectForAllPairs<int8_t>("abs.i8 V8, V0", [](int a, int) { return std::min(std::abs(a), 127); });
  expectForAllPairs<uint8_t>("mov.u8 V2, 1\nsel2_grt.u8 D10, V0, V1, V2, 2\nxor.u8 V8, V10, V11",
                             [](int a, int b) { return a > b ? a ^ 1 : b ^ 2; });
  expectForAllPairs<uint8_t>("not.u8 V2, V0\nand.u8 andn V8, V2, 0x0f", [](int a, int) { return ~a & 0xF0; });
}

TEST(Bits, AreCountedFoundAndReversed) {
  const auto of = [](const std::string& instruction) {
    return mapElements(instruction + " V8, V0", {{16, {0, 0x0130, 0xFFFF}}}, 16);
  };
  EXPECT_THAT(of("popcnt.u16 set=1"), ElementsAre(0, 3, 16));
  EXPECT_THAT(of("popcnt.u16 set=0"), ElementsAre(16, 13, 0));
  EXPECT_THAT(of("find_first.u16 set=1 start_lsb"), ElementsAre(16, 4, 0));
  EXPECT_THAT(of("find_first.u16 set=1 start_msb"), ElementsAre(16, 8, 15));
  EXPECT_THAT(of("find_first.u16 set=0 start_msb"), ElementsAre(15, 15, 16));
  EXPECT_THAT(of("brev.u16"), ElementsAre(0, 0x0C80, 0xFFFF));
}

TEST(Widening, TakesThePredicateOfTheSourceElement) {
  const std::string kernel = "mov.i32 V8, 7\nmov.i32 V9, 7\ncmp_grt.i16 VP1, V0, 1\nmul.i16 D8, V0, 10, VP1";
  EXPECT_THAT(mapElements(kernel, {{16, {1, 2, 3, 0}}}, 32), ElementsAre(7, 20, 30, 7));
}

TEST(Narrowing, ScalesRoundsAndSaturatesIntoOneLaneOrAll) {
  const Words a = {5, 0xFFFF'FFF9, 1000};
  const Words b = {0x7FFF'FFFF, 3, 0xFFFF'FFFF};
  EXPECT_THAT(mapVectors("mov.i8 V8, 0x11\nconvert_int32 lane_sel=2 rhne to_8 V8, V0, -1", {a})[0],
              ElementsAre(0x1102'1111, 0x11FC'1111, 0x117F'1111));
  EXPECT_THAT(mapVectors("convert_int32 all_lanes rd to_16 V8, D0, -1", {a, b})[0],
              ElementsAre(0x7FFF'0002, 0x0001'FFFC, 0xFFFF'01F4));
  EXPECT_THAT(mapVectors("convert_int8 rhne V8, D0, 0", {{0x0380'0201}, {0x7F04'FF05}})[0], ElementsAre(0x7348'F251));
  EXPECT_THAT(mapVectors("convert.i32 all_lanes target_type=int16 V8, D0", {a, b})[0],
              ElementsAre(0x7FFF'0005, 0x0003'FFF9, 0xFFFF'03E8));
}

TEST(Scalars, NarrowResultsSitInTheLowBits) {
  const auto after = [](const std::string& line) {
    return valueAfter(line, "S2", {.scalars = {0x1234'56FE, 0x7703, 10}}).at(0);
  };
  EXPECT_EQ(after("add.i8 S2, S0, S1"), 1);
  EXPECT_EQ(after("mul.i8 S2, S0, S1"), -6);
  EXPECT_EQ(after("mac.u8 S2, S0, S1"), 10 + 254 * 3);
  EXPECT_EQ(after("mac.i32 st S2, S0, S1"), INT32_MAX);
  EXPECT_EQ(after("convert.i8 target_type=int32 S2, S0"), -2);
  EXPECT_EQ(after("convert.i64 S2, S2, S1"), bits(0x7703'0000'000Ap0F));
  EXPECT_EQ(after("udiv.u8 div S2, S0, S1"), 254 / 3);
  EXPECT_EQ(after("udiv.u32 mod S2, S0, S1"), 0x1234'56FE % 0x7703);
}

TEST(Division, ByZeroWarnsAndGivesAllOnes) {
  EXPECT_THAT(valueAfter("udiv.u16 both_div_mod Z2, S0, S1", "S2", {.scalars = {9, 0}}), ElementsAre(0xFFFF));
  EXPECT_THAT(run("udiv.u32 div S2, S0, S1\nhalt", {.scalars = {9, 0}}).statistics.warnings.messages(),
              ElementsAre(HasSubstr("divides by zero")));
}

TEST(Division, AReaderStallsFromTheSeventhBundleToTheTwelfth) {
  const auto at = [](unsigned distance) {
    return run("udiv.u32 div S2, S0, S0\n" + nops(distance - 1) + "mov.i32 S3, S2\nhalt", {.scalars = {9}});
  };
  EXPECT_THAT(at(6).error, HasSubstr("hazard"));
  for (const unsigned distance : {7, 11, 12})
    EXPECT_EQ(at(distance).statistics.cycles[sim::Activity::Divide], 12 - distance);
}

}  // namespace
}  // namespace opentpc::test

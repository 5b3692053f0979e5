#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "sim/vectors.h"

// Float helpers, lookups, packing, squeezing, the LFSRs, ASO and the 44-bit IRF.
namespace opentpc::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

TEST(FloatFields, AreTakenApartAndPutTogether) {
  const Elements x{32, {bits(-6), bits(0.75F)}};
  EXPECT_THAT(mapElements("extract_exp.f32 V8, V0", {x}, 32), ElementsAre(2, ~0U));
  EXPECT_THAT(mapElements("extract_exp.f32 biased V8, V0", {x}, 32), ElementsAre(129, 126));
  EXPECT_THAT(mapElements("form_fp_num.f32 exp_is_num exp_add_bias V8, -2, V0, V0", {x}, 32),
              ElementsAre(bits(-0.375F), bits(0.375F)));
  EXPECT_THAT(mapElements("form_fp_num.bf16 sign_lsb V8, V0, V0, V0", {{16, {0x3F81, 0xBF80}}}, 16),
              ElementsAre(0xBF81, 0x3F80));
}

TEST(FloatClasses, AreOneHot) {
  EXPECT_THAT(mapElements("fclass.f16 V8, V0",
                          {{16, {0xFC00, 0xBC00, 0x8001, 0x8000, 0, 1, 0x3C00, 0x7C00, 0x7C01, 0x7E00}}}, 16),
              ElementsAre(1, 2, 4, 8, 16, 32, 64, 128, 256, 512));
  EXPECT_THAT(mapElements("fclass.f8_152 V8, V0", {{8, {0xFC, 0xBC, 0x81, 0x80, 0, 1, 0x3C, 0x7C, 0x7D}}}, 8),
              ElementsAre(1, 2, 4, 8, 8, 16, 32, 64, 128));
  EXPECT_THAT(mapElements("mov.f32 V1, 8.0\nmov.f32 V2, 0.5\nfclass.f32 limit V8, V0, V1, V2",
                          {{32, {bits(-8), bits(0.9F), bits(1)}}}, 32),
              ElementsAre(1, 16, 64));
}

TEST(FloatClasses, SettleSpecialValuesAndKeepTheRest) {
  const auto special = [](const std::string& function) {
    return mapElements("fclass.f32 V1, V0\nmov.f32 V8, 5.0\ncalc_fp_special.f32 func=" + function + " V8, V1, V1",
                       {{32, {bits(-2), bits(-0.0F), 1, bits(2), bits(INFINITY)}}}, 32);
  };
  constexpr uint32_t kNan = 0x7FFF'FFFF;
  EXPECT_THAT(special("recip"), ElementsAre(bits(5), bits(-INFINITY), bits(INFINITY), bits(5), 0));
  EXPECT_THAT(special("log"), ElementsAre(kNan, bits(-INFINITY), bits(-INFINITY), bits(5), bits(INFINITY)));
  EXPECT_THAT(special("div"), ElementsAre(bits(5), kNan, kNan, bits(5), kNan));
}

struct Table {
  unsigned id;
  std::string entry;  // the variant and shift of get_lut_entry_and_interval_start
  unsigned offset;
  float start;
  float end;
  double (*function)(double);
  double tolerance = 2e-7;
};

TEST(Lookups, GiveEachFunctionToAFewUnitsInTheLastPlace) {
  const std::vector<Table> tables = {{0, "tanh D2, V0, 17", 0, 1e-3F, 1, [](double x) { return std::tanh(x) / x; }},
                                     {0, "tanh D2, V0, 17", 0, 1, 8, [](double x) { return std::tanh(x); }},
                                     {1, "sqrt_rsqrt D2, V0, 16", 0, 1, 4, [](double x) { return 1 / std::sqrt(x); }},
                                     {2, "D2, V0, 16", 0, 1.001F, 2, [](double x) { return std::log2(x) / (x - 1); }},
                                     {2, "D2, V0, 16", 128, 1.1F, 2, [](double x) { return std::log2(x); }, 2e-6},
                                     {128, "sqrt_rsqrt D2, V0, 17", 0, 1, 4, [](double x) { return std::sqrt(x); }},
                                     {129, "D2, V0, 16", 0, 1, 2, [](double x) { return 1 / x; }},
                                     {130, "sin_cos D2, V0, 17", 0, 1e-3F, 1, [](double x) { return std::sin(x) / x; }},
                                     {130, "sin_cos D2, V0, 17", 64, 0, 1, [](double x) { return std::cos(x); }},
                                     {256, "D2, V0, 17", 0, 1, 2, [](double x) { return std::exp2(x - 1); }}};
  for (const Table& table : tables) {
    Elements x{32, {}};
    for (int i = 0; i < 4001; ++i)
      x.values.push_back(bits(table.start + (table.end - table.start) * static_cast<float>(i) / 4001));
    const Words got =
        mapElements(fmt::format("get_lut_entry_and_interval_start.f32 {0}\nadd.u32 V2, V2, {1}\nsub.f32 V3, V0, V3\n"
                                "lookup_1c V8, V2, {2}\nlookup_2c D4, V2, {2}\nmac.f32 V4, V5, V3\nmac.f32 V8, V4, V3",
                                table.entry, table.offset, table.id),
                    {x}, 32);
    for (size_t i = 0; i < got.size(); ++i)
      ASSERT_NEAR(std::bit_cast<float>(got[i]) / table.function(std::bit_cast<float>(x.values[i])), 1, table.tolerance)
          << table.id << " " << i;
  }
}

TEST(Lookups, ReadAUsersTableOfTenEntriesToALine) {
  const std::string kernel = spaced(
      "ld_l mmio S0, 0\nld_l mmio S1, 4\nst_l mmio 0xcc0, S0\nst_l mmio 0xcc4, S1\nmov.i32 S2, 7\n"
      "lookup_2c D2, V_LANE_ID_32, S2\nlookup V4, V_LANE_ID_32, S2");
  const Launch setup{.tensors = {{{256}, counting(256)}}};
  const Words second = valueAfter(kernel, "V3", setup);
  EXPECT_THAT((Words{second[0], second[9], second[10], second[33]}), ElementsAre(64 + 2, 64 + 29, 64 + 34, 64 + 5));
  EXPECT_EQ(valueAfter(kernel, "V4", setup)[31], 64 + 31);
}

TEST(Lookups, LeaveOnlySixteenKibibytesOfLocalMemory) {
  EXPECT_EQ(run("st_l_v 0x4000, V0\nhalt").error, "");
  EXPECT_THAT(run("st_l_v 0x4000, V0\nlookup_1c V1, V0, 0\nhalt").error,
              HasSubstr("16384 bytes of vector local memory that a kernel with lookups has"));
}

TEST(Instructions, WhoseEffectIsNotPublicAreRefusedByName) {
  for (const std::string line :
       {"lookup_1c BV16 V1, V0, 0x0", "lookup_1c BV32 V1, V0, 0x5", "mul.i32 keep_rs D2, V0, V1", "mov PC, S0"})
    EXPECT_THAT(run("halt\n" + line).error,
                HasSubstr("k.s:2:1: error: what '" + line + "' does on the chip is not public"));
}

TEST(Packing, UndoesUnpacking) {
  const Words bytes = unpacked(
      valueAfter("unpack.u8 source_group=1 element_stride=4 group_half=1 unpack_lane=1 V1, V_LANE_ID_8", "V1"), 8, 256);
  EXPECT_THAT(std::span(bytes).subspan(64, 6), ElementsAre(0, 112, 0, 0, 0, 113));

  const std::string packs = spaced(
      "pack.u8 source_group=0 element_stride=4 V1, V_LANE_ID_32\npack.u8 source_group=1 element_stride=4 V1, "
      "V_LANE_ID_32\n"
      "mov.i32 V2, 0\nmov_dg pack pack_type=1 V2, V1");
  const Words runs = unpacked(valueAfter(packs, "V1"), 8, 32);
  EXPECT_THAT(std::span(runs).last(16), ElementsAreArray(counting(16)));
  Words expected = counting(64);
  expected.resize(256);
  EXPECT_THAT(unpacked(valueAfter(packs, "V2"), 8, 256), ElementsAreArray(expected));
}

TEST(Halves, MoveHalfARegisterFromTheStartOfMemory) {
  const Launch setup{.tensors = {{{64}, counting(64, 100)}}};
  const Words high = valueAfter(spaced("mov.i32 V1, 0\nld_tnsr_high V1, 0, I0"), "V1", setup);
  EXPECT_THAT((Words{high[31], high[32], high[63]}), ElementsAre(0, 100, 131));
  const Words stored = run("st_tnsr_high 0, I0, V_LANE_ID_32\nhalt", setup).tensors[0];
  EXPECT_THAT((Words{stored[0], stored[31], stored[32]}), ElementsAre(32, 63, 132));
  const Words local = valueAfter(
      spaced("mov.i32 V1, 0\nst_l_v 0, V1\nst_l_v_high 0, V_LANE_ID_32\nmov.i32 V1, 1\nld_l_v_high V1, 0"), "V1");
  EXPECT_THAT((Words{local[31], local[32]}), ElementsAre(1, 32));
}

TEST(Squeezing, AppendsTheChosenBytesAndCountsThem) {
  const std::string kernel =
      spaced("mov.i32 S0, 0\nmov SQZ_CNTR3_LO, S0\nmov SQZ_CNTR3_HI, S0\ncmp_grt.i32 VP1, V_LANE_ID_32, 60") +
      "st_tnsr_sqz 0, 3, I0, V_LANE_ID_32, VP1\nst_tnsr_sqz 0, 3, I0, V_LANE_ID_32, VP1\nst_tnsr_s bv64 1, I0, "
      "SQZ_CNTR3\nhalt";
  EXPECT_THAT(run(kernel, {.tensors = {{{5}}, {{2}, {9, 9}}}}).tensors,
              ElementsAre(ElementsAre(61, 62, 63, 61, 62), ElementsAre(24, 0)));
}

TEST(Squeezing, ACounterIsStoredAsAWordWhateverTheTensor) {
  const std::string kernel = spaced("mov SQZ_CNTR0_LO, S0\nst_tnsr_s 0, I0, SQZ_CNTR0") + "halt";
  EXPECT_THAT(run(kernel, {.tensors = {{{8}, {}, isa::ElementType::U8}}, .scalars = {0x1234}}).tensors[0],
              ElementsAre(0x1234, 0));
}

TEST(ReadModifyWrite, CombinesNarrowElements) {
  const auto after = [](uint32_t setting, uint32_t stored, uint32_t value) {
    return run(spaced("mov ST_RMW_REG, S0\nst_tnsr_s 0, I0, S1, ST_RMW_REG") + "halt",
               {.tensors = {{{1}, {stored}}}, .scalars = {setting, value}})
        .tensors[0][0];
  };
  EXPECT_EQ(after(0x106, 0x3F80'4000, 0xBF80'3F80), 0x0000'4040);  // bf16: 1 - 1 and 2 + 1
  EXPECT_EQ(after(0x130, 0x80FF'0102, 0x7F00'0201), 0x7F00'0202);  // the larger i8
  EXPECT_EQ(after(0x114, 0x0001'0005, 0x0002'0001), 0xFFFF'0004);  // u16 differences wrap
}

TEST(RandomSources, AdvanceOnlyUnderOneOfTheirNames) {
  const std::string reads =
      spaced("mov.i32 S_LFSR, 77") + "mov.i32 S1, S_LFSR_NO_CHANGE\nmov.i32 S2, S_LFSR\nmov.i32 S3, S_LFSR";
  EXPECT_THAT(valueAfter(reads, "S1"), ElementsAre(77));
  EXPECT_THAT(valueAfter(reads, "S2"), ElementsAre(77));
  EXPECT_NE(valueAfter(reads, "S3")[0], 77);

  const Words words = mapElements("mov V8, LFSR", {{32, Words(1U << 14U)}}, 32);
  EXPECT_EQ(std::set(words.begin(), words.end()).size(), words.size());
}

TEST(Semaphore, CountsOnceOlderAccessesAreDone) {
  const Launch setup{.tensors = {{{64}}}};
  EXPECT_THAT(valueAfter("aso\naso vpu\naso dec\nld_l mmio S1, 0xd74", "S1", setup), ElementsAre(1));
  // The load arrives in cycle 200, so the ASO issues in cycle 201 instead of 1.
  EXPECT_EQ(run("ld_tnsr V1, 0, I0\naso\nhalt", setup).statistics.cycles[sim::Activity::Fence], 200);
}

TEST(WideIndices, HaveFortyFourBits) {
  const std::string wide = ".section .tpc_compiler\n.ascii \"clang -long-irf -O2\"\n.text\n";
  const auto highWordAfter = [&](const std::string& lines) {
    return valueAfter(wide + spaced(lines + "\nmov_irf_dim 1 both Z2, I2"), "S3").at(0);
  };
  EXPECT_EQ(highWordAfter("set_indx I2, b00010, 0x7fffffff\nmul.i32 b00010 I2, 8, I2"), 3);
  EXPECT_EQ(highWordAfter("set_indx I2, b00010, -1"), ~0U);
  EXPECT_EQ(highWordAfter("set_indx I2, b00010, 0\nset_indx high I2, b00010, 0x1800"), 0xFFFF'F800);
  EXPECT_EQ(highWordAfter("set_indx I2, b00010, 1\nshl.i32 b00010 I2, I2, 44"), 0);

  const Launch setup{.tensors = {{{1}, {5}, isa::ElementType::I32, 9}}};
  EXPECT_EQ(valueAfter(wide + "ld_tnsr V1, 0, I0", "V1", setup)[0], 5);
  EXPECT_EQ(valueAfter(wide + spaced("set_indx high I0, b00001, 1\nld_tnsr V1, 0, I0"), "V1", setup)[0], 9);
}

}  // namespace
}  // namespace opentpc::test

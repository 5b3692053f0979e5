#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "sim/harness.h"
#include "support/files.h"

namespace opentpc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Instructions for the names in the vendor's table of distances. The register in question always has the number 2.
// A writer's key is "result name", and a reader's "result name operand".
using Examples = std::map<std::string, std::string>;

void addForEach(Examples& examples, const std::string& names, const std::string& key, const std::string& text) {
  for (const std::string& name : split(names, ' ')) {
    const std::string mnemonic = name == "cmp" || name == "sel" ? name + "_less" : name;
    examples[fmt::format(fmt::runtime(key), name)] = fmt::format(fmt::runtime(text), mnemonic);
  }
}

Examples writers() {
  Examples examples = {
      {"IRF mov", "mov I2, I0"},
      {"IRF set_indx", "set_indx I2, b11111, 0"},
      {"IRF prmt_indx", "prmt_indx I2, I0, S0"},
      {"IRF ld_g", "ld_g b11111 I2, AD0"},
      {"SRF mov", "mov.i32 S2, 0"},
      {"SRF mov_irf_dim", "mov_irf_dim 0 S2, I0"},
      {"SRF ld_g", "ld_g S2, AD0"},
      {"SRF ld_l", "ld_l S2, 0"},
      {"SRF ld_l mmio", "ld_l mmio S2, 8"},
      {"SPRF cmp", "cmp_eq.i32 SP2, S0, 0"},
      {"SPRF mov", "mov SP2, 1"},
      {"SPRF ld_l", "ld_l SP2, 4"},
      {"SPRF ld_g", "ld_g SP2, AD1"},
      {"SPRF and", "and.b SP2, SP0, SP0"},
      {"VPRF cmp", "cmp_eq.i32 VP2, V0, V0"},
      {"VPRF mov", "mov VP2, VP0"},
      {"VPRF ld_l_v", "ld_l_v VP2, 0"},
      {"VPRF ld_tnsr", "ld_tnsr VP2, 0, I0"},
      {"ADRF gen_addr", "gen_addr AD2, 0, I0"},
      {"ADRF mov", "mov AD2, AD0"},
      {"MRF mov", "mov M2, S1"},
      {"LD_TNSR_ID_REG mov", "mov LD_TNSR_ID_REG, S0"},
      {"ST_TNSR_ID_REG mov", "mov ST_TNSR_ID_REG, S0"},
      {"ST_RMW_REG mov", "mov ST_RMW_REG, S0"},
      {"LD_PARTIAL_REG mov", "mov LD_PARTIAL_REG, S0"},
      {"ST_PARTIAL_REG mov", "mov ST_PARTIAL_REG, S0"},
      {"S_CARRY add", "add.i32 S3, S0, S0"},
      {"VRF mov", "mov V2, V0"},
      {"VRF ld_g", "ld_g V2, AD0"},
      {"VRF ld_l_v", "ld_l_v V2, 0"},
      {"VRF ld_tnsr", "ld_tnsr V2, 0, I0"},
      {"VRF mul", "mul.i32 D2, V0, V0"},
      {"VRF shuffle", "shuffle.i32 V2, V0, 0x80"},
      {"VRF mov_g", "mov_g g_en=3 dg_en=15 V2, V0, -1"},
      {"VRF mov_dg", "mov_dg wr_lg=1 V2, V0, -1"},
      {"VRF madd.f32", "madd.f32 V2, V0, V0, V0"},
      {"VRF add.f32 x2", "add.f32 x2 D2, D0, V0, V0"},
      {"VRF sel.f32", "sel_eq.f32 V2, V0, V0, V0, V0"},
      {"VRF convert.f32", "convert.f32 target_type=int32 V2, V0"},
      {"tensor descriptor st_l mmio", "st_l mmio 8, S0"},
      {"VRF lookup_1c", "lookup_1c V2, V0, 0"},
      {"VRF lookup_2c", "lookup_2c D2, V0, 0"},
      {"VRF pack", "pack.i8 V2, V0"},
      {"VRF unpack", "unpack.i8 V2, V0"},
      {"VRF msac", "msac.i16 V2, V0, V0, V0, V0"},
      {"VRF msac.i16", "msac.i16 V2, V0, V0, V0, V0"},
      {"VRF mac", "mac.i16 D2, V0, V0"},
      {"VRF mov_dg pack", "mov_dg pack V2, V0"},
      {"VRF mac.bf16 acc_fp32", "mac.bf16 acc_fp32 D2, V0, V0"},
      {"VRF mac.f16 acc_fp32", "mac.f16 acc_fp32 D2, V0, V0"},
      {"VRF mul.bf16 acc_fp32", "mul.bf16 acc_fp32 D2, V0, V0"},
      {"VRF madd.bf16 acc_fp32", "madd.bf16 acc_fp32 D2, V0, V0, D4"},
      {"SRF mac.bf16 acc_fp32", "mac.bf16 acc_fp32 S2, S0, S0"},
      {"S_LFSR mov", "mov.i32 S_LFSR, S0"},
  };
  addForEach(examples, "add sub mul min max and or xor shl shr", "IRF {}", "{}.i32 b11111 I2, I0, I0");
  addForEach(examples, "abs not", "IRF {}", "{}.i32 b11111 I2, I0");
  addForEach(examples, "add sub mul min max and or xor shl shr ash", "SRF {}", "{}.i32 S2, S0, S0");
  addForEach(examples, "add.f32 sub.f32 max.f32 mul.f32 mac.f32", "SRF {}", "{} S2, S0, S0");
  addForEach(examples, "add sub min max and or xor shl shr ash", "VRF {}", "{}.i32 V2, V0, V0");
  addForEach(examples, "add.f32 sub.f32 max.f32 mul.f32 mac.f32", "VRF {}", "{} V2, V0, V0");
  addForEach(examples, "add.bf16 add.f16 mul.bf16 mul.f16 mac.bf16 mac.f16", "SRF {}", "{} S2, S0, S0");
  addForEach(examples, "add.bf16 add.f16 mul.bf16 mul.f16 mac.bf16 mac.f16", "VRF {}", "{} V2, V0, V0");
  return examples;
}

Examples readers() {
  Examples examples = {
      {"IRF mov a", "mov I3, I2"},
      {"IRF mov_irf_dim a", "mov_irf_dim 1 S3, I2"},
      {"IRF cmp a", "cmp_eq.i32 b00001 SP3, I2, 0"},
      {"IRF cmp b", "cmp_eq.i32 b00001 SP3, I0, I2"},
      {"IRF ld_tnsr coords", "ld_tnsr V3, 0, I2"},
      {"IRF st_tnsr coords", "st_tnsr 0, I2, V0"},
      {"IRF gen_addr coords", "gen_addr AD3, 0, I2"},
      {"IRF prmt_indx a", "prmt_indx I3, I2, S0"},
      {"SRF set_indx (to IRF) a", "set_indx I3, b00001, S2"},
      {"SRF add (to IRF) a", "add.i32 b00001 I3, S2, I0"},
      {"SRF prmt_indx (to IRF) b", "prmt_indx I3, I0, S2"},
      {"SRF ld_l addr", "ld_l S3, S2"},
      {"SRF st_l addr", "st_l S2, S0"},
      {"SRF st_l data", "st_l 0, S2"},
      {"SRF st_g data", "st_g AD0, S2"},
      {"SRF cmp a", "cmp_eq.i32 SP3, S2, 0"},
      {"SRF add (broadcast) b", "add.i32 V3, V0, S2"},
      {"SRF mov (broadcast) a", "mov.i32 V3, S2"},
      {"SRF ld_l_v addr", "ld_l_v V3, S2"},
      {"SRF st_l_v addr", "st_l_v S2, V0"},
      {"SRF loop start", "loop S2, 0, 1, <, end"},
      {"SRF loop bound", "loop 0, S2, 1, <, end"},
      {"SRF loop step", "loop 0, 0, S2, <, end"},
      {"SRF mac.f32 acc", "mac.f32 S2, S0, S0"},
      {"SRF mov (to MRF or a hardware register) a", "mov M1, S2"},
      {"SPRF add (to SRF or SPRF) pred", "add.i32 S3, S0, S0, SP2"},
      {"SPRF and (to SRF or SPRF) a", "and.b SP3, SP2, SP0"},
      {"SPRF jmpr pred", "jmpr end, SP2"},
      {"SPRF loop pred", "loop 0, 1, 1, <, end, SP2"},
      {"SPRF add (to IRF) pred", "add.i32 b00001 I3, I0, I0, SP2"},
      {"SPRF set_indx (to IRF) pred", "set_indx I3, b00001, 0, SP2"},
      {"SPRF gen_addr pred", "gen_addr AD3, 0, I0, SP2"},
      {"SPRF ld_g pred", "ld_g S3, AD0, SP2"},
      {"SPRF ld_l pred", "ld_l S3, 0, SP2"},
      {"SPRF st_l data", "st_l 0, SP2"},
      {"SPRF st_g pred", "st_g AD0, S0, SP2"},
      {"SPRF add (to VRF or VPRF) pred", "add.i32 V3, V0, V0, SP2"},
      {"SPRF ld_g (to VRF or VPRF) pred", "ld_g V3, AD0, SP2"},
      {"SPRF ld_tnsr (to VRF or VPRF) pred", "ld_tnsr V3, 0, I0, SP2"},
      {"SPRF ld_l_v (to VRF or VPRF) pred", "ld_l_v V3, 0, SP2"},
      {"SPRF st_l_v pred", "st_l_v 0, V0, SP2"},
      {"SPRF st_tnsr pred", "st_tnsr 0, I0, V0, SP2"},
      {"SPRF mov (to VPRF) a", "mov VP3, SP2"},
      {"VPRF add pred", "add.i32 V3, V0, V0, VP2"},
      {"VPRF and a", "and.b VP3, VP2, VP0"},
      {"VPRF ld_l_v pred", "ld_l_v V3, 0, VP2"},
      {"VPRF ld_tnsr pred", "ld_tnsr V3, 0, I0, VP2"},
      {"VPRF st_tnsr data", "st_tnsr 0, I0, VP2"},
      {"ADRF ld_g (to SRF, SPRF or IRF) addr", "ld_g S3, AD2"},
      {"ADRF ld_g (to VRF) addr", "ld_g V3, AD2"},
      {"ADRF st_g addr", "st_g AD2, S0"},
      {"ADRF mov a", "mov AD3, AD2"},
      {"MRF add (to IRF) mask", "add.i32 M2 I3, I0, I0"},
      {"LD_TNSR_ID_REG ld_tnsr hw", "ld_tnsr V3, LD_TNSR_ID_REG, I0"},
      {"ST_TNSR_ID_REG st_tnsr hw", "st_tnsr ST_TNSR_ID_REG, I0, V0"},
      {"ST_TNSR_ID_REG gen_addr hw", "gen_addr AD3, ST_TNSR_ID_REG, I0"},
      {"ST_RMW_REG st_tnsr hw", "st_tnsr 0, I0, V0, ST_RMW_REG"},
      {"ST_PARTIAL_REG st_tnsr hw", "st_tnsr 0, I0, V0, ST_PARTIAL_REG"},
      {"LD_PARTIAL_REG ld_tnsr hw", "ld_tnsr V3, 0, I0, LD_PARTIAL_REG"},
      {"LD_PARTIAL_REG ld_g hw", "ld_g V3, AD0, LD_PARTIAL_REG"},
      {"S_CARRY add carry hw", "add.i32 carry S3, S0, S0"},
      {"VRF add a", "add.i32 V4, V2, V0"},
      {"VRF mov a", "mov V4, V2"},
      {"VRF mac b", "mac.f32 V4, V0, V2"},
      {"VRF sel d", "sel_eq.f32 V4, V0, V0, V0, V2"},
      {"VRF shuffle a", "shuffle.i32 V4, V2, V0"},
      {"VRF st_tnsr data", "st_tnsr 0, I0, V2"},
      {"VRF st_l_v data", "st_l_v 0, V2"},
      {"VRF mac.f32 acc", "mac.f32 V2, V0, V0"},
      {"VRF madd.f32 c", "madd.f32 V4, V0, V0, V2"},
      {"VRF lookup_1c a", "lookup_1c V4, V2, 0"},
      {"VRF form_fp_num.f32 c", "form_fp_num.f32 V4, V0, V0, V2"},
      {"VRF mac.i8 x2 c", "mac.i8 x2 A4, V0, V0, V2, V0"},
      {"VRF mac.i16 acc", "mac.i16 D2, V0, V0"},
      {"VRF madd.i16 c", "madd.i16 D4, V0, V0, D2"},
      {"VRF mac.bf16 acc", "mac.bf16 V2, V0, V0"},
      {"VRF mac.f16 acc", "mac.f16 V2, V0, V0"},
      {"VRF mac.bf16 acc_fp32 acc", "mac.bf16 acc_fp32 D2, V0, V0"},
      {"VRF mac.f16 acc_fp32 acc", "mac.f16 acc_fp32 D2, V0, V0"},
      {"VRF madd.bf16 acc_fp32 c", "madd.bf16 acc_fp32 D4, V0, V0, D2"},
      {"VRF add.f16 a", "add.f16 V4, V2, V0"},
      {"SRF add.f16 a", "add.f16 S3, S2, S0"},
      {"SRF mac.f16 acc", "mac.f16 S2, S0, S0"},
      {"SRF mac.bf16 acc_fp32 acc", "mac.bf16 acc_fp32 S2, S0, S0"},
      {"SRF st_tnsr_s data", "st_tnsr_s 0, I0, S2"},
      {"IRF st_tnsr_s coords", "st_tnsr_s 0, I2, S0"},
      {"SPRF aso pred", "aso SP2"},
      {"ADRF prefetch addr", "prefetch AD2"},
      {"VRF add.f32 x2 a", "add.f32 x2 D4, D2, V0, V0"},
      {"tensor descriptor ld_tnsr memory", "ld_tnsr V3, 0, I0"},
      {"tensor descriptor gen_addr memory", "gen_addr AD3, 0, I0"},
  };
  addForEach(examples, "add sub mul min max and or xor shl shr", "IRF {} a", "{}.i32 b11111 I3, I2, I0");
  addForEach(examples, "add sub mul min max and or xor shl shr", "IRF {} b", "{}.i32 b11111 I3, I0, I2");
  addForEach(examples, "abs not", "IRF {} a", "{}.i32 b11111 I3, I2");
  addForEach(examples, "add mul max shl", "SRF {} b", "{}.i32 S3, S0, S2");
  return examples;
}

// The examples that a row of the table speaks of, each in every slot of the row that has it.
std::vector<std::string> bundlesFor(const Examples& examples, const std::string& file, const std::string& names,
                                    const std::string& slots, const std::string& operands) {
  const size_t remark = std::min(names.find(" ("), names.size());
  const std::map<std::string, std::string> before = {
      {"LOAD", ""}, {"SPU", "nop; "}, {"VPU", "nop; nop; "}, {"STORE", "nop; nop; nop; "}};
  std::vector<std::string> bundles;
  for (const std::string& name : split(names.substr(0, remark), '|')) {
    for (const std::string& operand : operands.empty() ? std::vector<std::string>{""} : split(operands, '|')) {
      const auto example = examples.find(
          fmt::format("{} {}{}{}{}", file, name, names.substr(remark), operand.empty() ? "" : " ", operand));
      for (const std::string& slot : example == examples.end() ? std::vector<std::string>{} : split(slots, '|')) {
        const std::string bundle = before.at(slot) + example->second + (slot == "LOAD" ? "; nop\n" : "\n");
        try {
          isa::assemble(bundle + "nop\nnop\nend:", "");
          bundles.push_back(bundle);
        } catch (const isa::InputError&) {
          continue;
        }
      }
    }
  }
  return bundles;
}

void expectDistance(const std::string& writer, const std::string& reader, unsigned distance) {
  static const std::string kStart =
      "st_l 0, S0\nst_l 4, S1\nmov.i32 S2, 0\ngen_addr AD0, 0, I0\ngen_addr AD1, 1, I0\n" + nops(7);
  const Launch setup{.tensors = {{{64}}, {{1}, {1}}}, .scalars = {0, 1}, .onHazard = sim::OnHazard::ReadOldValue};
  const auto runAt = [&](unsigned bundles) {
    return run(kStart + writer + nops(bundles - 1) + reader + "nop\nnop\nend: halt", setup);
  };

  const Outcome onTime = runAt(distance);
  EXPECT_EQ(onTime.error, "") << writer << reader;
  EXPECT_EQ(onTime.statistics.hazards, 0) << writer << reader;
  if (distance == 1) return;
  const Outcome early = runAt(distance - 1);
  // An old address or tensor number may well be a bad one.
  EXPECT_TRUE(early.statistics.hazards > 0 || !early.error.empty()) << writer << reader;
}

TEST(Latency, EachOfTheVendorsDistancesHoldsOnTimeAndNotOneBundleEarly) {
  const Examples writerExamples = writers();
  const Examples readerExamples = readers();
  std::map<std::string, int> pairs;
  for (const auto& row : readTable("isa/latency.tsv")) {
    for (const std::string& writer : bundlesFor(writerExamples, row[2], row[0], row[1], "")) {
      for (const std::string& reader : bundlesFor(readerExamples, row[2], row[3], row[4], row[5])) {
        expectDistance(writer, reader, std::stoi(row[6]));
        ++pairs[row[2]];
      }
    }
  }
  EXPECT_GT(pairs["IRF"], 500);
  for (const char* file : {"SRF", "VRF", "SPRF", "VPRF", "ADRF"}) EXPECT_GT(pairs[file], 10) << file;
}

constexpr auto kAllow = sim::OnHazard::ReadOldValue;

TEST(ExposedPipeline, AnEarlyReadSeesTheYoungestWriteThatIsDue) {
  const std::string writes = "mov.i32 S0, 1\nmov.i32 S0, 2\nmov.i32 S0, 3\n";
  for (const auto& [wait, seen] : {std::pair{0U, 7U}, {1, 1}, {2, 2}, {3, 3}}) {
    EXPECT_THAT(valueAfter(writes + nops(wait) + "mov.i32 S1, S0", "S1", {.scalars = {7}, .onHazard = kAllow}),
                ElementsAre(seen));
  }
}

TEST(ExposedPipeline, TheMessageNamesTheRegisterAndBothLines) {
  EXPECT_EQ(run("nop; nop; mul.f32 V3, V1, V1\nnop\n  mov V4, V3\nhalt").error,
            "k.s:3:3: error: hazard: V3 is read in line 3, 2 bundles after line 1 writes it, but the result takes 6; "
            "this reads the old value\n"
            "  note: in the bundle: mov V4, V3; nop; nop; nop\n"
            "  note: line 1 is: mul.f32 V3, V1, V1\n"
            "  note: move the read 4 bundles later");
}

TEST(ExposedPipeline, OneRegisterMayBeDueAsAddendButNotAsFactor) {
  const std::string kernel = "mul.f32 S0, S0, S0\n" + nops(3) + "mac.f32 S0, S0, S1";
  EXPECT_THAT(valueAfter(kernel, "S0", {.scalars = {bits(3), bits(10)}, .onHazard = kAllow}),
              ElementsAre(bits(9 + 3 * 10)));
}

TEST(ExposedPipeline, OnlyTheSecondOfTwoPredicateLoadsMayBeMissed) {
  EXPECT_THAT(run("ld_l_v VP1, 0\nst_l_v 256, VP1\nhalt").error, HasSubstr("hazard: VP1"));
  EXPECT_EQ(run("ld_l_v VP1, 0\nld_l_v VP1, 256\nst_l_v 512, VP1\nst_l_v 768, VP1\nhalt").error, "");
}

TEST(ExposedPipeline, AGroupMoveReadsOnlyTheGroupsThatItMoves) {
  const std::string write = "mov_dg src=0 dst=1 wr_lg=1 wr_ug=1 V1, V0, -1\n";
  EXPECT_EQ(run(write + "mov_dg src=0 dst=2 wr_lg=1 wr_ug=1 V1, V1, -1\nhalt").error, "");
  EXPECT_THAT(run(write + "mov_dg src=1 dst=2 wr_lg=1 V1, V1, -1\nhalt").error, HasSubstr("hazard: V1"));
}

TEST(ExposedPipeline, ALoopThatIsPredicatedOffNeedsNoBound) {
  EXPECT_EQ(run("mov.i32 S1, 5\nloop 0, S1, 1, <, end, !SP0\nnop\nnop\nend: halt").error, "");
}

TEST(ExposedPipeline, AnOutOfRangeLoadSeesANewPadAfterTwoBundles) {
  for (const auto& [wait, seen] : {std::pair{0U, 3U}, {1, 4}}) {
    const std::string kernel = spaced("gen_addr AD0, 0, I1") + "st_l mmio 8, S0\n" + nops(wait) + "ld_g S1, AD0";
    EXPECT_THAT(valueAfter(kernel, "S1", {.tensors = {{.shape = {1}, .pad = 3}}, .scalars = {4}, .onHazard = kAllow}),
                ElementsAre(seen));
  }
}

TEST(ExposedPipeline, EverySlotReadsBeforeAnyWrites) {
  EXPECT_THAT(valueAfter("mov.i32 S0, S1; mov.i32 S1, S0", "S0", {.scalars = {1, 2}}), ElementsAre(2));
  EXPECT_THAT(valueAfter("mov.i32 S0, S1; mov.i32 S1, S0", "S1", {.scalars = {1, 2}}), ElementsAre(1));
  const Outcome swapped =
      run(spaced("mov.i32 V1, 9\nld_tnsr V1, 0, I0; nop; nop; st_tnsr 0, I0, V1\nst_tnsr 1, I0, V1") + "halt",
          {.tensors = {{{2}, {1, 2}}, {{2}}}});
  EXPECT_THAT(swapped.tensors, ElementsAre(ElementsAre(9, 9), ElementsAre(1, 2)));
}

TEST(ExposedPipeline, WhatIsPredicatedOffNeitherReadsNorWrites) {
  EXPECT_EQ(
      run(spaced("mov SP1, 1") + "mov.i32 S0, 1, SP1\nmov.i32 S1, S0, !SP1\nmov.i32 S2, 1, !SP1\nmov.i32 S3, S2\nhalt")
          .error,
      "");
  const std::string halves = spaced("cmp_less.i32 VP1, V_LANE_ID_32, 7") + "mov.i32 V1, 1, VP1\n";
  EXPECT_EQ(run(halves + "mov V2, V1, !VP1\nhalt").error, "");
  EXPECT_THAT(run(halves + "mov V2, V1, VP1\nhalt").error, HasSubstr("V1 is read"));
}

TEST(ExposedPipeline, DistancesRunAlongTheExecutedPath) {
  EXPECT_THAT(run("loop 0, 2, 1, <, end\nnop\nmov.i32 S1, S0\nnop\nmov.i32 S0, 1\nend: halt").error,
              HasSubstr("read in line 3, 1 bundle after line 5"));
  EXPECT_EQ(run("loop 0, 1, 1, <, end\nnop\nmov.i32 S1, S0\nnop\nmov.i32 S0, 1\nend: halt").error, "");
  EXPECT_THAT(run("mov.i32 S1, 1; jmpr far\n" + nops(9) + "far: mov.i32 S2, S1\nhalt").error,
              HasSubstr("1 bundle after line 1"));
  EXPECT_THAT(run("mov.i32 S1, 1; jmpr S0\n" + nops(9) + "mov.i32 S2, S1\nhalt", {.scalars = {320}}).error,
              HasSubstr("1 bundle after line 1"));
}

TEST(ExposedPipeline, CopyingTwoPredicatesThroughOneRegisterIsNoHazard) {
  const std::string kernel = spaced("mov.i32 V1, 1\nst_l_v 0, V1\nmov.i32 V1, 2\nst_l_v 256, V1") +
                             "ld_l_v VP1, 0\nld_l_v VP1, 256\nst_l_v 512, VP1\nst_l_v 768, VP1\n";
  EXPECT_EQ(valueAfter(kernel + "ld_l_v V2, 512", "V2")[0], 1);
  EXPECT_EQ(valueAfter(kernel + "ld_l_v V2, 768", "V2")[0], 2);
}

}  // namespace
}  // namespace opentpc::test

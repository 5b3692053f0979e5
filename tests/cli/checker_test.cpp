#include <regex>

#include "command_line.h"

namespace opentpc::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class Strict : public CommandLine {
 protected:
  // Runs statements ten bundles apart, so that the nth is in line 10n + 1. Before them I2 is zero. Tensor 0 is
  // scratch space, which needs no store, and tensor 1 the output.
  static Outcome check(const std::string& statements, const std::string& options = "") {
    const std::string source = "set_indx I2, b11111, 0\n" + statements + "\nhalt\n";
    write("k.s", std::regex_replace(source, std::regex("\n"), "\nnop\nnop\nnop\nnop\nnop\nnop\nnop\nnop\nnop\n"));
    const bool namesOutput = options.find("--output") != std::string::npos;
    return opentpc("run k.s --strict --input '" + dataPath("arrays/matrix.npy").string() + "' " +
                   (namesOutput ? "" : "--output y:f32:3 ") + options);
  }

  static void expectClean(const std::string& statements, const std::string& options = "") {
    const Outcome outcome = check(statements, options);
    EXPECT_EQ(outcome.status, 0) << statements;
    EXPECT_THAT(outcome.err, IsEmpty()) << statements;
  }

  // Returns all messages.
  static std::string expectError(const std::string& statements, int line, const std::string& message,
                                 const std::string& options = "") {
    const Outcome outcome = check(statements, options);
    EXPECT_EQ(outcome.status, 1) << statements;
    EXPECT_THAT(outcome.err, AllOf(StartsWith("k.s:" + std::to_string(line) + ':'), HasSubstr("error: " + message)))
        << statements;
    return outcome.err;
  }

  const std::string fill_ = "mov.f32 V0, 1.0\nst_tnsr 1, I2, V0\n";  // two statements
};

const std::string kReaches = "a value that was never written reaches ";

TEST_F(Strict, UnwrittenStateIsReportedAtGlobalMemoryWithItsOrigin) {
  EXPECT_THAT(
      expectError("add.f32 V1, V9, 1.0\nst_l_v 0, V1\nmov V0, V1\nst_tnsr 1, I2, V0", 41, kReaches + "global memory"),
      HasSubstr("from V9, which line 11 reads"));
  EXPECT_THAT(expectError("ld_l S3, 8\ngen_addr AD0, 1, I2\nst_g AD0, S3", 31, kReaches + "global memory"),
              HasSubstr("from local memory, which line 11 reads"));
  expectError("ld_l_v V0, 256\nst_tnsr 1, I2, V0", 21, kReaches + "global memory");
}

TEST_F(Strict, UnwrittenStateIsReportedAtAnAddressOrAJump) {
  expectError("set_indx I3, b01111, 0\nld_tnsr V0, 0, I3", 21, kReaches + "the address");
  expectError("ld_g S1, AD3", 11, kReaches + "the address");
  expectError("cmp_eq.i32 SP1, S5, 0\njmpr end, SP1\nend: nop", 21, kReaches + "this jump");
  expectError("and.i32 S5, S5, 1\nloop 0, S5, 1, <, end\nend: nop", 21, kReaches + "this loop");
  expectError("mov.f32 V0, 1.0\nst_tnsr 1, I2, V0, SP3", 21, kReaches + "the predicate");
}

TEST_F(Strict, UnwrittenStateMayBeComputedWithAndDiscarded) {
  expectClean("add.f32 V1, V9, V9\nst_l_v 0, V1\nld_l S4, 0\nld_tnsr V2, 0, I2, SP3\n" + fill_);
}

TEST_F(Strict, UnwrittenLanesCountOnlyIfTheyAreStored) {
  const std::string threeLanes =
      "cmp_less.u16 VP1, V_LANE_ID_16, 3\nmov.i16 V0, 1, VP1\nadd.i16 V0, V0, V0\nst_tnsr 1, I2, V0";
  expectClean(threeLanes, "--output y:i16:3");
  expectError(threeLanes, 41, kReaches + "global memory", "--output y:i16:4");
}

TEST_F(Strict, AVectorLoadRacesAStoreUnlessAsoIsBetween) {
  EXPECT_THAT(expectError(fill_ + "ld_tnsr V1, 1, I2", 31,
                          "this vector load races the vector store in line 21 for element [0] of tensor 1"),
              HasSubstr("aso"));
  expectClean(fill_ + "aso\nld_tnsr V1, 1, I2");
  expectError(fill_ + "aso !SP0\nld_tnsr V1, 1, I2", 41, "this vector load races");
  expectClean("ld_tnsr V1, 1, I2\n" + fill_ + fill_);
}

TEST_F(Strict, ScalarAndVectorAccessesRaceIfEitherStores) {
  const std::string point = "set_indx I3, b11111, 0\nset_indx I3, b00001, 2\ngen_addr AD0, 1, I3\nmov.i32 S1, 7\n";
  expectError(point + fill_ + "ld_g S2, AD0", 71,
              "this scalar load races the vector store in line 61 for element [2] of tensor 1");
  expectError(point + "ld_g S2, AD0\n" + fill_, 71, "this vector store races the scalar load in line 51");
  expectError(point + "st_g AD0, S1\n" + fill_, 71, "this vector store races the scalar store in line 51");
  expectError(point + "ld_tnsr V1, 1, I2\nst_g AD0, S1", 61, "this scalar store races the vector load in line 51");
  expectClean(point + fill_ + "aso\nst_g AD0, S1\nld_g S2, AD0\nst_g AD0, S1");
  expectClean(point + "ld_g S2, AD0\nld_tnsr V1, 1, I2\naso\n" + fill_);
}

TEST_F(Strict, TwoBoxesMustNotWriteOneElementOnAnyNumberOfCores) {
  for (const std::string cores : {"1", "24"})
    expectError(fill_, 21, "two boxes write element [0] of tensor 1", "--index-space 3 --set cores=" + cores);
}

// Adds the f32 of each member's number, times 0.1, to y.
const std::string kSumMembers = R"(mov.i32 S1, 0x107
mov ST_RMW_REG, S1
mov_irf_dim 0 S2, I0
mov_irf_dim 0 S3, I1
add.i32 S3, S2, S3
loop S2, S3, 1, <, end
convert.i32 target_type=fp32 rhne S4, S32
mul.f32 S4, S4, S0
mov.f32 V0, S4
st_tnsr rmw_sel 1, I2, V0, ST_RMW_REG
end: nop)";

TEST_F(Strict, BoxesMayCombineTheirStores) { expectClean(kSumMembers, "--index-space 100 --scalar 1.0"); }

TEST_F(Strict, RoundingThatDependsOnTheOrderIsANote) {
  const Outcome outcome = check(kSumMembers, "--index-space 100 --scalar 0.37");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(StartsWith("k.s:101:"), HasSubstr("note: the rounding of element [0] of tensor 1")));
}

TEST_F(Strict, APlainStoreOverlapsAnotherBoxsSum) {
  const std::string firstBoxClears = "\ncmp_eq.i32 SP1, S2, 0\nst_tnsr 1, I2, V0, SP1";
  expectError(kSumMembers + firstBoxClears, 101, "two boxes write", "--index-space 4 --scalar 1.0");
}

TEST_F(Strict, ASumThatCountsBoxesIsNoRounding) {
  expectError("mov.i32 S1, 0x107\nmov ST_RMW_REG, S1\nmov.f32 V0, 0.1\nst_tnsr rmw_sel 1, I2, V0, ST_RMW_REG", 41,
              "element [0] of tensor 1, stored here, changes with the cut", "--index-space 4");
}

TEST_F(Strict, AKernelThatIgnoresTheSizeOfItsBoxChangesWithTheCut) {
  for (const std::string cores : {"1", "24"}) {
    expectError("mov.i32 S1, 7\ngen_addr AD0, 1, I0\nst_g AD0, S1", 31,
                "element [1] of tensor 1, stored here, changes with the cut", "--index-space 3 --set cores=" + cores);
  }
}

TEST_F(Strict, ABoxThatReadsAnothersResultChangesWithTheOrder) {
  expectError(R"(mov_irf_dim 0 S2, I0
mov_irf_dim 0 S3, I1
add.i32 S3, S2, S3
loop S2, S3, 1, <, end
add.i32 S4, S32, -1
set_indx I2, b00001, S4
gen_addr AD0, 1, I2
ld_g S5, AD0
add.i32 S5, S5, 1
set_indx I2, b00001, S32
gen_addr AD0, 1, I2
st_g AD0, S5
end: nop)",
              121, "element [1] of tensor 1, stored here, changes with the cut", "--index-space 3");
}

TEST_F(Strict, OutputElementsNeverWrittenAreANote) {
  const Outcome outcome = check(fill_, "--output y:f32:2x70");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("note: output 'y' is never written in 76 of 140 elements; the first is [0, 64]"));
}

}  // namespace
}  // namespace opentpc::test

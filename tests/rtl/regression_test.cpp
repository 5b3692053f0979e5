#include "opentpc/rtl/regression.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "opentpc/rtl/engines.h"

namespace opentpc::test {
namespace {

constexpr isa::Target kTarget{.cores = 24,
                              .scalarLocalBytes = 16384,
                              .vectorLocalBytes = 81920,
                              .bytesPerCycle = 1024,
                              .latency = 200,
                              .queue = 256,
                              .jumpPenalty = 4,
                              .sramBytesPerCycle = 4096};

rtl::RegressionOptions optionsFor(uint64_t seed, uint64_t programs = 1) {
  return {.seed = seed, .programs = programs, .target = kTarget, .variesTiming = true};
}

TEST(RandomPrograms, DependOnTheSeedAndIndexAlone) {
  const auto codeOf = [](uint64_t seed, uint64_t index) {
    return rtl::generateProgram(optionsFor(seed), index).program.kernels[0].code;
  };
  EXPECT_EQ(codeOf(5, 2), codeOf(5, 2));
  EXPECT_NE(codeOf(5, 2), codeOf(5, 3));
  EXPECT_NE(codeOf(5, 2), codeOf(6, 2));
}

std::set<const isa::Form*> formsUsed(const rtl::RegressionOptions& options) {
  std::set<const isa::Form*> used;
  for (uint64_t index = 0; index < options.programs; ++index) {
    const rtl::RandomProgram random = rtl::generateProgram(options, index);
    for (const isa::Bundle& bundle : random.program.kernels[0].bundles) {
      for (const auto& instruction : bundle.slots) used.insert(instruction ? instruction->form : nullptr);
    }
  }
  return used;
}

TEST(RandomPrograms, UseEveryRowThatTheRtlHasAndNoOther) {
  const std::set<const isa::Form*> used = formsUsed(optionsFor(1, 400));
  for (const isa::Form& form : isa::allForms())
    EXPECT_EQ(used.contains(&form), rtl::supports(form)) << form.mnemonic << " in " << isa::nameOf(form.slot);
}

TEST(RandomPrograms, OverTheWholeTableAgreeOnFastAndStep) {
  rtl::RegressionOptions options = optionsFor(1, 400);
  options.repertoire = rtl::Repertoire::WholeTable;
  EXPECT_THAT(rtl::runRegression(options).failures, testing::IsEmpty());

  // A user's table needs an address, which these programs do not set up; the other rows have no public meaning.
  const std::set<const isa::Form*> used = formsUsed(options);
  for (const isa::Form& form : isa::allForms()) {
    const auto has = [&](isa::Option option) {
      return std::ranges::count(form.switches, option, &isa::SwitchSpec::option) > 0;
    };
    const bool isLeftOut = has(isa::Option::UserTable) || has(isa::Option::RoundKept) ||
                           form.operation == isa::Operation::Lookup ||
                           form.operation == isa::Operation::UnpackDualGroups;
    EXPECT_TRUE(used.contains(&form) || isLeftOut) << form.mnemonic << " in " << isa::nameOf(form.slot);
  }
}

TEST(RandomPrograms, VaryTheTiming) {
  std::set<uint32_t> latencies;
  for (uint64_t index = 0; index < 40; ++index)
    latencies.insert(rtl::generateProgram(optionsFor(1), index).target.latency);
  EXPECT_GT(latencies.size(), 10);
}

TEST(RandomPrograms, FitAMachineWithLittleLocalMemory) {
  rtl::RegressionOptions options = optionsFor(2, 10);
  options.target.scalarLocalBytes = 64;
  options.target.vectorLocalBytes = 512;
  EXPECT_THAT(rtl::runRegression(options).failures, testing::IsEmpty());
}

TEST(Regression, GivesTheSameResultOnAnyNumberOfProcesses) {
  rtl::RegressionOptions options = optionsFor(3, 20);
  const rtl::RegressionResult alone = rtl::runRegression(options);
  options.processes = 3;
  const rtl::RegressionResult shared = rtl::runRegression(options);
  EXPECT_EQ(alone.checked, 20);
  EXPECT_GT(alone.cycles, 2000);
  EXPECT_EQ(shared.cycles, alone.cycles);
  EXPECT_EQ(shared.coverage, alone.coverage);
}

TEST(Support, NamesWhatTheRtlLacks) {
  const auto isSupported = [](const std::string& text) {
    return rtl::supports(*isa::load(isa::assemble(text, "")).bundles[0][isa::Slot::Vpu]);
  };
  EXPECT_TRUE(isSupported("mul.i32 D2, V4, V5"));
  EXPECT_FALSE(isSupported("mul.i32 keep_rs D2, V4, V5"));
  EXPECT_FALSE(isSupported("add.i32 V1, LFSR, 1"));
  EXPECT_FALSE(isSupported("add.bf16 V1, V2, V3"));
  EXPECT_FALSE(isSupported("convert.f32 target_type=bf16 V1, V2"));
  EXPECT_FALSE(isSupported("convert.i32 x2 target_type=fp32 D2, D4"));
  EXPECT_FALSE(isSupported("nearbyint.f32 sr V1, V2"));
}

}  // namespace
}  // namespace opentpc::test

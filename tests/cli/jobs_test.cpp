#include "command_line.h"

// Every job of tests/data. Each names its expected outputs, so success means that they were right.
namespace opentpc::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class DataJob : public CommandLine, public ::testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    CommandLine::SetUp();
    fs::copy(dataPath(GetParam()), ".");
  }

  static void writeJobFor(const std::string& program) {
    const std::string job = readText("job.yaml");
    write("other.yaml", "program: " + program + job.substr(job.find('\n')));
  }
};

std::string folderName(const ::testing::TestParamInfo<std::string>& test) { return fs::path(test.param).filename(); }

std::vector<std::string> correctKernels() {
  std::vector<std::string> folders = dataFolders("kernels");
  std::erase_if(folders, [](const std::string& folder) { return folder.starts_with("kernels/hazard_"); });
  return folders;
}

using VendorKernel = DataJob;
INSTANTIATE_TEST_SUITE_P(All, VendorKernel, ::testing::ValuesIn(correctKernels()), folderName);

TEST_P(VendorKernel, RunsAlikeFromObjectAndSourceOnBothEngines) {
  const Run reference = run("job.yaml --engine step");
  EXPECT_EQ(reference.stats.at("hazards"), 0);
  EXPECT_EQ(run("job.yaml --engine fast"), reference);

  writeJobFor("kernel.s");
  const Run fromSource = run("other.yaml --engine step");
  EXPECT_EQ(run("other.yaml --engine fast"), fromSource);
  EXPECT_EQ(fromSource.outputs, reference.outputs);
  EXPECT_EQ(fromSource.stats.at("cycles"), reference.stats.at("cycles"));
}

TEST_P(VendorKernel, RunsAlikeOnFewerCores) {
  writeJobFor("kernel.s");
  for (const std::string cores : {" --set cores=1", " --set cores=7"}) {
    for (const std::string job : {"job.yaml", "other.yaml"})
      EXPECT_EQ(run(job + cores + " --engine fast"), run(job + cores + " --engine step")) << job << cores;
  }
}

TEST_P(VendorKernel, SurvivesDisassemblyAndAssembly) {
  write("listing.s", expectSuccess("disasm kernel.o"));
  expectSuccess("asm listing.s -o again.o");
  writeJobFor("again.o");
  EXPECT_EQ(run("other.yaml --set cores=1"), run("job.yaml --set cores=1"));
}

TEST_P(VendorKernel, PassesTheStrictChecks) { EXPECT_EQ(opentpc("run job.yaml --strict --set cores=7").status, 0); }

using Model = DataJob;
INSTANTIATE_TEST_SUITE_P(All, Model, ::testing::ValuesIn(dataFolders("pphlo")), folderName);
INSTANTIATE_TEST_SUITE_P(Jax, Model, ::testing::ValuesIn(dataFolders("jax")), folderName);

TEST_P(Model, RunsAlikeOnBothEngines) { EXPECT_EQ(run("job.yaml --engine fast"), run("job.yaml --engine step")); }

TEST_P(Model, PassesTheAudit) { EXPECT_THAT(expectSuccess("audit job.yaml"), HasSubstr("No secret steers")); }

TEST_P(Model, PassesTheStrictChecks) { expectSuccess("run job.yaml --strict"); }

TEST_P(Model, RunsAlikeOnceWrittenToDisk) {
  expectSuccess("compile program.mlir -o compiled");
  EXPECT_EQ(run("compiled/job.yaml --random-inputs 7"), run("program.mlir --random-inputs 7"));
}

struct Hazard {
  std::string kernel;
  std::string reg;
  std::string readLine;
  std::string writeLine;
};

using HazardKernels = CommandLine;

TEST_F(HazardKernels, StopWithTheRegisterAndBothLines) {
  const std::vector<Hazard> hazards = {{"hazard_irf", "I6", "100", "98"},
                                       {"hazard_srf", "S5", "26", "23"},
                                       {"hazard_vrf", "V2", "48", "45"},
                                       {"hazard_pred", "SP1", "14", "13"}};
  for (const Hazard& hazard : hazards) {
    const std::string job = dataPath("kernels/" + hazard.kernel + "/job.yaml");
    for (const char* engine : {"fast", "step"}) {
      const Outcome outcome = opentpc("run '" + job + "' --engine " + engine);
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, AllOf(ContainsRegex("kernel.s:" + hazard.readLine + ":[0-9]+: error: "),
                                     HasSubstr(hazard.reg), HasSubstr("line " + hazard.writeLine)));
    }
  }
}

TEST_F(HazardKernels, RunOnWithAWarningIfAllowed) {
  copyData("kernels/basic_relu");
  copyData("kernels/hazard_vrf");
  const Outcome outcome = opentpc("run hazard_vrf/job.yaml --allow-hazards --stats s.json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, ContainsRegex("kernel.s:48:[0-9]+: warning: "));
  EXPECT_EQ(readStats("s.json").at("hazards"), 12);  // once for each of 4 x 3 vectors
}

}  // namespace
}  // namespace opentpc::test

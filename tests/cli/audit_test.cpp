#include "command_line.h"

namespace opentpc::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class AuditCommand : public CommandLine {
 protected:
  static void replaceIn(const std::string& file, const std::string& from, const std::string& to) {
    std::string text = readText(file);
    write(file, text.replace(text.find(from), from.size(), to));
  }
};

// Line 3 reveals whether the input is negative, line 4 branches on that, and line 5 prints the input.
constexpr const char* kRevealing =
    R"(func.func @main(%x: tensor<!pphlo.secret<i32>>, %zero: tensor<i32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %less = pphlo.less %x, %zero : (tensor<!pphlo.secret<i32>>, tensor<i32>) -> tensor<!pphlo.secret<i1>>
  %open = pphlo.convert %less : (tensor<!pphlo.secret<i1>>) -> tensor<i1>
  %r = "pphlo.if"(%open) ({ %n = pphlo.not %y : tensor<2xi32> pphlo.return %n : tensor<2xi32> }, { pphlo.return %y : tensor<2xi32> }) : (tensor<i1>) -> tensor<2xi32>
  pphlo.custom_call @spu.dbg_print(%x) : (tensor<!pphlo.secret<i32>>) -> ()
  return %r : tensor<2xi32>
})";

TEST_F(AuditCommand, ATableLookupFailsIfItsIndexIsSecret) {
  copyData("kernels/basic_gather");
  EXPECT_THAT(expectSuccess("audit basic_gather/job.yaml --secret 0"), HasSubstr("No secret steers"));
  replaceIn("basic_gather/job.yaml", "index.npy", "index.npy, secret: true");
  const Outcome outcome = opentpc("audit basic_gather/job.yaml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              ContainsRegex("kernel.o:[0-9]+:[0-9]+: error: a secret steers the address[^\n]*\n.*ld_tnsr"));
  expectSuccess("run basic_gather/job.yaml");
}

TEST_F(AuditCommand, WarnsIfNothingIsSecret) {
  copyData("kernels/basic_gather");
  EXPECT_THAT(opentpc("audit basic_gather/job.yaml").err, HasSubstr("warning: no input is secret"));
  expectFailure("audit basic_gather/job.yaml --secret 2", 2, "no input 2");
}

TEST_F(AuditCommand, ListsTheRevealsAndLetsThemSteer) {
  write("m.mlir", kRevealing);
  expectSuccess("compile m.mlir -o compiled");
  for (const std::string job : {"m.mlir", "compiled/job.yaml"}) {
    EXPECT_THAT(expectSuccess("audit " + job + " --random-inputs 1"),
                AllOf(HasSubstr("2 declared reveals"), HasSubstr("convert, line 3"), HasSubstr("dbg_print, line 5")));
  }
}

TEST_F(AuditCommand, TheHostMayNotBranchOnASecretThatIsNotRevealed) {
  write("m.mlir", kRevealing);
  expectSuccess("compile m.mlir -o compiled");
  replaceIn("compiled/program.yaml", "- reveal:", "- print:");
  const Outcome outcome = opentpc("audit compiled/job.yaml --random-inputs 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("a secret steers a branch: if, line 4"), HasSubstr("a secret is printed")));
}

}  // namespace
}  // namespace opentpc::test

#include "command_line.h"

// `run kernel.c`, with a script standing in for tpc-clang.
namespace opentpc::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class TpcC : public CommandLine {
 protected:
  void SetUp() override {
    CommandLine::SetUp();
    fs::copy(dataPath("kernels/basic_relu"), ".");
    write("kernel.c", "void main() {}\n");
    const std::string job = readText("job.yaml");
    write("c.yaml", "program: kernel.c" + job.substr(job.find('\n')));
    fs::create_directory("tmp");
  }

  // The script finds the object's name in $6.
  static void installCompiler(const std::string& script) {
    write("bin/tpc-clang", "#!/bin/sh\nPATH=/usr/bin:/bin\nprintf '%s\\n' \"$@\" >arguments\n" + script + '\n');
    fs::permissions("bin/tpc-clang", fs::perms::owner_all);
  }

  static Outcome withCompiler(const std::string& arguments) { return opentpc(arguments, "PATH=bin TMPDIR=tmp"); }
};

TEST_F(TpcC, IsCompiledAndRunWithTheCompilersWarningsShown) {
  installCompiler("echo 'kernel.c:1:1: warning: unused' >&2; cp kernel.o \"$6\"");
  const Outcome outcome = withCompiler("run c.yaml");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "kernel.c:1:1: warning: unused\n");
  EXPECT_THAT(readText("arguments"), StartsWith("-march=gaudi2\n-O2\n-c\nkernel.c\n-o\n"));
  EXPECT_TRUE(fs::is_empty("tmp"));
}

TEST_F(TpcC, HasTheListingOfItsObject) {
  installCompiler("cp kernel.o \"$6\"");
  EXPECT_EQ(withCompiler("disasm kernel.c").out, expectSuccess("disasm kernel.o"));
}

TEST_F(TpcC, KeepsAnOddNameAsOneOperand) {
  installCompiler("cp kernel.o \"$6\"");
  write("@a $b; c.c", "");
  EXPECT_THAT(withCompiler("disasm '@a $b; c.c'").err, IsEmpty());
  EXPECT_THAT(readText("arguments"), HasSubstr("\n./@a $b; c.c\n"));
}

TEST_F(TpcC, ThatDoesNotCompileIsBadInput) {
  installCompiler("echo 'kernel.c:3:5: error: no such type' >&2; exit 1");
  const Outcome outcome = withCompiler("run c.yaml");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(StartsWith("kernel.c:3:5: error: no such type\n"), HasSubstr("did not compile")));
  EXPECT_TRUE(fs::is_empty("tmp"));
}

TEST_F(TpcC, SaysThatTheCompilerIsMissing) {
  const Outcome outcome = withCompiler("run kernel.c");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(StartsWith("kernel.c: error: "), HasSubstr("no tpc-clang on the PATH")));
}

}  // namespace
}  // namespace opentpc::test

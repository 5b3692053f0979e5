#include "command_line.h"

namespace opentpc::test {
namespace {

using ::testing::StartsWith;

// Prints "%d\n" with its box's offset plus S0, as the vendor's printf does.
constexpr const char* kPrintOffset = R"(
set_indx I2, b11111, 0; mov_irf_dim 0 S1, I0; mov.i32 V0, 0xCDCDCDCD
nop; nop; mov.i32 V2, 0x000A6425
nop; nop; mov.i32 V3, -1
nop
nop; add.i32 S1, S1, S0
nop; nop; mov.i32 V1, S1
nop; add.i32 b00010 I2, 1, I2; nop; st_tnsr 0, I2, V0
nop; add.i32 b00010 I2, 1, I2; nop; st_tnsr 0, I2, V1
nop; add.i32 b00010 I2, 1, I2; nop; st_tnsr 0, I2, V2
nop; nop; nop; st_tnsr 0, I2, V3
halt
.section .tpc_metadata
march: DW 4
paramsNum: DB 1
printfUsed: DB 1
)";

class Printf : public CommandLine {
 protected:
  void SetUp() override {
    CommandLine::SetUp();
    write("print.s", kPrintOffset);
  }
};

TEST_F(Printf, ShowsTheLinesOfEveryCoreInOrder) {
  for (const std::string engine : {"fast", "step"})
    EXPECT_THAT(expectSuccess("run print.s --scalar 10 --index-space 4 --engine " + engine),
                StartsWith("10\n11\n12\n13\n"));
}

TEST_F(Printf, ShowsTheLinesOfEveryLaunchOfAChain) {
  write("chain.yaml", R"(
format: 1
buffers: {}
launches:
  - {kernel: print.s, index_space: [2], scalars: [{i32: 10}]}
  - {kernel: print.s, index_space: [2], scalars: [{i32: 20}]}
)");
  EXPECT_THAT(expectSuccess("run chain.yaml"), StartsWith("10\n11\n20\n21\n"));
}

TEST_F(Printf, WarnsOnlyIfItsTensorIsFull) {
  const std::string command = "run print.s --scalar 0 --index-space 3 --output log:u32:";
  EXPECT_THAT(expectSuccess(command + "10x1 --strict"), StartsWith("0\n1\n2\n"));
  expectFailure(command + "8x1", 0, "warning: the printf tensor is full");
}

}  // namespace
}  // namespace opentpc::test

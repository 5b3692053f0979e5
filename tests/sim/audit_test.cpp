#include <gmock/gmock.h>

#include "opentpc/rtl/regression.h"
#include "sim/harness.h"

namespace opentpc::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Bytes = std::vector<std::byte>;

struct Audited {
  std::vector<Bytes> memory;
  std::vector<Bytes> secrecy;
  std::vector<sim::Leak> leaks;
  uint64_t cycles = 0;
};

// Starts from the buffers' contents, with all of one buffer secret.
Audited audit(const isa::Program& program, size_t secret, const isa::Target& target, const sim::Engine& engine) {
  Audited run;
  for (const isa::Buffer& buffer : program.buffers) {
    run.memory.emplace_back(buffer.contents).resize(buffer.bytes());
    run.secrecy.emplace_back(buffer.bytes(), run.secrecy.size() == secret ? ~std::byte{} : std::byte{});
  }
  const std::vector<std::span<std::byte>> memory(run.memory.begin(), run.memory.end());
  sim::Leaks leaks;
  const sim::Audit audit{&leaks, {run.secrecy.begin(), run.secrecy.end()}};
  run.cycles = sim::simulate(program, memory, target, engine, {}, {}, audit).cycles.total();
  run.leaks = leaks.sorted();
  return run;
}

// Tensor 0 is secret and tensor 1 public, and both hold zeros. S1, SP1, V1 and VP1 start as secret zeros; S2, V2 and I2
// as public ones.
std::vector<std::string> leaksOf(const std::string& source) {
  const std::string start = spaced(
      "mov.i32 S2, 0\nmov.i32 V2, 0\nmov I2, 0\ngen_addr AD0, 0, I2\ngen_addr AD1, 1, I2\nld_g S1, AD0\n"
      "ld_tnsr V1, 0, I2\ncmp_neq.i32 SP1, S1, 0\ncmp_neq.i32 VP1, V1, 0");
  const std::vector<int64_t> shape = {isa::kVectorLanes};
  const isa::Program program{
      .kernels = {isa::load(isa::assemble(start + source + "\nend: halt", "k.s"))},
      .buffers = {{isa::ElementType::I32, shape}, {isa::ElementType::I32, shape}},
      .launches = {{0, {1, 1, 1, 1, 1}, {isa::Tensor::covering(0, shape), isa::Tensor::covering(1, shape)}}}};
  const auto messagesOn = [&](const sim::Engine& engine) {
    std::vector<std::string> messages;
    for (const sim::Leak& leak : audit(program, 0, Launch().target, engine).leaks) messages.push_back(leak.message);
    return messages;
  };
  std::vector<std::string> messages = messagesOn(*sim::makeFastEngine(sim::OnHazard::Stop));
  EXPECT_EQ(messagesOn(*sim::makeStepEngine(sim::OnHazard::Stop)), messages) << source;
  return messages;
}

// Whether S9 is secret after those statements.
bool taints(const std::string& statements) { return !leaksOf(spaced(statements + "\nld_l S10, S9")).empty(); }

// Whether that lane of V9 is.
bool taintsLane(const std::string& statements, unsigned lane) {
  return taints(statements + "\nst_tnsr 1, I2, V9\nset_indx I2, b00001, " + std::to_string(lane) +
                "\ngen_addr AD1, 1, I2\nld_g S9, AD1");
}

TEST(Audit, FindsEachWayThatASecretSteers) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"jmpr end, SP1", "this jump"},
      {"jmpr end, !SP1", "this jump"},
      {"add.i32 S1, S1, 32\njmpr S1", "the target of this jump"},
      {"loop 0, S1, 1, <, end", "this loop"},
      {"loop S1, 2, 1, <, end", "this loop"},
      {"loop 0, 2, 1, <, end, SP1", "this loop"},
      {"ld_l S3, S1", "the address"},
      {"st_l S1, S2", "the address"},
      {"ld_l_v V3, S1", "the address"},
      {"st_l_v S1, V2", "the address"},
      {"set_indx I2, b10000, S1\nld_tnsr V3, 1, I2", "the address"},
      {"set_indx I2, b00001, S1\nst_tnsr 1, I2, V2", "the address"},
      {"set_indx I2, b00001, S1\ngen_addr AD1, 1, I2\nld_g S3, AD1", "the address"},
      {"gen_addr AD1, 0, I2, SP1\nst_g AD1, S2", "the address"},
      {"mov LD_TNSR_ID_REG, S1\nld_tnsr V3, LD_TNSR_ID_REG, I2", "the address"},
      {"mov ST_PARTIAL_REG, S1\nst_tnsr 1, I2, V2, ST_PARTIAL_REG", "the address"},
      {"ld_g S3, AD1, SP1", "the predicate"},
      {"st_tnsr 1, I2, V2, !SP1", "the predicate"},
      {"ld_tnsr V3, 1, I2, VP1", "the predicate"},
      {"st_tnsr_s 1, I2, S2, SP1", "the predicate"},
      {"prefetch AD1, SP1", "the predicate"},
      {"lookup_1c V3, V1, 0", "the address of this lookup"},
      {"st_l mmio 0x60, S1", "the configuration"}};
  for (const auto& [statements, steered] : cases)
    EXPECT_THAT(leaksOf(spaced(statements)), ElementsAre(HasSubstr("a secret steers " + steered))) << statements;
}

TEST(Audit, LetsASecretBeComputedWithSelectedByAndStored) {
  EXPECT_THAT(leaksOf(spaced("mul.f32 V3, V1, S1\nmov.i32 S3, 7, SP1\nadd.i32 V3, V2, 1, VP1\nshuffle.i32 V3, V2, V1\n"
                             "st_tnsr 1, I2, V3\nst_l 0, S3\nst_g AD1, S1\nloop 0, 2, 1, <, end")),
              IsEmpty());
}

TEST(Audit, FollowsASecretUntilItIsOverwritten) {
  for (const std::string statements :
       {"st_l 8, S1\nld_l S9, 8", "st_g AD1, S1\nld_g S9, AD1", "mov.i32 S9, 0\nmov.i32 S9, 4, SP1",
        "st_l mmio 8, S1\nld_l mmio S9, 8", "set_indx I2, b00100, S1\nmov_irf_dim 2 S9, I2",
        "mov M0, S1\nset_indx I2, M0, 0\nmov_irf_dim 4 S9, I2", "add.u32 S3, S1, 1\nadd.u32 carry S9, S2, 0"}) {
    EXPECT_TRUE(taints(statements)) << statements;
    EXPECT_FALSE(taints(statements + "\nmov.i32 S9, 0")) << statements;
  }
  EXPECT_FALSE(taints("st_l 8, S1\nst_l 8, S2\nld_l S9, 8"));
  EXPECT_FALSE(taints("st_g AD0, S2\nld_g S9, AD0"));
  EXPECT_FALSE(taints("mov.i32 S9, 0\nmov.i32 S9, S1, !SP0"));
}

TEST(Audit, KeepsLanesApart) {
  EXPECT_FALSE(taints("set_indx I2, b00100, S1\nadd.i32 b11111 I2, 0, I2\nmov_irf_dim 1 S9, I2"));

  const std::string onlyLaneFive = "sel_eq.i32 V9, V_LANE_ID_32, 5, V1, V2\n";
  for (const std::string more : {"add.i32 V9, V9, V2", "st_l_v 256, V9\nld_l_v V9, 256"}) {
    EXPECT_TRUE(taintsLane(onlyLaneFive + more, 5)) << more;
    EXPECT_FALSE(taintsLane(onlyLaneFive + more, 6)) << more;
  }
  EXPECT_TRUE(taintsLane(onlyLaneFive + "shuffle.i32 V9, V9, 0x85", 6));
  EXPECT_FALSE(taintsLane(onlyLaneFive + "shuffle.i32 V9, V9, 0x85", 16));
}

TEST(Audit, ASumInMemoryStaysSecretWhenAPublicTermIsAdded) {
  EXPECT_TRUE(taints("mov.i32 S3, 0x102\nmov ST_RMW_REG, S3\nst_tnsr 0, I2, V2, ST_RMW_REG\nld_g S9, AD0"));
  EXPECT_FALSE(taints("st_tnsr 0, I2, V2\nld_g S9, AD0"));
}

TEST(Audit, AReadInTheSameBundleSeesTheOldSecrecy) {
  EXPECT_THAT(leaksOf("mov.i32 S1, 0; nop; nop; st_l S1, S2"), ElementsAre(HasSubstr("address")));
  EXPECT_THAT(leaksOf("mov.i32 S2, S1; nop; nop; st_l S2, S1"), IsEmpty());
}

// The oracle is a second run with another secret.
TEST(Audit, WhatItCallsPublicInARandomProgramDoesNotChangeWithTheSecret) {
  const auto engine = sim::makeFastEngine(sim::OnHazard::ReadOldValue);
  unsigned clean = 0;
  for (uint64_t index = 0; index < 400; ++index) {
    rtl::RandomProgram random =
        rtl::generateProgram({.seed = 1,
                              .target = Launch().target,
                              .repertoire = index % 2 == 0 ? rtl::Repertoire::Rtl : rtl::Repertoire::WholeTable},
                             index);
    isa::Program& program = random.program;
    const size_t secret = index / 2 % program.buffers.size();
    const Audited first = audit(program, secret, random.target, *engine);
    if (!first.leaks.empty()) continue;
    ++clean;
    for (std::byte& byte : program.buffers[secret].contents) byte = ~byte;
    const Audited second = audit(program, secret, random.target, *engine);
    ASSERT_EQ(second.cycles, first.cycles) << index;
    for (size_t buffer = 0; buffer < first.memory.size(); ++buffer) {
      for (size_t i = 0; i < first.memory[buffer].size(); ++i) {
        ASSERT_EQ((first.memory[buffer][i] ^ second.memory[buffer][i]) & ~first.secrecy[buffer][i], std::byte{})
            << "program " << index << ", buffer " << buffer << ", byte " << i;
      }
    }
  }
  EXPECT_GT(clean, 50);
}

}  // namespace
}  // namespace opentpc::test

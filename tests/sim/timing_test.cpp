#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "sim/harness.h"

namespace opentpc::test {
namespace {

using sim::Activity;
using testing::ElementsAre;

constexpr const char* kLoad = "ld_tnsr V1, 0, I0\n";
constexpr const char* kStore = "st_tnsr 0, I0, V2\n";

std::vector<uint64_t> cyclesOf(const std::string& kernel, const Launch& setup = {.tensors = {{{64}}}}) {
  const Outcome outcome = run(kernel + "halt", setup);
  EXPECT_EQ(outcome.error, "");
  std::vector<uint64_t> cycles;
  cycles.reserve(sim::kActivities.size());
  for (const Activity activity : sim::kActivities) cycles.push_back(outcome.statistics.cycles[activity]);
  return cycles;
}

// The cycles are those of issue, jump, queue_full, memory_port, load_latency, drain, divide and fence.
TEST(Timing, EachStallHasItsCause) {
  EXPECT_THAT(cyclesOf(nops(9)), ElementsAre(10, 0, 0, 0, 0, 6, 0, 0));
  EXPECT_THAT(cyclesOf("jmpr next\nnext: jmpr end, !SP0\nend: "), ElementsAre(3, 4, 0, 0, 0, 6, 0, 0));
  EXPECT_THAT(cyclesOf("loop 0, 10, 1, <, end\nnop\nnop\nend: "), ElementsAre(13, 0, 0, 0, 0, 6, 0, 0));
  EXPECT_THAT(cyclesOf(kLoad), ElementsAre(2, 0, 0, 0, 194, 6, 0, 0));
  EXPECT_THAT(cyclesOf(std::string(kStore) + kStore + kStore), ElementsAre(4, 0, 0, 6, 0, 6, 0, 0));
  EXPECT_THAT(cyclesOf("ld_tnsr V1, 0, I0, !SP0\n"), ElementsAre(2, 0, 0, 0, 194, 6, 0, 0));

  Launch shortQueue{.tensors = {{{64}}}};
  shortQueue.target.queue = 10;
  EXPECT_THAT(cyclesOf(kLoad + nops(10), shortQueue), ElementsAre(12, 0, 191, 0, 3, 6, 0, 0));
}

TEST(Timing, EachTensorHasTheBandwidthOfItsMemory) {
  Launch setup{.tensors = {{.shape = {64}, .memory = isa::Memory::Sram}, {{64}}}};
  setup.target.bytesPerCycle = 8;
  setup.target.sramBytesPerCycle = 16;
  const auto total = [&](const std::string& kernel) { return run(kernel + "halt", setup).statistics.cycles.total(); };
  EXPECT_EQ(total("st_tnsr 0, I0, V2\n"), 256 / 16);
  EXPECT_EQ(total("st_tnsr 1, I0, V2\nst_tnsr 0, I0, V2\n"), 256 / 8 + 256 / 16);
}

TEST(Timing, ActiveCoresShareTheBandwidth) {
  Launch setup{.tensors = {{{64}}}, .indexSpace = {21, 1, 1, 1, 1}};
  setup.target.cores = 24;
  // 256 bytes * 21 cores / 1024 bytes a cycle is 5.25 cycles for each store.
  const Outcome outcome = run("loop 0, 100, 1, <, end\nnop\nst_tnsr 0, I0, V2, !SP0\nend: halt", setup);
  EXPECT_EQ(outcome.statistics.cycles.total(), 2 + 519 + 2 + 6);
  EXPECT_EQ(outcome.statistics.bundles, 21 * 103);
  EXPECT_THAT(outcome.statistics.instructions, ElementsAre(0, 42, 21, 2100));
}

struct Step {
  int loads;
  int stores;
  bool jumps;
};

// The model's two recurrences, as the manual states them.
uint64_t cyclesByDefinition(const std::vector<Step>& steps, const isa::Target& target) {
  const double access = std::max(4.0, std::ceil(16.0 * 256 / target.bytesPerCycle) / 16);
  std::vector<double> s;
  std::vector<double> v;
  double portFree = 0;
  for (size_t i = 0; i < steps.size(); ++i) {
    double issue = i == 0 ? 0 : s.back() + 1 + (steps[i - 1].jumps ? target.jumpPenalty : 0);
    if (i >= target.queue) issue = std::max(issue, v[i - target.queue] + 1);
    if (steps[i].loads + steps[i].stores > 0) issue = std::max(issue, std::floor(portFree));
    double arrival = 0;
    for (int n = 0; n < steps[i].loads + steps[i].stores; ++n) {
      portFree = std::max(portFree, issue);
      if (n < steps[i].loads) arrival = std::floor(portFree) + target.latency;
      portFree += access;
    }
    s.push_back(issue);
    v.push_back(std::max({i == 0 ? 0 : v.back() + 1, issue + 6, arrival}));
  }
  return static_cast<uint64_t>(std::max(v.back() + 1, std::ceil(portFree)));
}

TEST(Timing, RandomKernelsOnRandomMachinesFollowTheRecurrences) {
  const std::vector<std::pair<Step, std::string>> choices = {
      {{0, 0, false}, "nop"},
      {{0, 0, false}, "nop"},
      {{1, 0, false}, "ld_tnsr V1, 0, I0"},
      {{0, 1, false}, "st_tnsr 0, I0, V2"},
      {{1, 1, false}, "ld_tnsr V1, 0, I0; nop; nop; st_tnsr 0, I0, V2"},
      {{2, 0, false}, "ld_tnsr V1, 0, I0; nop; nop; ld_tnsr V3, 0, I0"},
      {{0, 0, true}, "jmpr S0"}};
  std::mt19937 random(1);
  const auto below = [&](size_t limit) { return static_cast<uint32_t>(random() % limit); };
  for (int round = 0; round < 300; ++round) {
    Launch setup{.tensors = {{{64}}}, .scalars = {32}};
    setup.target.bytesPerCycle = 8 + below(80);
    setup.target.latency = 1 + below(40);
    setup.target.queue = 1 + below(60);
    setup.target.jumpPenalty = below(6);
    std::vector<Step> steps;
    std::string kernel;
    for (int i = 0; i < 120; ++i) {
      const auto& [step, text] = choices[i > 60 && round % 2 == 0 ? 0 : below(choices.size())];
      steps.push_back(step);
      kernel += text + '\n';
    }
    steps.push_back({});
    ASSERT_EQ(run(kernel + "halt", setup).statistics.cycles.total(), cyclesByDefinition(steps, setup.target)) << round;
  }
}

}  // namespace
}  // namespace opentpc::test

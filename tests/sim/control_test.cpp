#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/harness.h"

namespace opentpc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Lane 0 of I0 counts the delay slot, and lane 1 the passes.
std::string countingLoop(const std::string& head, const std::string& tail = "") {
  return fmt::format(
      "loop {}, end{}\nadd.i32 b00001 I0, 1, I0\nadd.i32 b00010 I0, 1, I0\nend: set_indx I0, b00100, S32", head, tail);
}

TEST(Loops, RunWhileTheConditionHoldsAndLeaveTheFirstValueThatFails) {
  for (const auto& [head, passes, counter] :
       std::vector<std::tuple<std::string, uint32_t, uint32_t>>{{"0, 10, 3, <", 4, 12},
                                                                {"0, 9, 3, <=", 4, 12},
                                                                {"5, 0, -1, >", 5, 0},
                                                                {"1, -2, -1, >=", 4, -3},
                                                                {"7, 7, 1, ==", 1, 8},
                                                                {"0, 6, 2, !=", 3, 6},
                                                                {"4, 4, 1, <", 0, 4}}) {
    EXPECT_THAT(valueAfter(countingLoop(head), "I0"), ElementsAre(1, passes, counter, 0, 0)) << head;
  }
}

TEST(Loops, MayBePredicatedOffOrLimitedToOnePass) {
  EXPECT_THAT(valueAfter(countingLoop("2, 9, 1, <", ", !SP0"), "I0"), ElementsAre(1, 0, 2, 0, 0));
  EXPECT_THAT(valueAfter(countingLoop("2, 9, 1, <", ", 1"), "I0"), ElementsAre(1, 1, 3, 0, 0));
}

TEST(Loops, NestFourDeepAndMayEndTogether) {
  const std::string level = "loop 0, 3, 1, <, end\nnop\n";
  EXPECT_THAT(valueAfter(level + level + level + level + "add.i32 b00001 I0, S35, I0\nend:", "I0"),
              ElementsAre(27 * (0 + 1 + 2), 0, 0, 0, 0));
  EXPECT_THAT(valueAfter(level + "loop 0, S32, 1, <, end\nnop\nadd.i32 b00001 I0, 1, I0\nend:", "I0"),
              ElementsAre(3, 0, 0, 0, 0));
  EXPECT_THAT(run(level + level + level + level + level + "nop\nend: halt").error,
              HasSubstr("k.s:9:1: error: this would be a fifth open loop"));
}

TEST(Jumps, HaveNoDelaySlot) {
  const std::string rest = "\nset_indx I0, b00001, 1\nthere: set_indx I0, b00010, 1";
  for (const char* taken : {"jmpr there", "jmpa there", "jmpr S0", "nop\njmpa S1"}) {
    EXPECT_THAT(valueAfter(taken + rest, "I0", {.scalars = {64, 96}}), ElementsAre(0, 1, 0, 0, 0)) << taken;
  }
  EXPECT_THAT(valueAfter("jmpr there, !SP0" + rest, "I0"), ElementsAre(1, 1, 0, 0, 0));
}

TEST(Control, WhatTheCoreCannotDoIsAFaultAtItsLine) {
  for (const auto& [kernel, message] : std::vector<std::pair<std::string, std::string>>{
           {"loop 0, 2, 1, <, end\nnop\njmpr end\nnop\nend: halt", "k.s:3:1: error: this jump leaves a hardware loop"},
           {"loop 0, 2, 1, <, a\nnop\nloop 0, 2, 1, <, b\nnop\na: nop\nb: halt",
            "k.s:3:1: error: this loop ends after the loop around it"},
           {"loop 0, 2, 1, <, end\njmpr body\nbody: nop\nend: halt", "k.s:2:1: error: a loop's delay slot"},
           {"loop 0, 2, 1, <, end\nnop\nmov.i32 S32, 0\nend: halt", "k.s:3:1: error: S32 counts a loop that is open"},
           {"jmpr S0\nhalt", "k.s:1:1: error: this jump goes to the address"},
           {"nop\nnop", "k.s:2:1: error: the kernel runs past its last bundle"}}) {
    EXPECT_THAT(run(kernel).error, HasSubstr(message));
  }
  EXPECT_THAT(valueAfter("mov.i32 S32, 5", "S32"), ElementsAre(5));
}

TEST(Control, TheCycleLimitStopsARunAtItsLine) {
  const std::string endless = "again: nop\nnop\njmpr again";
  EXPECT_THAT(run(endless, {.limits = {.maxCycles = 70'001}}).error,
              HasSubstr("k.s:2:1: error: the run reached its cycle limit of 70001"));
  EXPECT_EQ(run("nop\nhalt", {.limits = {.maxCycles = 8}}).error, "");
  EXPECT_THAT(run("nop\nhalt", {.limits = {.maxCycles = 7}}).error, HasSubstr("k.s:2:1"));
}

}  // namespace
}  // namespace opentpc::test

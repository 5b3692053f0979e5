#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "opentpc/rtl/regression.h"
#include "opentpc/sim/observer.h"

// Runs of a random program, each on a copy of its buffers.
namespace opentpc::rtl {

// What keeps a program from being a fair test.
struct Flaws {
  bool runsTooLong = false;
  std::vector<isa::Position> instructions;  // that fault or race
};

Flaws findFlaws(const RandomProgram& program);

struct Verdict {
  std::optional<std::string> failure;
  uint64_t cycles = 0;
};

Verdict check(const RandomProgram& program, std::vector<sim::Observer*> observers = {});

}  // namespace opentpc::rtl

#pragma once

#include <cstddef>
#include <map>
#include <span>

#include "opentpc/sim/simulate.h"

namespace opentpc::sim {

// The elements of a buffer that no store reached.
struct Unwritten {
  size_t count;
  size_t first;
};

struct Findings {
  Warnings errors;
  Warnings notes;
  std::map<size_t, Unwritten> unwritten;  // by buffer, of the outputs that a kernel was given; empty after a fault
};

// Runs the program over a copy of `memory`, and each launch again under other cuts of its index space. It ends early at
// a fault, which it leaves to simulate() to report. Throws isa::InputError.
Findings check(const isa::Program& program, std::span<const std::span<std::byte>> memory, const isa::Target& target,
               OnHazard onHazard, const Limits& limits);

}  // namespace opentpc::sim

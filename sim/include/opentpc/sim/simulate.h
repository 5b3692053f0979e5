#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "opentpc/isa/program.h"
#include "opentpc/isa/target.h"
#include "opentpc/sim/engine.h"
#include "opentpc/sim/statistics.h"

namespace opentpc::sim {

struct Limits {
  unsigned threads = 1;
  uint64_t maxCycles = 100'000'000'000;
};

// At most `cores` boxes that cover the index space once; none if it is empty.
std::vector<Box> cutIndexSpace(const isa::Extents& indexSpace, unsigned cores);

// Runs the launches over `memory`, which holds the bytes of each of the program's buffers, already initialised.
// Throws isa::InputError before anything runs if the engine lacks an instruction, and isa::ProgramFault.
Statistics simulate(const isa::Program& program, std::span<const std::span<std::byte>> memory,
                    const isa::Target& target, const Engine& engine, const Limits& limits);

}  // namespace opentpc::sim

#pragma once

#include <vector>

#include "opentpc/isa/instruction.h"
#include "ops/op.h"

// The two LFSRs. Each advances at most once, at the end of a bundle that names it or rounds by it.
namespace opentpc::sim {

// The ops that end the bundle. `isSteered` says that the kernel may change the rounding modes.
std::vector<Op> advancesOf(const isa::Bundle& bundle, bool isSteered);

// The LFSR by which the instruction may round, if any.
std::optional<isa::Register> randomSourceOf(const isa::Instruction& instruction, bool isSteered);

}  // namespace opentpc::sim

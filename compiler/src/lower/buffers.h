#pragma once

#include <set>

#include "opentpc/isa/program.h"

// Lowering gives each value a buffer of its own, which is written before it is read. These two make do with fewer.
// Inputs, constants and outputs keep their buffers, though not their numbers.
namespace opentpc::compiler {

// Drops each of those launches that copy one whole buffer to another, if the two can be the same buffer. This is what
// lets a loop update its values in place.
void dropCopies(isa::Program& program, const std::set<size_t>& copies);

// Lets values of one type share a buffer if they are never alive together.
void shareBuffers(isa::Program& program);

}  // namespace opentpc::compiler

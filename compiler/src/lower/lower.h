#pragma once

#include "lower/primitives.h"
#include "opentpc/isa/target.h"

namespace opentpc::compiler {

// Turns the body of a PPHlo function, which it changes, into launches. Its outputs must be marked.
// Throws isa::InputError.
Lowered lower(mlir::Block& entry, const isa::Target& target);

}  // namespace opentpc::compiler

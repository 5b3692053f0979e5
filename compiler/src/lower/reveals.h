#pragma once

#include "pphlo/dialect.h"

namespace opentpc::compiler {

// Puts an `internal.reveal` in front of each op that reveals a secret. Later rewrites ignore visibility, and would
// otherwise drop or fuse what an audit has to see.
void markReveals(mlir::Block& block);

}  // namespace opentpc::compiler

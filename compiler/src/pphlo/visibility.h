#pragma once

#include "pphlo/dialect.h"

namespace opentpc::compiler::pphlo {

// Checks that no op but `convert` makes a public result of a secret. Then makes secret whatever a secret reaches
// through the arguments of regions, such as the values of a loop, and checks that nothing that must be public is.
// The module must have passed its verifiers. Failures are diagnostics.
mlir::LogicalResult inferVisibility(mlir::ModuleOp module);

}  // namespace opentpc::compiler::pphlo

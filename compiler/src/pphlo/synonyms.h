#pragma once

#include "pphlo/dialect.h"

namespace opentpc::compiler::pphlo {

// SPU's releases spell some ops in several ways, as custom calls among them. Gives each its one name here.
void unifySynonyms(mlir::ModuleOp module);

}  // namespace opentpc::compiler::pphlo

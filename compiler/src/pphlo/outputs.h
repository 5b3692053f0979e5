#pragma once

#include <mlir/AsmParser/AsmParserState.h>

#include <span>
#include <vector>

#include "opentpc/compiler/compiler.h"
#include "pphlo/dialect.h"

// A program's outputs are the values that its push ops hold. All functions throw isa::InputError.
namespace opentpc::compiler::pphlo {

// Adds a push, with no index yet, for each value that the user has named. `names` is what the parser noted.
void addPushes(mlir::Block& entry, std::span<const Push> pushes, const mlir::AsmParserState& names);

// Moves what the function returns to pushes, and numbers all pushes: those come first, and any without an index last.
void markOutputs(mlir::Block& entry);

// By index, once they are marked.
std::vector<PushOp> outputsOf(mlir::Block& entry);

}  // namespace opentpc::compiler::pphlo

#pragma once

#include <mlir/IR/PatternMatch.h>

#include <span>
#include <string>

#include "mlir.h"
#include "opentpc/compiler/compiler.h"

namespace opentpc::compiler {

// The built-in patterns and those of a user's files, as one set. Throws isa::InputError.
mlir::RewritePatternSet loadPatterns(mlir::MLIRContext& context, std::span<const PatternFile> files);

// The decision tree that they merge into, and their rewrites, in the pdl_interp dialect.
mlir::OwningOpRef<mlir::ModuleOp> buildMatcher(mlir::RewritePatternSet patterns);

}  // namespace opentpc::compiler

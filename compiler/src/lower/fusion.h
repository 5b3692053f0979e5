#pragma once

#include <llvm/ADT/SetVector.h>

#include <vector>

#include "pphlo/dialect.h"

namespace opentpc::compiler {

// An op, with the elementwise ops that are computed in its kernel because nothing else uses them.
struct Group {
  mlir::Operation* root;
  std::vector<mlir::Operation*> fused;  // in program order
  llvm::SetVector<mlir::Value> inputs;  // what the fused ops and the root's elementwise operands come from
};

// Removes the ops that change no element and those that have neither a use nor an effect, in regions too.
void simplify(mlir::Block& block);

// All ops of the block but its terminator, in an order that they can run in.
std::vector<Group> fuse(mlir::Block& block);

// Whether a kernel has enough tensors and registers for it.
bool fitsOneKernel(pphlo::ReduceOp op);

// The values from outside that a reduce's body uses.
llvm::SetVector<mlir::Value> capturesOf(pphlo::ReduceOp op);

}  // namespace opentpc::compiler

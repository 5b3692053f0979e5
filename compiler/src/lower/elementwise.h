#pragma once

#include <span>

#include "lanes/lanes.h"
#include "opentpc/isa/element_type.h"
#include "pphlo/dialect.h"

// What each elementwise op computes, in lane primitives.
namespace opentpc::compiler {

bool isElementwise(mlir::Operation* op);

// Roughly how many instructions an elementwise op takes.
unsigned costOf(mlir::Operation* op);

Lanes computeElementwise(mlir::Operation* op, std::span<const Lanes> operands);

// The parts of a dot.
Lanes convertElement(const Lanes& x, isa::ElementType to);
Lanes addElements(const Lanes& a, const Lanes& b, isa::ElementType type);

}  // namespace opentpc::compiler

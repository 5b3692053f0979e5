#pragma once

#include "pphlo/dialect.h"

// The verifiers that pphlo.td names.
namespace opentpc::compiler::pphlo {

mlir::LogicalResult verifyShapes(mlir::Operation* op);   // one shape throughout
mlir::LogicalResult verifyMixed(mlir::Operation* op);    // and no secret is revealed
mlir::LogicalResult verifyUniform(mlir::Operation* op);  // and one element type
mlir::LogicalResult verifyCompare(mlir::Operation* op);
mlir::LogicalResult verifyPart(mlir::Operation* op);  // a complex operand gives the type of its parts
mlir::LogicalResult verifyComplex(ComplexOp op);
mlir::LogicalResult verifyBitcast(BitcastOp op);
mlir::LogicalResult verifyClamp(ClampOp op);
mlir::LogicalResult verifySelect(SelectOp op);
mlir::LogicalResult verifyReshape(ReshapeOp op);
mlir::LogicalResult verifyDot(DotOp op);
mlir::LogicalResult verifyBroadcastAs(BroadcastAsOp op);

}  // namespace opentpc::compiler::pphlo

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mlir.h"

namespace opentpc::compiler::pphlo {

// The element type of a tensor, whatever its visibility.
mlir::Type baseTypeOf(mlir::Type tensor);
bool isSecret(mlir::Type tensor);
std::vector<int64_t> shapeOf(mlir::Value tensor);

// Lists of integers, in the attributes of either text form.
bool isList(mlir::Attribute attribute);
std::vector<int64_t> listOf(mlir::Attribute attribute);

std::string unsupportedOpMessage(llvm::StringRef name);

}  // namespace opentpc::compiler::pphlo

#include "pphlo/dialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "pphlo/typedef.h.inc"
#define GET_OP_CLASSES
#include "pphlo/op.h.inc"

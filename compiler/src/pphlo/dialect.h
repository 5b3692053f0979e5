#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "mlir.h"

namespace opentpc::compiler::pphlo {

// The element type of a tensor, whatever its visibility.
mlir::Type baseTypeOf(mlir::Type tensor);
bool isSecret(mlir::Type tensor);
void makeSecret(mlir::Value tensor);
std::vector<int64_t> shapeOf(mlir::Value tensor);

// Lists of integers, in the attributes of either text form.
bool isList(mlir::Attribute attribute);
std::vector<int64_t> listOf(mlir::Attribute attribute);

// Named lists and integers. An integer reads as a list of one, and a missing field as a list of none.
bool areFields(mlir::Attribute attribute);
std::vector<int64_t> fieldOf(mlir::DictionaryAttr fields, llvm::StringRef name);

std::string unsupportedOpMessage(llvm::StringRef name);

}  // namespace opentpc::compiler::pphlo

#include "pphlo/dialect.h.inc"
#include "pphlo/enum.h.inc"
#define GET_TYPEDEF_CLASSES
#include "pphlo/typedef.h.inc"
#define GET_OP_CLASSES
#include "pphlo/op.h.inc"

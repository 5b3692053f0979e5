#pragma once

#include "pphlo/dialect.h"

// The custom directives that the ops' assembly formats name.
namespace opentpc::compiler::pphlo {

// [1, 2, 3]
mlir::ParseResult parseList(mlir::AsmParser& parser, mlir::Attribute& list);
void printList(mlir::OpAsmPrinter& printer, mlir::Operation* op, mlir::Attribute list);

// T, or (T) -> U
mlir::ParseResult parseUnaryTypes(mlir::OpAsmParser& parser, mlir::Type& operand, mlir::Type& result);
void printUnaryTypes(mlir::OpAsmPrinter& printer, mlir::Operation* op, mlir::Type operand, mlir::Type result);

// batching_dims = [0] x [0], contracting_dims = [2] x [1]
mlir::ParseResult parseDotDimensions(mlir::OpAsmParser& parser, mlir::DictionaryAttr& fields);
void printDotDimensions(mlir::OpAsmPrinter& printer, mlir::Operation* op, mlir::DictionaryAttr fields);

// [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]
mlir::ParseResult parseLayouts(mlir::AsmParser& parser, mlir::DictionaryAttr& fields);
void printLayouts(mlir::OpAsmPrinter& printer, mlir::Operation* op, mlir::DictionaryAttr fields);

// @spu.gather
mlir::ParseResult parseTarget(mlir::OpAsmParser& parser, mlir::StringAttr& name);
void printTarget(mlir::OpAsmPrinter& printer, mlir::Operation* op, mlir::StringAttr name);

}  // namespace opentpc::compiler::pphlo

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "opentpc/compiler/compiler.h"
#include "opentpc/isa/element_type.h"
#include "opentpc/isa/error.h"
#include "pphlo/dialect.h"

namespace opentpc::compiler::pphlo {

// Parses and verifies a module whose ops and types are all supported. Throws isa::InputError.
mlir::OwningOpRef<mlir::ModuleOp> read(mlir::MLIRContext& context, std::string_view source, const std::string& path,
                                       std::span<const Push> pushes = {});

// All that read() does once it has parsed, for a module that has changed since.
void verify(mlir::ModuleOp module, const std::string& path);

// The body of @main, or else of the only function. Throws isa::InputError.
mlir::Block& entryOf(mlir::ModuleOp module);

// Whole messages, about what is wrong in the block but runs as it does in SPU.
std::vector<std::string> warningsAbout(mlir::Block& block);

// Of a value in a module that read() accepted.
isa::ElementType elementTypeOf(mlir::Value tensor);

// A constant's elements as a buffer holds them; of a splat, only one.
std::vector<std::byte> bytesOf(mlir::DenseElementsAttr value);

isa::Location locate(mlir::Location location);

// The location for ops that stand in for this one, which remembers its name.
mlir::Location originOf(mlir::Operation* op);

// The name of the op in the source that this one is, or stands in for.
llvm::StringRef sourceNameOf(mlir::Operation* op);

}  // namespace opentpc::compiler::pphlo

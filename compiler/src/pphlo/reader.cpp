#include "pphlo/reader.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>

#include <limits>
#include <optional>

namespace opentpc::compiler::pphlo {
namespace {

// Coordinates are signed 32-bit numbers, and a kernel's last tile runs a little past the end.
constexpr int64_t kMaxElements = std::numeric_limits<int32_t>::max() - 0xFFFF;

std::optional<isa::ElementType> findElementType(mlir::Type base) {
  if (base.isF32()) return isa::ElementType::F32;
  if (base.isInteger(1)) return isa::ElementType::Bool;
  if (base.isInteger(32)) return base.isUnsignedInteger() ? isa::ElementType::U32 : isa::ElementType::I32;
  return std::nullopt;
}

mlir::LogicalResult checkType(mlir::Value value) {
  const auto refuse = [&] { return mlir::emitError(value.getLoc()); };
  auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(value.getType());
  if (!tensor || !tensor.hasStaticShape())
    return refuse() << "type " << value.getType() << " is not supported: values must be tensors of static shape";
  if (!findElementType(baseTypeOf(tensor)))
    return refuse() << "element type " << baseTypeOf(tensor) << " is not supported; f32, i32, ui32 and i1 are";
  int64_t elements = 1;
  for (const int64_t size : tensor.getShape()) {
    if (size > kMaxElements / elements) return refuse() << tensor << " has more than " << kMaxElements << " elements";
    elements *= std::max<int64_t>(size, 1);
  }
  return mlir::success();
}

mlir::LogicalResult checkSupported(mlir::Operation* op) {
  const bool known = mlir::isa<mlir::ModuleOp, mlir::func::FuncOp, mlir::func::ReturnOp>(op) ||
                     (op->isRegistered() && mlir::isa<PphloDialect>(op->getDialect()));
  if (!known) return mlir::emitError(op->getLoc(), unsupportedOpMessage(op->getName().getStringRef()));
  llvm::SmallVector<mlir::Value> values(op->getResults());
  for (mlir::Region& region : op->getRegions()) llvm::append_range(values, region.getArguments());
  return mlir::success(llvm::all_of(values, [](mlir::Value value) { return succeeded(checkType(value)); }));
}

bool isSupported(mlir::ModuleOp module) {
  const auto check = [](mlir::Operation* op) { return mlir::WalkResult(checkSupported(op)); };
  return !module->walk<mlir::WalkOrder::PreOrder>(check).wasInterrupted();
}

}  // namespace

mlir::OwningOpRef<mlir::ModuleOp> read(mlir::MLIRContext& context, std::string_view source, const std::string& path) {
  context.loadDialect<PphloDialect, mlir::func::FuncDialect>();
  context.allowUnregisteredDialects();  // so that the message about a foreign op is ours
  context.printOpOnDiagnostic(false);

  isa::Location where{.file = path};
  std::string message;
  const mlir::ScopedDiagnosticHandler keepFirst(&context, [&](mlir::Diagnostic& diagnostic) {
    if (!message.empty() || diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error) return;
    message = diagnostic.str();
    if (const isa::Location found = locate(diagnostic.getLocation()); !found.file.empty()) where = found;
  });

  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  const std::string terminated(source);  // the lexer stops at a NUL
  auto module = mlir::parseSourceString<mlir::ModuleOp>(terminated, {&context, /*verifyAfterParse=*/false}, path);
  if (!module || !isSupported(*module) || failed(mlir::verify(*module))) throw isa::InputError(where, message);
  return module;
}

mlir::Block& entryOf(mlir::ModuleOp module) {
  auto functions = module.getOps<mlir::func::FuncOp>();
  auto entry = llvm::hasSingleElement(functions) ? *functions.begin() : module.lookupSymbol<mlir::func::FuncOp>("main");
  if (!entry) throw isa::InputError(locate(module.getLoc()), "there is no function @main");
  if (!entry.getBody().hasOneBlock())
    throw isa::InputError(locate(entry.getLoc()), "the entry function needs a body of one block");
  return entry.front();
}

isa::ElementType elementTypeOf(mlir::Value tensor) { return *findElementType(baseTypeOf(tensor.getType())); }

isa::Location locate(mlir::Location location) {
  auto place = location->findInstanceOf<mlir::FileLineColLoc>();
  if (!place) return {};
  return {place.getFilename().str(), {static_cast<int>(place.getLine()), static_cast<int>(place.getColumn())}};
}

}  // namespace opentpc::compiler::pphlo

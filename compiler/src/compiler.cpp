#include "opentpc/compiler/compiler.h"

#include <fmt/format.h>

#include "backend/select.h"
#include "lower/lower.h"
#include "pphlo/reader.h"

namespace opentpc::compiler {
namespace {

// Starting MLIR's thread pool would cost more than it saves.
constexpr auto kThreading = mlir::MLIRContext::Threading::DISABLED;

std::string kernelName(size_t index) { return fmt::format("kernel{}.s", index); }

std::string print(mlir::Operation* op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream);
  return text.ends_with('\n') ? text : text + '\n';
}

std::string generate(tpc::KernelOp kernel, const std::string& path, const isa::Target& target) {
  // Without hardware loops, code of any length fits.
  for (unsigned hardwareLevels = isa::kMaxLoopDepth;; --hardwareLevels) {
    backend::MachineCode code = backend::selectInstructions(kernel, hardwareLevels);
    backend::allocateRegisters(code, target, {path});
    if (std::optional<std::string> assembly = backend::layOut(code)) return *std::move(assembly);
  }
}

}  // namespace

Compiled compile(std::string_view source, const std::string& path, const isa::Target& target) {
  mlir::MLIRContext context(kThreading);
  const mlir::OwningOpRef<mlir::ModuleOp> module = pphlo::read(context, source, path);
  Lowered lowered = lower(pphlo::entryOf(*module), target);
  Compiled compiled{.program = std::move(lowered.program)};
  for (const auto [index, kernel] : llvm::enumerate(lowered.kernels)) {
    compiled.assembly.push_back(generate(*kernel, path, target));
    compiled.program.kernels.push_back(isa::load(isa::assemble(compiled.assembly.back(), kernelName(index))));
  }
  return compiled;
}

std::string emit(std::string_view source, const std::string& path, const isa::Target& target, Stage stage) {
  mlir::MLIRContext context(kThreading);
  const mlir::OwningOpRef<mlir::ModuleOp> module = pphlo::read(context, source, path);
  if (stage == Stage::Pphlo) return print(*module);
  const Lowered lowered = lower(pphlo::entryOf(*module), target);
  std::string text;
  for (const auto [index, kernel] : llvm::enumerate(lowered.kernels))
    text += fmt::format("// {}\n{}", kernelName(index),
                        stage == Stage::Tpc ? print(*kernel) : generate(*kernel, path, target));
  return text;
}

}  // namespace opentpc::compiler

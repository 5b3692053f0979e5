#include "rewrite/patterns.h"

#include <mlir/Conversion/PDLToPDLInterp/PDLToPDLInterp.h>
#include <mlir/Dialect/PDL/IR/PDL.h>
#include <mlir/Dialect/PDL/IR/PDLOps.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassManager.h>

#include "pphlo/parser.h"
#include "pphlo/reader.h"
#include "rewrite/rewriter.h"

namespace opentpc::compiler {
namespace {

#include "rewrite/simplify.cpp.inc"

namespace pdl = mlir::pdl;

// Tells the rewriter whose work it is doing, which PDL's matcher forgets.
class Origin : public mlir::PDLPatternConfigBase<Origin> {
 public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Origin)

  explicit Origin(pdl::PatternOp pattern)
      : rule_{pattern.getSymName() ? "pattern @" + pattern.getSymName()->str() : "this pattern",
              pphlo::locate(pattern.getLoc())} {}

  void notifyRewriteBegin(mlir::PatternRewriter& rewriter) override { dynamic_cast<Rewriter&>(rewriter).blame(rule_); }

 private:
  Rule rule_;
};

// MLIR would abort on the first, and never match a misspelt op.
void checkNames(mlir::Operation* op) {
  const isa::Location where = pphlo::locate(op->getLoc());
  auto rewrite = mlir::dyn_cast<pdl::RewriteOp>(op);
  if (mlir::isa<pdl::ApplyNativeConstraintOp, pdl::ApplyNativeRewriteOp>(op) || (rewrite && rewrite.getName()))
    throw isa::InputError(where, "a pattern that is loaded from a file cannot call native code");
  auto operation = mlir::dyn_cast<pdl::OperationOp>(op);
  const std::optional<llvm::StringRef> name = operation ? operation.getOpName() : std::nullopt;
  if (name && !mlir::RegisteredOperationName::lookup(*name, op->getContext()))
    throw isa::InputError(where, pphlo::unsupportedOpMessage(*name));
}

// MLIR would follow a null pointer for either mistake.
void checkCounts(mlir::Operation* op) {
  const isa::Location where = pphlo::locate(op->getLoc());
  const auto hasOneResult = [&](pdl::OperationOp parent) {
    return parent.getOpName() &&
           mlir::OperationName(*parent.getOpName(), op->getContext()).hasTrait<mlir::OpTrait::OneResult>();
  };
  auto created = mlir::dyn_cast<pdl::OperationOp>(op);
  if (created && mlir::isa<pdl::RewriteOp>(op->getParentOp()) && created.getOperandValues().empty() &&
      created.getTypeValues().empty() && created.getAttributeValues().empty() && hasOneResult(created))
    throw isa::InputError(where, "this op has no operand or attribute from which to infer its type");

  std::optional<uint32_t> index;
  if (auto result = mlir::dyn_cast<pdl::ResultOp>(op)) index = result.getIndex();
  if (auto results = mlir::dyn_cast<pdl::ResultsOp>(op)) index = results.getIndex();
  auto parent = index ? op->getOperand(0).getDefiningOp<pdl::OperationOp>() : nullptr;
  if (!parent) return;
  const bool hasRange = llvm::any_of(parent.getTypeValues().getTypes(), llvm::IsaPred<pdl::RangeType>);
  const size_t count = hasOneResult(parent) ? 1 : parent.getTypeValues().size();
  if (*index >= count && (hasOneResult(parent) || !hasRange))
    throw isa::InputError(where, "that op has no result " + std::to_string(*index));
}

void addFile(mlir::RewritePatternSet& patterns, const PatternFile& file) {
  const mlir::OwningOpRef<mlir::ModuleOp> module = pphlo::parse(*patterns.getContext(), file.text, file.path);
  pphlo::require(*patterns.getContext(), file.path, [&] { return mlir::verify(*module); });
  std::vector<pdl::PatternOp> found;
  module.get()->walk([&](mlir::Operation* op) {
    checkNames(op);
    checkCounts(op);
    if (auto pattern = mlir::dyn_cast<pdl::PatternOp>(op)) found.push_back(pattern);
  });
  if (found.empty()) throw isa::InputError({file.path}, "there is no pdl.pattern in this file");
  for (const pdl::PatternOp pattern : found) {
    mlir::OwningOpRef<mlir::ModuleOp> alone = mlir::ModuleOp::create(pattern->getLoc());
    alone->push_back(pattern->clone());
    patterns.add(mlir::PDLPatternModule(std::move(alone), Origin(pattern)));
  }
}

}  // namespace

mlir::RewritePatternSet loadPatterns(mlir::MLIRContext& context, std::span<const PatternFile> files) {
  context.loadDialect<pdl::PDLDialect>();
  mlir::RewritePatternSet patterns(&context);
  populateGeneratedPDLLPatterns(patterns);
  for (const PatternFile& file : files) addFile(patterns, file);
  return patterns;
}

mlir::OwningOpRef<mlir::ModuleOp> buildMatcher(mlir::RewritePatternSet patterns) {
  mlir::OwningOpRef<mlir::ModuleOp> matcher = patterns.getPDLPatterns().getModule().clone();
  mlir::PassManager passes(matcher.get()->getName());
  passes.addPass(mlir::createPDLToPDLInterpPass());
  pphlo::require(*patterns.getContext(), {}, [&] { return passes.run(*matcher); });
  return matcher;
}

}  // namespace opentpc::compiler

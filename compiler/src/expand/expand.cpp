#include "expand/expand.h"

#include <llvm/ADT/TypeSwitch.h>

#include <optional>

#include "expand/rules.h"
#include "lower/fusion.h"

namespace opentpc::compiler::expand {
namespace {

using pphlo::shapeOf;
using Replacement = std::optional<Tensors>;

// On single elements, computing every branch costs less than a trip to the host.
bool runsAllBranches(mlir::Operation* op) {
  return pphlo::isSecret(op->getOperand(0).getType()) || llvm::all_of(op->getRegions(), isPointwise);
}

Replacement rewriteIf(Builder& b, pphlo::IfOp op) {
  if (!runsAllBranches(op)) return std::nullopt;
  const Tensors ifTrue = b.inlined(op.getTrueBranch(), {});
  return b.selectEach(op.getCondition(), ifTrue, b.inlined(op.getFalseBranch(), {}));
}

// The choice that the index numbers, or else the last.
Tensors choose(Builder& b, Value index, std::vector<Tensors> choices) {
  if (pphlo::baseTypeOf(index.getType()).getIntOrFloatBitWidth() < 32) index = b.convert(index, b.i32());
  Tensors chosen = choices.back();
  for (int64_t number = std::ssize(choices) - 1; number-- > 0;)
    chosen = b.selectEach(b.compare<pphlo::EqualOp>(index, b.integerLike(number, index)), choices[number], chosen);
  return chosen;
}

Replacement rewriteCase(Builder& b, pphlo::CaseOp op) {
  std::vector<Tensors> choices;
  if (runsAllBranches(op)) {
    for (mlir::Region& branch : op.getBranches()) choices.push_back(b.inlined(branch, {}));
    return choose(b, op.getIndex(), std::move(choices));
  }
  if (pphlo::baseTypeOf(op.getIndex().getType()) == b.i32()) return std::nullopt;
  for (unsigned number = 0; number < op.getNumRegions(); ++number) choices.push_back({b.integer(number, b.i32())});
  op.getIndexMutable().set(choose(b, op.getIndex(), std::move(choices))[0]);
  return std::nullopt;
}

Replacement rewriteIota(Builder& b, pphlo::IotaOp op) {
  const Shape shape = shapeOf(op);
  const mlir::Type base = pphlo::baseTypeOf(op.getType());
  if (shape.size() == 1 && base == b.i32()) return std::nullopt;
  const auto dimension = static_cast<int64_t>(op.getIotaDimension());
  return Tensors{b.broadcast(b.convert(b.iota({shape[dimension]}, 0), base), shape, {dimension})};
}

Replacement rewriteEpsilon(Builder& b, pphlo::EpsilonOp op) {
  const mlir::Type base = pphlo::baseTypeOf(op.getType());
  const auto step = mlir::DenseElementsAttr::get(op.getType().clone(base), mlir::FloatAttr::get(base, 0x1p-18));
  return Tensors{b.make<pphlo::ConstantOp>(shapeOf(op), base, step)};
}

// Constants and converts are what such an op is replaced by.
bool givesNothing(mlir::Operation* op) {
  return op->getNumResults() > 0 && !mlir::isa<pphlo::ConstantOp, pphlo::ConvertOp>(op) &&
         mlir::isMemoryEffectFree(op) &&
         llvm::all_of(op->getResults(), [](Value result) { return elementsOf(shapeOf(result)) == 0; });
}

Replacement replacementFor(Builder& b, mlir::Operation* op) {
  if (givesNothing(op)) return each(op->getResults(), [&](Value result) { return b.zeros(result, shapeOf(result)); });
  return llvm::TypeSwitch<mlir::Operation*, Replacement>(op)
      .Case<pphlo::DotOp, pphlo::DotGeneralOp, pphlo::ConvolutionOp, pphlo::ReduceWindowOp, pphlo::ArgmaxOp,
            pphlo::MaxpoolScatterOp, pphlo::SelectAndScatterOp, pphlo::DynamicSliceOp, pphlo::DynamicUpdateSliceOp,
            pphlo::GatherOp, pphlo::SortOp, pphlo::SimpleSortOp>([&](auto typed) { return rewrite(b, typed); })
      .Case([&](pphlo::IfOp branching) { return rewriteIf(b, branching); })
      .Case([&](pphlo::CaseOp branching) { return rewriteCase(b, branching); })
      .Case([&](pphlo::EpsilonOp epsilon) { return rewriteEpsilon(b, epsilon); })
      .Case([&](pphlo::IotaOp iota) { return rewriteIota(b, iota); })
      .Case([&](pphlo::ReduceOp reduce) {
        return isPointwise(reduce.getBody()) && fitsOneKernel(reduce) ? Replacement() : rewrite(b, reduce);
      })
      .Case([&](pphlo::CustomCallOp call) {
        return call.getCallTargetName() == "mhlo.topk" ? rewriteTopK(b, call) : Replacement();
      })
      .Default([](mlir::Operation* /*primitive*/) { return std::nullopt; });
}

}  // namespace

void expandOps(mlir::Block& block) {
  for (auto next = block.begin(); next != block.end();) {
    mlir::Operation* op = &*next++;
    for (mlir::Region& region : op->getRegions()) expandOps(region.front());
    mlir::Operation* previous = op->getPrevNode();
    Builder b(op);
    const Replacement replacement = replacementFor(b, op);
    if (!replacement) continue;
    // The rules for later ops go by their operands' visibility.
    for (auto [result, value] : llvm::zip(op->getResults(), *replacement))
      result.replaceAllUsesWith(b.asSecretAs(value, result));
    op->erase();
    next = previous ? std::next(previous->getIterator()) : block.begin();  // the new ops may need rewriting in turn
  }
}

}  // namespace opentpc::compiler::expand

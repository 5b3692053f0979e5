#include "lower/lower.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/TypeSwitch.h>

#include <utility>

#include "lower/elementwise.h"
#include "lower/fusion.h"
#include "pphlo/reader.h"

namespace opentpc::compiler {
namespace {

using isa::ElementType;
using pphlo::elementTypeOf;
using pphlo::shapeOf;

mlir::DenseElementsAttr valueOf(pphlo::ConstantOp op) { return mlir::cast<mlir::DenseElementsAttr>(op.getValue()); }

__uint128_t splatBitsOf(pphlo::ConstantOp op) {
  __uint128_t bits = 0;
  std::ranges::copy(pphlo::bytesOf(valueOf(op)), std::as_writable_bytes(std::span(&bits, 1)).begin());
  return bits;
}

// The lanes of PPHlo values, inside one kernel.
class Scope {
 public:
  Scope(mlir::OpBuilder& builder, llvm::ArrayRef<mlir::Value> names, const Values& values) : builder_(builder) {
    for (const auto [name, value] : llvm::zip(names, values)) lanes_.try_emplace(name, value);
  }

  void run(mlir::Operation* op) {
    const mlir::Value result = op->getResult(0);
    if (auto constant = mlir::dyn_cast<pphlo::ConstantOp>(op))
      lanes_.try_emplace(result, constantOf(builder_, elementTypeOf(result), splatBitsOf(constant)));
    else
      lanes_.try_emplace(result, computeElementwise(op, get(op->getOperands())));
  }

  Values get(mlir::ValueRange names) const {
    Values values;
    for (const mlir::Value name : names) values.push_back(lanes_.at(name));
    return values;
  }

 private:
  mlir::OpBuilder& builder_;
  llvm::DenseMap<mlir::Value, Lanes> lanes_;
};

Scope runFused(mlir::OpBuilder& builder, const Group& group, const Values& inputs) {
  Scope scope(builder, group.inputs.getArrayRef(), inputs);
  for (mlir::Operation* op : group.fused) scope.run(op);
  return scope;
}

// "exponential + reduce, line 12", with each kind of op named once.
std::string describe(const Group& group) {
  llvm::SetVector<llvm::StringRef> names;
  for (mlir::Operation* op : group.fused) names.insert(op->getName().stripDialect());
  names.insert(group.root->getName().stripDialect());
  return fmt::format("{}, line {}", llvm::join(names, " + "), pphlo::locate(group.root->getLoc()).position.line);
}

void checkReducer(pphlo::ReduceOp op) {
  for (mlir::Operation& inner : op.getBody().front().without_terminator())
    if (!(isElementwise(&inner) || mlir::isa<pphlo::ConstantOp>(inner)) || !shapeOf(inner.getResult(0)).empty())
      throw isa::InputError(pphlo::locate(inner.getLoc()),
                            fmt::format("op '{}' is not supported here: a reduce's body must be elementwise on scalars",
                                        inner.getName().getStringRef().str()));
}

class Lowering {
 public:
  Lowering(mlir::MLIRContext& context, const isa::Target& target)
      : primitives_(context, target.cores), program_(primitives_.lowered().program) {}

  Lowered run(mlir::Block& entry) {
    for (const mlir::Value argument : entry.getArguments()) {
      define(argument, primitives_.allocate(elementTypeOf(argument), shapeOf(argument)));
      program_.inputs.push_back(*viewOf(argument).buffer);
      taken_.insert(program_.inputs.back());
    }
    for (const Group& group : fuse(entry)) {
      primitives_.describe(describe(group), pphlo::locate(group.root->getLoc()));
      lowerGroup(group);
    }
    mlir::Operation* end = entry.getTerminator();
    primitives_.describe(describe({.root = end}), pphlo::locate(end->getLoc()));
    for (const mlir::Value result : end->getOperands()) bindOutput(viewOf(result));
    return std::move(primitives_.lowered());
  }

 private:
  void define(mlir::Value value, View view) { views_.try_emplace(value, std::move(view)); }
  const View& viewOf(mlir::Value value) const { return views_.at(value); }

  // A scalar among the values stands for a tensor of that shape.
  std::vector<View> viewsOf(mlir::ValueRange values, const Shape& shape) const {
    std::vector<View> views;
    for (const mlir::Value value : values)
      views.push_back(viewOf(value).shape.empty() ? viewOf(value).broadcast(shape, {}) : viewOf(value));
    return views;
  }

  void lowerGroup(const Group& group) {
    if (auto reduce = mlir::dyn_cast<pphlo::ReduceOp>(group.root)) {
      for (auto [result, view] : llvm::zip(reduce.getResults(), lowerReduce(reduce, group))) define(result, view);
      return;
    }
    if (!isElementwise(group.root) && !mlir::isa<pphlo::ConstantOp, pphlo::BroadcastOp, pphlo::TransposeOp,
                                                 pphlo::SliceOp, pphlo::ReshapeOp, pphlo::DotOp>(group.root))
      throw isa::InputError(pphlo::locate(group.root->getLoc()),
                            pphlo::unsupportedOpMessage(group.root->getName().getStringRef()));
    const mlir::Value result = group.root->getResult(0);
    define(result, llvm::TypeSwitch<mlir::Operation*, View>(group.root)
                       .Case<pphlo::ConstantOp, pphlo::BroadcastOp, pphlo::TransposeOp, pphlo::SliceOp,
                             pphlo::ReshapeOp, pphlo::DotOp>([&](auto op) { return lowerOp(op, shapeOf(result)); })
                       .Default([&](mlir::Operation* /*op*/) { return lowerMap(group, result); }));
  }

  View lowerMap(const Group& group, mlir::Value result) {
    const Shape shape = shapeOf(result);
    return primitives_.map(shape, viewsOf(group.inputs.getArrayRef(), shape), elementTypeOf(result),
                           [&](mlir::OpBuilder& builder, const Values& inputs) {
                             Scope scope = runFused(builder, group, inputs);
                             scope.run(group.root);
                             return scope.get(result);
                           });
  }

  std::vector<View> lowerReduce(pphlo::ReduceOp op, const Group& group) {
    checkReducer(op);
    mlir::Block& body = op.getBody().front();
    const llvm::SetVector<mlir::Value> captures = capturesOf(op);
    llvm::SmallVector<mlir::Value> parameters(body.getArguments());
    llvm::append_range(parameters, captures);
    const auto prepare = [&](mlir::OpBuilder& builder, const Values& inputs) {
      return runFused(builder, group, inputs).get(op.getInputs());
    };
    const auto combine = [&](mlir::OpBuilder& builder, const Values& values) {
      Scope scope(builder, parameters, values);
      for (mlir::Operation& inner : body.without_terminator()) scope.run(&inner);
      return scope.get(body.getTerminator()->getOperands());
    };
    return primitives_.reduce({.dimensions = op.getDimensions(),
                               .inputs = viewsOf(group.inputs.getArrayRef(), shapeOf(op.getInputs()[0])),
                               .prepare = prepare,
                               .initial = viewsOf(op.getInitValues(), {}),
                               .captured = viewsOf(captures.getArrayRef(), {}),
                               .combine = combine},
                              shapeOf(op.getResult(0)));
  }

  View lowerOp(pphlo::ConstantOp op, const Shape& shape) {
    const mlir::DenseElementsAttr value = valueOf(op);
    const ElementType type = elementTypeOf(op);
    if (value.empty() || value.isSplat()) return View::filled(type, value.empty() ? 0 : splatBitsOf(op), shape);
    View view = primitives_.allocate(type, shape);
    program_.buffers[*view.buffer].contents = pphlo::bytesOf(value);
    taken_.insert(*view.buffer);
    return view;
  }

  View lowerOp(pphlo::BroadcastOp op, const Shape& shape) {
    return viewOf(op.getOperand()).broadcast(shape, op.getBroadcastDimensions());
  }

  View lowerOp(pphlo::TransposeOp op, const Shape& /*shape*/) {
    return viewOf(op.getOperand()).transposed(op.getPermutation());
  }

  View lowerOp(pphlo::SliceOp op, const Shape& shape) {
    return viewOf(op.getOperand()).sliced(shape, op.getStartIndices(), op.getStrides());
  }

  View lowerOp(pphlo::ReshapeOp op, const Shape& shape) {
    const View& operand = viewOf(op.getOperand());
    const std::optional<View> view = operand.reshaped(shape);
    return view ? *view : *primitives_.copy(operand).reshaped(shape);
  }

  View converted(const View& view, ElementType type) {
    if (view.type == type) return view;
    return primitives_.map(view.shape, {view}, type, [&](mlir::OpBuilder& /*builder*/, const Values& x) {
      return Values{convertElement(x[0], view.type, type)};
    });
  }

  View lowerOp(pphlo::DotOp op, const Shape& shape) {
    const ElementType type = elementTypeOf(op);
    View lhs = converted(viewOf(op.getLhs()), type);
    View rhs = converted(viewOf(op.getRhs()), type);
    if (lhs.shape.size() == 1) lhs = lhs.broadcast({1, lhs.shape[0]}, {1});
    if (rhs.shape.size() == 1) rhs = rhs.broadcast({rhs.shape[0], 1}, {0});

    return converted(multiplyMatrices(lhs, rhs, accumulatorTypeOf(type), shape), type);
  }

  View multiplyMatrices(const View& lhs, const View& rhs, ElementType type, const Shape& shape) {
    if (lhs.shape[0] > 1 && rhs.shape[1] > 1)
      return primitives_.contract(lhs, rhs, type, [&](mlir::OpBuilder& /*builder*/, const Values& x) {
        return Values{addProduct(x[0], x[1], x[2], type)};
      });

    // With a vector on either side no element is used twice, so blocking gains nothing.
    const Shape space = {lhs.shape[0], lhs.shape[1], rhs.shape[1]};
    const auto multiply = [&](mlir::OpBuilder& /*builder*/, const Values& x) {
      return Values{multiplyElements(x[0], x[1], type)};
    };
    const auto add = [&](mlir::OpBuilder& /*builder*/, const Values& x) {
      return Values{addElements(x[0], x[1], type)};
    };
    return primitives_.reduce({.dimensions = {1},
                               .inputs = {lhs.broadcast(space, {0, 1}), rhs.broadcast(space, {1, 2})},
                               .prepare = multiply,
                               .initial = {View::filled(type, 0, {})},
                               .combine = add},
                              shape)[0];
  }

  // Each output has a whole buffer to itself.
  void bindOutput(const View& view) {
    const bool isOwnBuffer = view.buffer && !taken_.contains(*view.buffer) && view.isRowMajor() &&
                             std::cmp_equal(elementsOf(view.shape), program_.buffers[*view.buffer].elements());
    const size_t buffer = isOwnBuffer ? *view.buffer : *primitives_.copy(view).buffer;
    program_.buffers[buffer].shape = view.shape;
    program_.outputs.push_back(buffer);
    taken_.insert(buffer);
  }

  Primitives primitives_;
  isa::Program& program_;
  llvm::DenseMap<mlir::Value, View> views_;
  llvm::DenseSet<size_t> taken_;  // the buffers of inputs, constants and outputs
};

}  // namespace

Lowered lower(mlir::Block& entry, const isa::Target& target) {
  mlir::MLIRContext& context = *entry.getParentOp()->getContext();
  context.loadDialect<tpc::TpcDialect>();
  simplify(entry);
  return Lowering(context, target).run(entry);
}

}  // namespace opentpc::compiler

#include "expand/rules.h"

namespace opentpc::compiler::expand {
namespace {

using pphlo::shapeOf;

// A batch of matrices, each of whose three dimensions is made of some of x's.
Value asMatrices(Builder& b, Value x, const Shape& batch, const Shape& rows, const Shape& columns) {
  const auto sizeOf = [&](const Shape& dimensions) { return elementsOf(picked(shapeOf(x), dimensions)); };
  return b.reshape(b.transpose(x, batch + rows + columns), {sizeOf(batch), sizeOf(rows), sizeOf(columns)});
}

Value contract(Builder& b, Value lhs, Value rhs, mlir::Type base) {
  // No buffer wraps at an odd width.
  if (base.isInteger() && !llvm::is_contained({1U, 8U, 16U, 32U, 64U}, base.getIntOrFloatBitWidth()))
    return b.convert(contract(b, lhs, rhs, mlir::IntegerType::get(base.getContext(), 64)), base);
  return b.make<pphlo::ContractOp>({shapeOf(lhs)[0], shapeOf(lhs)[1], shapeOf(rhs)[2]}, base, lhs, rhs);
}

Shape range(int64_t first, int64_t count) { return dropFront(allDimensions(Shape(first + count)), first); }

// The patches, [batch, positions..., group, taps..., features], times the kernel, [group, taps..., features, outputs].
// The result has the elements of [batch, positions..., group, outputs].
Value applyKernel(Builder& b, Value patches, Value kernel, mlir::Type base) {
  const Shape shape = shapeOf(patches);
  const int64_t group = std::ssize(shape) / 2;  // the dimension in the middle
  const Shape depth = range(group + 1, group);

  // With one output for each group no patch is used twice, and the lanes had better run along the groups.
  // A reduce would round a narrow float after each term.
  if (shapeOf(kernel).back() == 1 && !base.isF16() && !base.isBF16()) {
    const Value weights = b.broadcast(b.reshape(kernel, dropFront(shape, group)), shape, Shape{group} + depth);
    const Value products = b.apply<pphlo::MultiplyOp>(b.convert(patches, base), b.convert(weights, base));
    return b.reduce(products, b.zeros(products), depth, [&](ValueRange left, ValueRange right) {
      return Tensors{b.apply<pphlo::AddOp>(left[0], right[0])};
    })[0];
  }
  const Value lhs = asMatrices(b, patches, {group}, range(0, group), depth);
  const Value rhs = asMatrices(b, kernel, {0}, range(1, group), {group + 1});
  return b.transpose(contract(b, lhs, rhs, base), {1, 0, 2});
}

// Patches overlap, so a copy of all of them could be many times the size of the input. They are taken in bands, cut
// along `dimension` or a later one. `shape` is the result's: [batch, positions..., features].
Value applyInBands(Builder& b, Value patches, Value kernel, mlir::Type base, const Shape& shape, int64_t dimension) {
  constexpr int64_t kBandElements = 1 << 22;
  const int64_t elements = elementsOf(shapeOf(patches));
  if (elements <= kBandElements || dimension == std::ssize(shape) - 1)
    return b.reshape(applyKernel(b, patches, kernel, base), shape);
  const int64_t step = std::max<int64_t>(kBandElements / (elements / shape[dimension]), 1);
  Tensors bands;
  for (int64_t start = 0; start < shape[dimension]; start += step) {
    Shape band = shape;
    band[dimension] = std::min(step, shape[dimension] - start);
    bands.push_back(
        applyInBands(b, b.slice(patches, dimension, start, band[dimension]), kernel, base, band, dimension + 1));
  }
  return bands.size() == 1 ? bands[0]
                           : b.make<pphlo::ConcatenateOp>(shape, base, bands, static_cast<uint64_t>(dimension));
}

}  // namespace

Tensors rewrite(Builder& b, pphlo::DotOp op) {
  const int64_t last = std::ssize(shapeOf(op.getLhs())) - 1;
  const Value lhs = asMatrices(b, op.getLhs(), {}, range(0, last), {last});
  const Value rhs = asMatrices(b, op.getRhs(), {}, {0}, otherDimensions(shapeOf(op.getRhs()), {0}));
  return {b.reshape(contract(b, lhs, rhs, pphlo::baseTypeOf(op.getType())), shapeOf(op))};
}

Tensors rewrite(Builder& b, pphlo::DotGeneralOp op) {
  const pphlo::DotSide left(op, 0);
  const pphlo::DotSide right(op, 1);
  const Value lhs = asMatrices(b, op.getLhs(), left.batch, left.free, left.contracted);
  const Value rhs = asMatrices(b, op.getRhs(), right.batch, right.contracted, right.free);
  return {b.reshape(contract(b, lhs, rhs, pphlo::baseTypeOf(op.getType())), shapeOf(op))};
}

Tensors rewrite(Builder& b, pphlo::ConvolutionOp op) {
  const pphlo::Convolution layout(op);
  const auto groups = static_cast<int64_t>(op.getFeatureGroupCount() * op.getBatchGroupCount());
  const int64_t rank = std::ssize(layout.strides);
  const Shape kernelShape = picked(shapeOf(op.getRhs()), layout.kernel);
  const Shape output = picked(shapeOf(op), layout.output);
  const Shape space = picked(shapeOf(op.getLhs()), dropFront(layout.input, 2));
  const Shape taps = dropFront(kernelShape, 2);
  const int64_t batch = output[0];
  const int64_t features = kernelShape[1];

  // To [batch, group, features, space...], and then to [batch, space..., group, features].
  Value input = b.transpose(op.getLhs(), layout.input);
  if (op.getBatchGroupCount() > 1)
    input = b.transpose(b.reshape(input, Shape{groups, batch, features} + space), Shape{1, 0} + range(2, rank + 1));
  input = b.reshape(input, Shape{batch, groups, features} + space);
  input = b.transpose(input, Shape{0} + range(3, rank) + Shape{1, 2});

  pphlo::Window window(Shape{1} + taps + Shape{1, features});
  window.strides = Shape{1} + layout.strides + Shape{1, 1};
  const Shape positions = Shape{batch} + dropFront(output, 2);
  const Value patches = b.reshape(b.windows(input, window), positions + Shape{groups} + taps + Shape{features});

  Value kernel = b.reshape(b.transpose(op.getRhs(), layout.kernel), Shape{groups, output[1] / groups, features} + taps);
  kernel = b.transpose(kernel, Shape{0} + range(3, rank) + Shape{2, 1});

  const Value sums = applyInBands(b, patches, kernel, pphlo::baseTypeOf(op.getType()), positions + Shape{output[1]}, 0);
  const Shape order = Shape{layout.output[0]} + dropFront(layout.output, 2) + Shape{layout.output[1]};
  return {b.transpose(sums, inverseOf(order))};
}

}  // namespace opentpc::compiler::expand

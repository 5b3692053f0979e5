#include "pphlo/geometry.h"

namespace opentpc::compiler::pphlo {
namespace {

Shape listOr(mlir::Operation* op, llvm::StringRef name, const Shape& otherwise) {
  const mlir::Attribute list = op->getAttr(name);
  return list && !listOf(list).empty() ? listOf(list) : otherwise;
}

int64_t numberOr(mlir::DictionaryAttr fields, llvm::StringRef name, int64_t otherwise) {
  const Shape numbers = fields && areFields(fields) ? fieldOf(fields, name) : Shape();
  return numbers.empty() ? otherwise : numbers.front();
}

}  // namespace

Window::Window(const Shape& extents)
    : sizes(extents), strides(extents.size(), 1), dilations(strides), gaps(extents.size()), low(gaps), high(gaps) {}

Window::Window(mlir::Operation* op) : Window(listOr(op, "window_dimensions", {})) {
  const Shape ones = strides;
  strides = listOr(op, "window_strides", ones);
  dilations = listOr(op, "window_dilations", ones);
  gaps = listOr(op, "base_dilations", ones);
  for (int64_t& gap : gaps) gap = std::max<int64_t>(gap, 0) - 1;
  low.clear();
  high.clear();
  for (const auto [index, edge] : llvm::enumerate(listOr(op, "padding", Shape(2 * sizes.size()))))
    (index % 2 == 0 ? low : high).push_back(edge);
}

Shape Window::positionsIn(const Shape& input) const {
  Shape positions = paddedShape(input, low, high, gaps);
  for (auto [count, size, stride, dilation] : llvm::zip(positions, sizes, strides, dilations))
    count = divideUp(std::max<int64_t>(count - (size - 1) * dilation, 0), stride);
  return positions;
}

Shape paddedShape(Shape shape, const Shape& low, const Shape& high, const Shape& gaps) {
  for (auto [size, before, after, gap] : llvm::zip(shape, low, high, gaps))
    size += before + after + std::max<int64_t>(size - 1, 0) * gap;
  return shape;
}

DotSide::DotSide(DotGeneralOp op, unsigned operand) {
  const std::string side = operand == 0 ? "lhs" : "rhs";
  batch = fieldOf(op.getDotDimensionNumbers(), side + "_batching_dimensions");
  contracted = fieldOf(op.getDotDimensionNumbers(), side + "_contracting_dimensions");
  free = otherDimensions(shapeOf(op.getOperand(operand)), batch + contracted);
}

Shape dotShapeOf(DotGeneralOp op) {
  const DotSide lhs(op, 0);
  return picked(shapeOf(op.getLhs()), lhs.batch + lhs.free) + picked(shapeOf(op.getRhs()), DotSide(op, 1).free);
}

Convolution::Convolution(ConvolutionOp op)
    : input(fieldOf(op.getDimensionNumbers(), "input")),
      kernel(fieldOf(op.getDimensionNumbers(), "kernel")),
      output(fieldOf(op.getDimensionNumbers(), "output")),
      strides(listOr(op, "window_strides", Shape(std::max<size_t>(input.size(), 2) - 2, 1))) {}

Gather::Gather(GatherOp op)
    : offsetDimensions(fieldOf(op.getDimensionNumbers(), "offset_dims")),
      collapsed(fieldOf(op.getDimensionNumbers(), "collapsed_slice_dims")),
      indexed(fieldOf(op.getDimensionNumbers(), "start_index_map")),
      vectorDimension(numberOr(op.getDimensionNumbers(), "index_vector_dim", 0)) {}

TopK::TopK(CustomCallOp op) {
  const auto fields = op->getAttrOfType<mlir::DictionaryAttr>("mhlo.attributes");
  count = std::max(numberOr(fields, "k", -1), numberOr(fields, "k_hi", -1));
  largest = numberOr(fields, "largest", 1) != 0;
}

}  // namespace opentpc::compiler::pphlo

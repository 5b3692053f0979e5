#include "lower/nest_shape.h"

#include <algorithm>
#include <functional>

namespace opentpc::compiler {
namespace {

bool continues(const Axis& outer, const Axis& inner) {
  return std::ranges::equal(outer.strides, inner.strides,
                            [&](int64_t stride, int64_t innerStride) { return stride == innerStride * inner.extent; });
}

// A descriptor counts words, not wide elements. Its first dimension spans all words from the lowest element to the
// highest, so that the kernel can reach each word of each.
void countInWords(isa::Tensor& tensor, unsigned words) {
  const auto stride = static_cast<int32_t>(tensor.strides[0]);
  const uint32_t reach = (tensor.sizes[0] - 1) * std::abs(stride);
  tensor.offset = (tensor.offset - (stride < 0 ? reach : 0)) * words;
  for (uint32_t& distance : tensor.strides) distance *= words;
  tensor.sizes[0] = (reach + 1) * words;
  tensor.strides[0] = 1;
}

// The launch for one position on the axes that have no place in the descriptors.
isa::Launch launchAt(const NestShape& nest, int64_t position) {
  isa::Launch launch{.indexSpace = {1, 1, 1, 1, 1}};
  const size_t dims = std::min<size_t>(nest.axes.size(), isa::kDims);
  for (size_t dim = 0; dim < dims; ++dim) launch.indexSpace[dim] = nest.tiles(dim);
  for (size_t operand = 0; operand < nest.operands.size(); ++operand) {
    const View& view = nest.operands[operand];
    if (!view.buffer) continue;
    isa::Tensor tensor = isa::Tensor::covering(*view.buffer, {});
    tensor.offset = view.offset;
    int64_t rest = position;
    for (size_t dim = 0; dim < nest.axes.size(); ++dim) {
      const Axis& axis = nest.axes[dim];
      if (dim >= dims) {
        tensor.offset += rest % axis.extent * axis.strides[operand];
        rest /= axis.extent;
      } else if (!axis.folded || operand < nest.inputCount || axis.strides[operand] != 0) {
        tensor.sizes[dim] = axis.extent;
        tensor.strides[dim] = axis.strides[operand];
      }
    }
    if (const unsigned words = isa::wordsOf(view.type); words > 1) countInWords(tensor, words);
    launch.tensors.push_back(tensor);
  }
  return launch;
}

}  // namespace

std::vector<Axis> axesOf(std::span<const View> views, const Shape& dimensions) {
  std::vector<Axis> axes;
  for (size_t index = dimensions.size(); index-- > 0;) {
    Axis axis{.extent = views.front().shape[dimensions[index]]};
    if (axis.extent == 1) continue;
    for (const View& view : views) axis.strides.push_back(view.strides[dimensions[index]]);
    if (!axes.empty() && continues(axis, axes.back()))
      axes.back().extent *= axis.extent;
    else
      axes.push_back(axis);
  }
  return axes;
}

int64_t NestShape::step(size_t axis) const { return axes[axis].tile * (axis == 0 ? isa::kVectorLanes : 1); }

int64_t NestShape::tiles(size_t axis) const { return axes[axis].folded ? 1 : divideUp(axes[axis].extent, step(axis)); }

int64_t NestShape::tileCount() const {
  int64_t count = 1;
  for (size_t axis = 0; axis < axes.size(); ++axis) count *= tiles(axis);
  return count;
}

bool NestShape::isGathered(size_t operand) const {
  return axes[0].strides[operand] != 0 && axes[0].strides[operand] != 1;
}

void NestShape::useOneLane() {
  axes.insert(axes.begin(), {.extent = 1, .strides = Shape(inputCount) + Shape(operands.size() - inputCount, 1)});
}

void NestShape::unroll(int64_t most, unsigned cores) {
  // A gather has enough independent work of its own.
  for (size_t operand = 0; operand < inputCount; ++operand)
    if (isGathered(operand)) return;
  // The words of a wide element are independent work too, and its arithmetic is long.
  for (const View& view : operands) most = std::min<int64_t>(most, 4 / isa::wordsOf(view.type));
  for (int64_t factor = std::min(most, tileCount() / cores); factor > 1; --factor)
    for (size_t axis = 0; axis < std::min<size_t>(axes.size(), isa::kDims); ++axis) {
      const int64_t wasted = divideUp(tiles(axis), factor) * factor - tiles(axis);
      if (axes[axis].pinned || wasted * 8 > tiles(axis)) continue;
      axes[axis].tile = factor;
      return;
    }
}

void NestShape::fitDescriptors() {
  if (axes.size() <= isa::kDims) return;
  std::ranges::sort(axes.begin() + 1, axes.end(), std::greater(),
                    [](const Axis& axis) { return std::pair(axis.folded || axis.pinned, axis.extent); });
}

std::vector<isa::Launch> NestShape::launches() const {
  int64_t count = 1;
  for (size_t axis = isa::kDims; axis < axes.size(); ++axis) count *= axes[axis].extent;
  std::vector<isa::Launch> all;
  all.reserve(count);
  for (int64_t position = 0; position < count; ++position) all.push_back(launchAt(*this, position));
  return all;
}

}  // namespace opentpc::compiler

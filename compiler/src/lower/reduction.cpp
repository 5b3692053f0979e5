#include <algorithm>

#include "lower/primitives.h"

namespace opentpc::compiler {
namespace {

// One pass of a reduction folds one axis, perhaps only in chunks. What is left has the shape {leftOver, kept}.
struct Pass {
  NestShape nest;
  size_t folded = 0;
  std::optional<size_t> chunks;  // the axis that counts them
  int64_t chunkLength = 0;
  int64_t kept = 1;
  int64_t leftOver = 1;
};

// Roughly the bundles that a fold takes with its lanes along `lanes`, for one position on all other axes.
int64_t estimate(const Axis& lanes, const Axis& other) {
  int64_t perVector = 8;
  for (const int64_t stride : lanes.strides)
    if (stride != 0 && stride != 1) perVector += std::min<int64_t>(lanes.extent, isa::kVectorLanes);
  const int64_t acrossLanes = lanes.folded ? 40 : 0;
  return (divideUp(lanes.extent, isa::kVectorLanes) * perVector + acrossLanes) * other.extent;
}

// Cuts a long fold with few results into chunks. The cut ignores the target, so that float results do too.
void cutIntoChunks(Pass& pass) {
  constexpr int64_t kEnoughTiles = 96;
  constexpr int64_t kShortestChunk = 32;
  const Axis& folded = pass.nest.axes[pass.folded];
  const int64_t step = pass.nest.step(pass.folded);
  const int64_t steps = divideUp(folded.extent, step);
  const int64_t wanted = std::min(kEnoughTiles / pass.nest.tileCount(), steps / kShortestChunk);
  pass.chunkLength = folded.extent;
  if (wanted < 4) return;
  pass.chunkLength = divideUp(steps, wanted) * step;
  Axis chunks{
      .extent = divideUp(folded.extent, pass.chunkLength), .strides = Shape(folded.strides.size()), .pinned = true};
  pass.leftOver *= chunks.extent;
  pass.nest.axes.push_back(std::move(chunks));
}

// The nest has the reduction's inputs alone, and axes in the row-major order of what the pass leaves.
Pass planPass(const Reduction& reduction) {
  const std::vector<View>& inputs = reduction.inputs;
  Shape keptDimensions;
  Shape foldedDimensions;
  for (const int64_t dimension : allDimensions(inputs[0].shape))
    (llvm::is_contained(reduction.dimensions, dimension) ? foldedDimensions : keptDimensions).push_back(dimension);
  std::vector<Axis> axes = axesOf(inputs, keptDimensions);
  std::vector<Axis> toFold = axesOf(inputs, foldedDimensions);
  if (toFold.empty()) toFold.push_back({.extent = 1, .strides = Shape(inputs.size())});

  Pass pass;
  for (const Axis& axis : axes) pass.kept *= axis.extent;
  const auto longest = std::ranges::max_element(toFold, {}, &Axis::extent);
  Axis folded = *longest;
  folded.folded = true;
  toFold.erase(longest);
  for (const Axis& axis : toFold) pass.leftOver *= axis.extent;
  llvm::append_range(axes, toFold);

  pass.folded = axes.empty() || estimate(folded, axes[0]) < estimate(axes[0], folded) ? 0 : 1;
  axes.insert(std::next(axes.begin(), static_cast<ptrdiff_t>(pass.folded)), folded);
  pass.nest = {.operands = inputs, .axes = axes};
  cutIntoChunks(pass);
  return pass;
}

// Appends an operand that is a scalar, or else row-major over the axes that are not folded.
void addOperand(NestShape& nest, const View& view, bool isScalar) {
  nest.operands.push_back(view);
  int64_t stride = isScalar ? 0 : 1;
  for (Axis& axis : nest.axes) {
    axis.strides.push_back(axis.folded ? 0 : stride);
    if (!axis.folded) stride *= axis.extent;
  }
}

// Folds a tile's worth of results. No value stands in for "nothing yet", since `combine` need not have a neutral one:
// the fold starts from the first elements, and lanes past the end are left out by selects.
class TileFold {
 public:
  TileFold(Nest& nest, const Pass& pass, const Reduction& reduction, mlir::Value coords)
      : nest_(nest),
        pass_(pass),
        reduction_(reduction),
        coords_(coords),
        extent_(nest.shape().axes[pass.folded].extent) {}

  Values run() {
    mlir::Value start = nest_.scalar(0);
    mlir::Value bound = nest_.argument(extent_);
    if (pass_.chunks) {
      const mlir::Value length = nest_.argument(pass_.chunkLength);
      start = nest_.scalar(tpc::Alu::Mul, nest_.coordinate(coords_, *pass_.chunks), length);
      const mlir::Value rest = nest_.scalar(tpc::Alu::Sub, bound, start);
      bound = nest_.scalar(tpc::Alu::Add, start, nest_.scalar(tpc::Alu::Min, rest, length));
    }

    const int64_t step = nest_.shape().step(pass_.folded);
    Values values = elementsAt(start);
    if (extent_ > step)
      values = nest_.fold(nest_.scalar(tpc::Alu::Add, start, nest_.scalar(step)), bound, step, values,
                          [&](mlir::Value position, const Values& carried) {
                            return combineInRange(carried, elementsAt(position), position, bound, 0);
                          });
    if (pass_.folded == 0) values = foldLanes(values, start, bound);
    if (pass_.leftOver > 1) return values;
    const size_t firstInitial = reduction_.inputs.size() + reduction_.captured.size();
    return combine(nest_.load(firstInitial, values.size(), coords_), values);
  }

 private:
  Values elementsAt(mlir::Value position) {
    const mlir::Value at = nest_.withCoordinate(coords_, pass_.folded, position);
    return reduction_.prepare(nest_.builder(), nest_.load(0, reduction_.inputs.size(), at));
  }

  Values combine(const Values& left, const Values& right) {
    const Values captured = nest_.load(reduction_.inputs.size(), reduction_.captured.size(), coords_);
    return reduction_.combine(nest_.builder(), joined(joined(left, right), captured));
  }

  // Lane i of `right` holds the element at position + distance + i, if the lanes run along the fold.
  Values combineInRange(const Values& left, const Values& right, mlir::Value position, mlir::Value bound,
                        unsigned distance) {
    Values combined = combine(left, right);
    if (extent_ % nest_.shape().step(pass_.folded) == 0) return combined;
    const Lanes remaining = nest_.splat(nest_.scalar(tpc::Alu::Sub, bound, position));
    const Lanes lane = Lanes::laneId(nest_.builder());
    const Condition inRange = (distance == 0 ? lane : lane + distance) < remaining;
    for (auto [value, old] : llvm::zip(combined, left)) value = select(inRange, value, old);
    return combined;
  }

  // Leaves the result in lane 0.
  Values foldLanes(Values values, mlir::Value start, mlir::Value bound) {
    for (unsigned distance = isa::kVectorLanes / 2; distance > 0; distance /= 2) {
      if (distance >= extent_) continue;
      Values others;
      for (const Lanes& value : values) others.push_back(exchange(value, distance));
      values = combineInRange(values, others, start, bound, distance);
    }
    return values;
  }

  Nest& nest_;
  const Pass& pass_;
  const Reduction& reduction_;
  mlir::Value coords_;
  int64_t extent_;
};

}  // namespace

std::vector<View> Primitives::reduce(const Reduction& reduction, const Shape& resultShape) {
  std::vector<View> results;
  if (elementsOf(reduction.inputs[0].shape) == 0) {
    for (const View& initial : reduction.initial) results.push_back(initial.broadcast(resultShape, {}));
    return results;
  }

  Pass pass = planPass(reduction);
  NestShape& work = pass.nest;
  for (const View& scalar : llvm::concat<const View>(reduction.captured, reduction.initial))
    addOperand(work, scalar, /*isScalar=*/true);
  work.inputCount = work.operands.size();
  for (const View& initial : reduction.initial) {
    results.push_back(allocate(initial.type, pass.leftOver > 1 ? Shape{pass.leftOver, pass.kept} : resultShape));
    addOperand(work, results.back(), /*isScalar=*/false);
  }
  int64_t carriedWords = 0;
  for (const View& result : results) carriedWords += isa::wordsOf(result.type);
  work.fitDescriptors();
  work.unroll(std::min(kTileVectors, kAccumulators / carriedWords), cores_);
  for (const auto [index, axis] : llvm::enumerate(work.axes)) {
    if (axis.folded) pass.folded = index;
    if (axis.pinned) pass.chunks = index;
  }

  Nest nest(context_, work);
  nest.forEachTile(
      [&](mlir::Value coords) { nest.storeOutputs(coords, TileFold(nest, pass, reduction, coords).run()); });
  launch(nest);
  if (pass.leftOver == 1) return results;

  Reduction rest = reduction;
  rest.dimensions = {0};
  rest.inputs = results;
  rest.prepare = unchanged;
  return reduce(rest, resultShape);
}

}  // namespace opentpc::compiler

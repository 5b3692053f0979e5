#include "lower/primitives.h"

// The primitives that only move elements.
namespace opentpc::compiler {
namespace {

// Adds an axis on which the coordinate of one operand is a distance in elements, and gives the distance of window 0.
int64_t addDistanceAxis(NestShape& work, size_t operand, const Windows& windows) {
  Axis axis{.extent = 1, .strides = Shape(work.operands.size()), .folded = true};
  axis.strides[operand] = 1;
  int64_t origin = 0;
  for (const int64_t dimension : windows.dimensions) {
    const int64_t reach =
        windows.whole.strides[dimension] * (windows.whole.shape[dimension] - windows.sizes[dimension]);
    axis.extent += std::abs(reach);
    origin -= std::min<int64_t>(reach, 0);
  }
  work.operands[operand].offset -= origin;
  work.axes.push_back(std::move(axis));
  return origin;
}

}  // namespace

View Primitives::copy(const View& view) { return map(view.shape, {view}, view.type, unchanged); }

void Primitives::assign(const View& to, const View& from) {
  if (coversBuffer(to) && coversBuffer(from) && elementsOf(to.shape) > 0)
    wholeCopies_.insert(lowered_.program.launches.size());
  mapInto(to, {from}, unchanged);
}

View Primitives::iota(int64_t count) {
  View output = allocate(isa::ElementType::I32, {count});
  Nest nest(context_, planMap({}, output));
  nest.forEachTile([&](mlir::Value coords) {
    nest.storeOutputs(coords, {Lanes::laneId(nest.builder()) + nest.splat(nest.coordinate(coords, 0))});
  });
  launch(nest);
  return output;
}

View Primitives::concatenate(const std::vector<View>& parts, int64_t dimension, const Shape& shape) {
  View output = allocate(parts.front().type, shape);
  Shape starts(shape.size());
  for (const View& part : parts) {
    assign(output.sliced(part.shape, starts, Shape(shape.size(), 1)), part);
    starts[dimension] += part.shape[dimension];
  }
  return output;
}

View Primitives::pad(const View& x, const View& fill, const Shape& low, const Shape& gaps, const Shape& shape) {
  // The elements that no negative edge crops, and where they go.
  Shape first;
  Shape counts;
  Shape starts;
  Shape steps;
  for (const auto [size, before, gap, extent] : llvm::zip(x.shape, low, gaps, shape)) {
    steps.push_back(gap + 1);
    first.push_back(divideUp(std::max<int64_t>(-before, 0), steps.back()));
    starts.push_back(before + first.back() * steps.back());
    counts.push_back(
        std::max<int64_t>(std::min(size - first.back(), divideUp(extent - starts.back(), steps.back())), 0));
  }
  if (elementsOf(counts) == 0) return fill.broadcast(shape, {});
  View kept = x.sliced(counts, first, Shape(shape.size(), 1));
  if (counts == shape) return kept;
  View output = copy(fill.broadcast(shape, {}));
  assign(output.sliced(counts, starts, steps), kept);
  return output;
}

View Primitives::take(const Windows& windows) {
  const Shape batch = windows.starts.front().shape;
  const Shape shape = batch + windows.sizes;
  if (!windows.whole.buffer) return View::filled(windows.whole.type, windows.whole.splat, shape);
  View output = allocate(windows.whole.type, shape);
  moveWindows(windows, windows.first().broadcast(shape, dropFront(allDimensions(shape), batch.size())), output,
              /*areRead=*/true);
  return output;
}

void Primitives::put(const Windows& windows, const View& update) {
  moveWindows(windows, update, windows.first(), /*areRead=*/false);
}

// The scalar pipe loads each window's starts, and turns them into one more coordinate of the windows' tensor.
void Primitives::moveWindows(const Windows& windows, const View& from, const View& to, bool areRead) {
  std::vector<View> inputs;
  inputs.reserve(windows.starts.size() + 1);
  for (const View& start : windows.starts) inputs.push_back(start.broadcast(to.shape, allDimensions(start.shape)));
  const size_t source = inputs.size();
  inputs.push_back(from);
  NestShape work = planMap(inputs, to);
  const auto changesWindow = [&](const Axis& axis) {
    return llvm::any_of(std::span(axis.strides).first(source), [](int64_t stride) { return stride != 0; });
  };
  if (changesWindow(work.axes[0])) work.useOneLane();
  for (Axis& axis : work.axes) axis.pinned = changesWindow(axis);
  const int64_t origin = addDistanceAxis(work, areRead ? source : source + 1, windows);
  work.axes.back().pinned = true;
  work.fitDescriptors();
  work.unroll(kTileVectors, cores_);
  const size_t distanceAxis = std::ranges::find(work.axes, true, &Axis::folded) - work.axes.begin();

  Nest nest(context_, work);
  nest.forEachTile([&](mlir::Value coords) {
    mlir::Value distance = nest.argument(origin);
    for (const auto [operand, dimension] : llvm::enumerate(windows.dimensions)) {
      const mlir::Value start = nest.loadScalar(operand, coords);
      const mlir::Value moved = nest.scalar(tpc::Alu::Mul, start, nest.argument(windows.whole.strides[dimension]));
      distance = nest.scalar(tpc::Alu::Add, distance, moved);
    }
    const mlir::Value inWindow = nest.withCoordinate(coords, distanceAxis, distance);
    nest.storeOutputs(areRead ? coords : inWindow, {nest.load(source, areRead ? inWindow : coords)});
  });
  launch(nest);
}

}  // namespace opentpc::compiler

#include "lower/nest.h"

#include <functional>
#include <map>

namespace opentpc::compiler {
namespace {

uint32_t maskOf(size_t axis) { return 1U << axis; }

uint32_t laneBytesOf(isa::ElementType type) { return isa::sizeOf(isa::descriptorTypeOf(type)); }

void eraseUnused(mlir::Block& block) {
  for (mlir::Operation& op : llvm::make_early_inc_range(llvm::reverse(block))) {
    if (auto loop = mlir::dyn_cast<tpc::LoopOp>(op))
      eraseUnused(*loop.getBody());
    else if (op.getNumResults() > 0 && op.use_empty())
      op.erase();
  }
}

}  // namespace

Nest::Nest(mlir::MLIRContext& context, NestShape shape)
    : shape_(std::move(shape)), builder_(&context), kernel_(create<tpc::KernelOp>()) {
  builder_.createBlock(&kernel_->getCode());
}

void Nest::forEachTile(llvm::function_ref<void(mlir::Value)> body) {
  auto box = create<tpc::BoxOp>();
  mlir::Value starts = box.getOffset();
  mlir::Value bounds = create<tpc::IndexAddOp>(starts, box.getSize(), isa::kAllDims, box.getSize(), nullptr);
  std::vector<size_t> looped;
  for (size_t axis = 0; axis < dims(); ++axis) {
    if (shape_.tiles(axis) == 1) continue;
    looped.push_back(axis);
    if (shape_.step(axis) == 1) continue;
    for (mlir::Value* corner : {&starts, &bounds})
      *corner = create<tpc::IndexMulOp>(scalar(shape_.step(axis)), *corner, maskOf(axis), *corner, nullptr);
  }
  std::vector<std::pair<mlir::Value, mlir::Value>> ranges;
  ranges.reserve(looped.size());
  for (const size_t axis : looped) {
    const mlir::Value start = coordinate(starts, axis);
    ranges.emplace_back(start, coordinate(bounds, axis));
  }

  const std::function<void(size_t, mlir::Value)> descend = [&](size_t level, mlir::Value coords) {
    if (level == 0) {
      body(coords);
      return;
    }
    const size_t axis = looped[level - 1];
    const auto [start, bound] = ranges[level - 1];
    fold(start, bound, shape_.step(axis), {}, [&](mlir::Value counter, const Values& nothing) {
      descend(level - 1, withCoordinate(coords, axis, counter));
      return nothing;
    });
  };
  descend(looped.size(), starts);
}

Values Nest::fold(mlir::Value start, mlir::Value bound, int64_t step, const Values& initial,
                  llvm::function_ref<Values(mlir::Value, const Values&)> body) {
  const size_t tileSize = tileOffsets().size();
  const auto flatten = [&](const Values& values) {
    llvm::SmallVector<mlir::Value> vectors;
    for (const Lanes& value : values)
      for (size_t word = 0; word < value.wordCount(); ++word)
        for (size_t index = 0; index < tileSize; ++index) vectors.push_back(value.word(word).vector(builder_, index));
    return vectors;
  };
  const auto regroup = [&](mlir::ValueRange vectors) {
    Values values;
    for (const Lanes& model : initial) {
      values.push_back(mapWords(
          model, [&](size_t word) { return Lanes(builder_, model.type(), vectors.slice(word * tileSize, tileSize)); }));
      vectors = vectors.drop_front(model.wordCount() * tileSize);
    }
    return values;
  };

  const llvm::SmallVector<mlir::Value> first = flatten(initial);
  auto loop = create<tpc::LoopOp>(mlir::ValueRange(first).getTypes(), start, bound, step, first);
  const mlir::OpBuilder::InsertionGuard resumeAfterLoop(builder_);
  mlir::Block* block = builder_.createBlock(&loop.getCode());
  const mlir::Value counter = block->addArgument(start.getType(), loop.getLoc());
  for (const mlir::Value vector : first) block->addArgument(vector.getType(), loop.getLoc());
  create<tpc::YieldOp>(flatten(body(counter, regroup(block->getArguments().drop_front()))));
  return regroup(loop.getResults());
}

Lanes Nest::load(size_t operand, mlir::Value coords) {
  const View& view = shape_.operands[operand];
  if (!view.buffer) return constantOf(builder_, view.type, view.splat);

  // Neighbouring elements come in as memory has them, a vector's length at a time.
  const bool isContiguous = shape_.axes[0].strides[operand] == 1;
  Cursor cursor = cursorOf(operand, coords);
  Values words;
  for (int64_t word = 0; word < isa::wordsOf(view.type); ++word)
    words.push_back(loadWord(operand, cursor, isContiguous ? word * isa::kVectorLanes : word));
  const Lanes bits = Lanes::ofWords(builder_, LaneType::U32, words);
  return fromBits(isContiguous ? deinterleave(bits) : bits, view.type);
}

Values Nest::load(size_t first, size_t count, mlir::Value coords) {
  Values values;
  for (size_t operand = first; operand < first + count; ++operand) values.push_back(load(operand, coords));
  return values;
}

mlir::Value Nest::loadScalar(size_t operand, mlir::Value coords) {
  const View& view = shape_.operands[operand];
  if (!view.buffer) return argument(static_cast<int64_t>(view.splat));
  return create<tpc::LoadElementOp>(builder_.getType<tpc::ScalarType>(), tensorOf(operand), coords).getResult();
}

void Nest::storeOutputs(mlir::Value coords, const Values& values) {
  for (const auto [output, value] : llvm::enumerate(values)) {
    const size_t operand = shape_.inputCount + output;
    const isa::ElementType type = shape_.operands[operand].type;
    const Lanes bits = interleave(toBits(value, type));
    Cursor cursor = cursorOf(operand, coords);
    for (const auto [index, offset] : llvm::enumerate(tileOffsets()))
      for (unsigned word = 0; word < isa::wordsOf(type); ++word) {
        Offset place = offset;
        place[0] = offset[0] * spacingOf(operand) + int64_t{word} * isa::kVectorLanes;
        const mlir::Value at = moveTo(cursor, place);
        create<tpc::StoreOp>(bits.word(word).vector(builder_, index), tensorOf(operand), at, laneBytesOf(type));
      }
  }
}

mlir::Value Nest::scalar(int64_t value) {
  return create<tpc::ConstantOp>(builder_.getType<tpc::ScalarType>(), static_cast<uint32_t>(value));
}

mlir::Value Nest::scalar(tpc::Alu kind, mlir::Value a, mlir::Value b) {
  return create<tpc::AluOp>(kind, LaneType::I32, a, b);
}

Lanes Nest::splat(mlir::Value scalar) { return {builder_, LaneType::I32, {create<tpc::SplatOp>(scalar)}}; }

mlir::Value Nest::argument(int64_t value) {
  arguments_.push_back(value);
  return create<tpc::ArgumentOp>(arguments_.size() - 1).getResult();
}

mlir::Value Nest::coordinate(mlir::Value coords, size_t axis) {
  return create<tpc::IndexGetOp>(coords, axis).getResult();
}

mlir::Value Nest::withCoordinate(mlir::Value coords, size_t axis, mlir::Value value) {
  return create<tpc::IndexSetOp>(value, maskOf(axis), coords, nullptr).getResult();
}

mlir::Value Nest::advanced(mlir::Value coords, size_t axis, int64_t distance) {
  if (distance == 0) return coords;
  return create<tpc::IndexAddOp>(scalar(distance), coords, maskOf(axis), coords, nullptr).getResult();
}

mlir::OwningOpRef<tpc::KernelOp> Nest::finish() {
  eraseUnused(*kernel_->getBody());
  return std::move(kernel_);
}

uint32_t Nest::tensorOf(size_t operand) const {
  return llvm::count_if(std::span(shape_.operands).first(operand), [](const View& view) { return view.buffer; });
}

// How far the operand's own first coordinate moves from lane to lane. That of a wide one counts words.
int64_t Nest::spacingOf(size_t operand) const {
  const unsigned words = isa::wordsOf(shape_.operands[operand].type);
  return words == 1 ? 1 : shape_.axes[0].strides[operand] * words;
}

Nest::Cursor Nest::cursorOf(size_t operand, mlir::Value coords) {
  const int64_t spacing = spacingOf(operand);
  if (spacing == 1) return {coords};
  const mlir::Value scaled = create<tpc::IndexMulOp>(scalar(spacing), coords, maskOf(0), coords, nullptr);
  return {advanced(scaled, 0, spacing < 0 ? -spacing * (shape_.axes[0].extent - 1) : 0)};
}

Lanes Nest::loadWord(size_t operand, Cursor& cursor, int64_t distance) {
  std::map<Offset, mlir::Value> loaded;
  Lanes::Vectors vectors;
  for (Offset offset : tileOffsets()) {
    for (size_t axis = 0; axis < dims(); ++axis)
      if (shape_.axes[axis].strides[operand] == 0) offset[axis] = 0;
    offset[0] = offset[0] * spacingOf(operand) + distance;
    mlir::Value& vector = loaded[offset];
    if (!vector) vector = loadVector(operand, cursor, offset).vector(builder_, 0);
    vectors.push_back(vector);
  }
  if (loaded.size() == 1) vectors.resize(1);
  return {builder_, LaneType::U32, vectors};
}

std::vector<Nest::Offset> Nest::tileOffsets() const {
  std::vector<Offset> offsets(1);
  for (size_t axis = 0; axis < dims(); ++axis) {
    const size_t inner = offsets.size();
    const int64_t tile = shape_.axes[axis].tile;
    for (size_t index = 0; index < inner * (tile - 1); ++index) {
      Offset next = offsets[index];
      next[axis] += shape_.step(axis) / tile;
      offsets.push_back(next);
    }
  }
  return offsets;
}

mlir::Value Nest::moveTo(Cursor& cursor, const Offset& offset) {
  for (size_t axis = 0; axis < dims(); ++axis)
    cursor.coords = advanced(cursor.coords, axis, offset[axis] - cursor.offset[axis]);
  cursor.offset = offset;
  return cursor.coords;
}

// Fills a run of `lanes` lanes, of which the first `wanted` matter, element by element. Merging halves keeps the
// selects independent of each other.
Lanes Nest::gather(size_t operand, Cursor& cursor, Offset offset, unsigned lanes, int64_t wanted) {
  if (lanes == 1)
    return {
        builder_,
        LaneType::U32,
        {create<tpc::LoadElementOp>(builder_.getType<tpc::VectorType>(), tensorOf(operand), moveTo(cursor, offset))}};
  const unsigned half = lanes / 2;
  Lanes low = gather(operand, cursor, offset, half, wanted);
  if (wanted <= half) return low;
  offset[0] += half * spacingOf(operand);
  const Lanes high = gather(operand, cursor, offset, half, wanted - half);
  return select(hasNoneOf(Lanes::laneId(builder_), half), low, high);
}

Lanes Nest::loadVector(size_t operand, Cursor& cursor, const Offset& offset) {
  const uint32_t bytes = laneBytesOf(shape_.operands[operand].type);
  const Axis& lanes = shape_.axes[0];
  if (lanes.strides[operand] == 1)
    return {builder_, LaneType::U32, {create<tpc::LoadOp>(tensorOf(operand), moveTo(cursor, offset), bytes)}};
  const Lanes repeated =
      gather(operand, cursor, offset, isa::kVectorLanes, shape_.isGathered(operand) ? lanes.extent : 1);
  return wrap(repeated, 8 * static_cast<int>(bytes));
}

}  // namespace opentpc::compiler

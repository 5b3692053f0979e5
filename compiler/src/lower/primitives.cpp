#include "lower/primitives.h"

#include <fmt/format.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <utility>

#include "lower/buffers.h"

namespace opentpc::compiler {
namespace {

size_t hashOf(tpc::KernelOp kernel) {
  using Equivalence = mlir::OperationEquivalence;
  llvm::hash_code hash{};
  kernel->walk([&](mlir::Operation* op) {
    hash =
        llvm::hash_combine(hash, Equivalence::computeHash(op, Equivalence::ignoreHashValue,
                                                          Equivalence::ignoreHashValue, Equivalence::IgnoreLocations));
  });
  return hash;
}

}  // namespace

Lowered Primitives::finish() && {
  dropCopies(lowered_.program, wholeCopies_);
  shareBuffers(lowered_.program);

  // A kernel may have lost all its launches.
  auto kernels = std::exchange(lowered_.kernels, {});
  std::vector<size_t> numbers(kernels.size());
  for (isa::Launch& launch : lowered_.program.launches) {
    if (kernels[launch.kernel]) {
      numbers[launch.kernel] = lowered_.kernels.size();
      lowered_.kernels.push_back(std::move(kernels[launch.kernel]));
    }
    launch.kernel = numbers[launch.kernel];
  }
  return std::move(lowered_);
}

isa::Steps Primitives::record(llvm::function_ref<void()> work) {
  isa::Steps outer = std::exchange(lowered_.program.steps, {});
  work();
  return std::exchange(lowered_.program.steps, std::move(outer));
}

// The description is "exponential + reduce, line 12", with each kind of op named once.
void Primitives::describe(std::vector<isa::SourceOp> ops, isa::Location where) {
  llvm::SetVector<llvm::StringRef> names;
  for (const isa::SourceOp& op : ops) names.insert(op.name);
  description_ = fmt::format("{}, line {}", llvm::join(names, " + "), ops.back().line);
  ops_ = std::move(ops);
  where_ = std::move(where);
}

View Primitives::allocate(isa::ElementType type, const Shape& shape) {
  lowered_.program.buffers.push_back({.type = type, .shape = shape});
  return View::rowMajor(type, lowered_.program.buffers.size() - 1, shape);
}

bool Primitives::coversBuffer(const View& view) const {
  return view.buffer && view.isRowMajor() &&
         std::cmp_equal(elementsOf(view.shape), lowered_.program.buffers[*view.buffer].elements());
}

View Primitives::map(const Shape& shape, std::vector<View> inputs, isa::ElementType type, Elementwise compute) {
  View output = allocate(type, shape);
  mapInto(output, std::move(inputs), compute);
  return output;
}

NestShape Primitives::planMap(std::vector<View> inputs, const View& output) {
  NestShape work{.operands = std::move(inputs)};
  work.inputCount = work.operands.size();
  work.operands.push_back(output);
  work.axes = axesOf(work.operands, allDimensions(output.shape));
  // A store writes neighbours.
  if (work.axes.empty() || work.axes[0].strides.back() != 1) work.useOneLane();
  return work;
}

void Primitives::mapInto(const View& output, std::vector<View> inputs, Elementwise compute) {
  if (elementsOf(output.shape) == 0) return;
  NestShape work = planMap(std::move(inputs), output);
  work.fitDescriptors();
  work.unroll(kTileVectors, cores_);

  Nest nest(context_, work);
  nest.forEachTile([&](mlir::Value coords) {
    nest.storeOutputs(coords, compute(nest.builder(), nest.load(0, work.inputCount, coords)));
  });
  launch(nest);
}

View Primitives::contract(const View& lhs, const View& rhs, isa::ElementType type, Elementwise accumulate) {
  const int64_t batch = lhs.shape[0];
  const int64_t rows = lhs.shape[1];
  const int64_t depth = lhs.shape[2];
  const int64_t columns = rhs.shape[2];
  if (depth == 0) return View::filled(type, 0, {batch, rows, columns});

  // Every block of rows reads all of rhs, so gathering it once pays. Zeros past the depth come from the descriptors.
  const View left = lhs.buffer ? lhs : copy(lhs);
  const View right = rhs.strides[2] == 1 ? rhs : copy(rhs);
  View output = allocate(type, {batch, rows, columns});

  // A block's multiply-adds outnumber its loads: one for each row, which fills a vector, and one for each vector of
  // rhs.
  constexpr size_t kDepthAxis = 2;
  const int64_t vectors = divideUp(columns, isa::kVectorLanes);
  // Wide arithmetic is long, so a small block does.
  const int64_t words = isa::wordsOf(type);
  const int64_t width = words == 1 && (vectors % 2 == 0 || vectors > 8) ? 2 : 1;
  const int64_t height = std::clamp<int64_t>(divideUp(batch * rows * divideUp(vectors, width), cores_), 1,
                                             std::min(rows, kAccumulators / 2 / words));
  const int64_t unrolled = words > 1 ? 1 : std::clamp<int64_t>(depth / 8, 1, 8);
  Nest nest(context_, {.operands = {left, right, output},
                       .inputCount = 2,
                       .axes = {{.extent = columns, .strides = {0, 1, 1}, .tile = width},
                                {.extent = rows, .strides = {left.strides[1], 0, columns}, .tile = height},
                                {.extent = depth, .strides = {left.strides[2], right.strides[1], 0}, .folded = true},
                                {.extent = batch, .strides = {left.strides[0], right.strides[0], rows * columns}}}});
  nest.forEachTile([&](mlir::Value coords) {
    const auto step = [&](mlir::Value position, Values sums) {
      mlir::Value at = nest.withCoordinate(coords, kDepthAxis, position);
      for (int64_t index = 0; index < unrolled; ++index) {
        sums = accumulate(nest.builder(), joined(sums, nest.load(0, 2, at)));
        at = nest.advanced(at, kDepthAxis, 1);
      }
      return sums;
    };
    const Lanes zero = constantOf(nest.builder(), type, 0);
    const mlir::Value start = nest.scalar(0);
    nest.storeOutputs(coords, nest.fold(start, nest.argument(depth), unrolled, {zero}, step));
  });
  launch(nest);
  return output;
}

void Primitives::launch(Nest& nest) {
  std::vector<isa::Launch> launches = nest.shape().launches();
  if (launches[0].tensors.size() > isa::kMaxTensors)
    throw isa::InputError(where_, fmt::format("this op needs {} tensors at once, but a kernel has {}",
                                              launches[0].tensors.size(), isa::kMaxTensors));

  mlir::OwningOpRef<tpc::KernelOp> kernel = nest.finish();
  const size_t hash = hashOf(*kernel);
  const auto [first, last] = kernelsByHash_.equal_range(hash);
  auto found = std::find_if(first, last, [&](const auto& entry) {
    return mlir::OperationEquivalence::isEquivalentTo(*lowered_.kernels[entry.second], *kernel,
                                                      mlir::OperationEquivalence::IgnoreLocations);
  });
  if (found == last) {
    found = kernelsByHash_.emplace(hash, lowered_.kernels.size());
    lowered_.kernels.push_back(std::move(kernel));
  }
  for (isa::Launch& launch : launches) {
    launch.kernel = found->second;
    launch.scalars = nest.arguments();
    launch.description = description_;
    launch.ops = ops_;
    append({isa::Run{lowered_.program.launches.size()}});
    lowered_.program.launches.push_back(std::move(launch));
  }
}

}  // namespace opentpc::compiler

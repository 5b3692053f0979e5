#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "lower/nest.h"
#include "opentpc/isa/error.h"
#include "opentpc/isa/program.h"

namespace opentpc::compiler {

// Kernels in the tpc dialect, and the program that launches them. The program's own kernels are yet to be made.
struct Lowered {
  std::vector<mlir::OwningOpRef<tpc::KernelOp>> kernels;
  isa::Program program;
};

// Computes elements from the elements at the same place in some tensors.
using Elementwise = llvm::function_ref<Values(mlir::OpBuilder& builder, const Values& elements)>;

struct Reduction {
  Shape dimensions;
  std::vector<View> inputs;    // of one shape
  Elementwise prepare;         // from their elements, the values to fold
  std::vector<View> initial;   // a scalar for each value, which is folded in once
  std::vector<View> captured;  // scalars that `combine` takes after the left and the right values
  Elementwise combine;
};

// Windows of a tensor, whose places the core reads from memory.
struct Windows {
  View whole;
  Shape sizes;
  Shape dimensions;          // along the others, each starts at 0
  std::vector<View> starts;  // for each of those dimensions, a public i32 for each window

  View first() const { return whole.sliced(sizes, Shape(sizes.size()), Shape(sizes.size(), 1)); }
};

// The few kinds of work that every op comes down to. Each call appends steps to the program.
class Primitives {
 public:
  static constexpr int64_t kAccumulators = 16;  // vector registers that a loop may carry

  Primitives(mlir::MLIRContext& context, unsigned cores) : context_(context), cores_(cores) {}

  Lowered& lowered() { return lowered_; }

  // Ends the program: drops the copies that it can do without, and lets values share buffers.
  Lowered finish() &&;

  // Says what the next launches compute.
  void describe(std::vector<isa::SourceOp> ops, isa::Location where);

  const std::string& description() const { return description_; }

  void append(isa::Step step) { lowered_.program.steps.push_back(std::move(step)); }

  // The steps that `work` appends, which the program then lacks.
  isa::Steps record(llvm::function_ref<void()> work);

  View allocate(isa::ElementType type, const Shape& shape);
  bool coversBuffer(const View& view) const;  // in row-major order

  // The inputs have that shape, and `compute` gives one value.
  View map(const Shape& shape, std::vector<View> inputs, isa::ElementType type, Elementwise compute);

  View copy(const View& view);
  void assign(const View& to, const View& from);  // in another buffer
  View iota(int64_t count);
  View concatenate(const std::vector<View>& parts, int64_t dimension, const Shape& shape);
  View pad(const View& x, const View& fill, const Shape& low, const Shape& gaps, const Shape& shape);

  // The result has the shape of the starts, and then that of a window.
  View take(const Windows& windows);
  void put(const Windows& windows, const View& update);

  std::vector<View> reduce(const Reduction& reduction, const Shape& resultShape);

  // The products of two batches of matrices, with `accumulate` taking the sum so far and the two factors.
  View contract(const View& lhs, const View& rhs, isa::ElementType type, Elementwise accumulate);

 private:
  static constexpr int64_t kTileVectors = 4;  // as many as a result takes bundles

  static NestShape planMap(std::vector<View> inputs, const View& output);
  void mapInto(const View& output, std::vector<View> inputs, Elementwise compute);
  void moveWindows(const Windows& windows, const View& from, const View& to, bool areRead);
  void launch(Nest& nest);

  mlir::MLIRContext& context_;
  unsigned cores_;
  Lowered lowered_;
  std::unordered_multimap<size_t, size_t> kernelsByHash_;
  std::set<size_t> wholeCopies_;  // launches
  std::vector<isa::SourceOp> ops_;
  std::string description_;
  isa::Location where_;
};

// An Elementwise that changes nothing.
inline Values unchanged(mlir::OpBuilder& /*builder*/, const Values& elements) { return elements; }

}  // namespace opentpc::compiler

#pragma once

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

// The few kinds of work that every op comes down to. Each call appends launches to the program.
class Primitives {
 public:
  Primitives(mlir::MLIRContext& context, unsigned cores) : context_(context), cores_(cores) {}

  Lowered& lowered() { return lowered_; }

  // Says what the next launches compute.
  void describe(std::string description, isa::Location where);

  View allocate(isa::ElementType type, const Shape& shape);

  // The inputs have that shape, and `compute` gives one value.
  View map(const Shape& shape, std::vector<View> inputs, isa::ElementType type, Elementwise compute);
  View copy(const View& view);

  std::vector<View> reduce(const Reduction& reduction, const Shape& resultShape);

  // The product of two matrices, with `accumulate` taking the sum so far and the two factors.
  View contract(const View& lhs, const View& rhs, isa::ElementType type, Elementwise accumulate);

 private:
  static constexpr int64_t kTileVectors = 4;    // as many as a result takes bundles
  static constexpr int64_t kAccumulators = 16;  // vector registers that a loop may carry

  void launch(Nest& nest);

  mlir::MLIRContext& context_;
  unsigned cores_;
  Lowered lowered_;
  std::unordered_multimap<size_t, size_t> kernelsByHash_;
  std::string description_;
  isa::Location where_;
};

// An Elementwise that changes nothing.
inline Values unchanged(mlir::OpBuilder& /*builder*/, const Values& elements) { return elements; }

}  // namespace opentpc::compiler

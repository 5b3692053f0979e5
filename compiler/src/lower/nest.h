#pragma once

#include <array>
#include <span>
#include <vector>

#include "lanes/storage.h"
#include "lower/nest_shape.h"
#include "tpc/dialect.h"

namespace opentpc::compiler {

using Values = std::vector<Lanes>;

inline Values joined(Values values, const Values& more) {
  llvm::append_range(values, more);
  return values;
}

// Writes the kernel for a NestShape: its loops, coordinates and memory accesses. Extents reach the kernel only through
// the launch, so that work of one kind shares a kernel whatever its size.
class Nest {
 public:
  Nest(mlir::MLIRContext& context, NestShape shape);

  const NestShape& shape() const { return shape_; }
  mlir::OpBuilder& builder() { return builder_; }

  // Loops over this core's box; `body` gets the coordinates of each tile's first element.
  void forEachTile(llvm::function_ref<void(mlir::Value coords)> body);

  // Loops from `start` to `bound`, carrying values from each pass to the next.
  Values fold(mlir::Value start, mlir::Value bound, int64_t step, const Values& initial,
              llvm::function_ref<Values(mlir::Value counter, const Values& carried)> body);

  Lanes load(size_t operand, mlir::Value coords);
  Values load(size_t first, size_t count, mlir::Value coords);
  mlir::Value loadScalar(size_t operand, mlir::Value coords);  // of 32 bits
  void storeOutputs(mlir::Value coords, const Values& values);

  mlir::Value scalar(int64_t value);
  mlir::Value scalar(tpc::Alu kind, mlir::Value a, mlir::Value b);
  Lanes splat(mlir::Value scalar);

  // A scalar that the launch supplies.
  mlir::Value argument(int64_t value);
  const std::vector<uint32_t>& arguments() const { return arguments_; }

  mlir::Value coordinate(mlir::Value coords, size_t axis);
  mlir::Value withCoordinate(mlir::Value coords, size_t axis, mlir::Value value);
  mlir::Value advanced(mlir::Value coords, size_t axis, int64_t distance);

  // The kernel, without the ops that nothing uses.
  mlir::OwningOpRef<tpc::KernelOp> finish();

 private:
  using Offset = std::array<int64_t, isa::kDims>;

  // Coordinates that walk a tile by masked additions, each in place of the last.
  struct Cursor {
    mlir::Value coords;
    Offset offset{};
  };

  template <typename Op, typename... Arguments>
  Op create(Arguments&&... arguments) {
    return builder_.create<Op>(builder_.getUnknownLoc(), std::forward<Arguments>(arguments)...);
  }

  size_t dims() const { return std::min<size_t>(shape_.axes.size(), isa::kDims); }
  uint32_t tensorOf(size_t operand) const;
  int64_t spacingOf(size_t operand) const;
  Cursor cursorOf(size_t operand, mlir::Value coords);
  Lanes loadWord(size_t operand, Cursor& cursor, int64_t distance);
  std::vector<Offset> tileOffsets() const;
  mlir::Value moveTo(Cursor& cursor, const Offset& offset);
  Lanes gather(size_t operand, Cursor& cursor, Offset offset, unsigned lanes, int64_t wanted);
  Lanes loadVector(size_t operand, Cursor& cursor, const Offset& offset);

  NestShape shape_;
  mlir::OpBuilder builder_;
  mlir::OwningOpRef<tpc::KernelOp> kernel_;
  std::vector<uint32_t> arguments_;
};

}  // namespace opentpc::compiler

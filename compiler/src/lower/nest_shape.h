#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lower/view.h"
#include "opentpc/isa/program.h"

namespace opentpc::compiler {

// One dimension of the work. It is the same dimension of every tensor's descriptor, so that one set of coordinates
// addresses all operands, and the descriptors' sizes cull whatever a tile has too much.
struct Axis {
  int64_t extent;
  Shape strides;        // one for each operand
  int64_t tile = 1;     // how many vectors a tile has along it
  bool folded = false;  // the kernel sets its coordinate, which the index space leaves at 0
  bool pinned = false;  // the kernel reads its coordinate
};

// The given dimensions of views of one shape, innermost first, with as few axes as their strides allow.
std::vector<Axis> axesOf(std::span<const View> views, const Shape& dimensions);

// The work of one kernel. The lanes of a vector run along the first axis.
struct NestShape {
  std::vector<View> operands;  // inputs, then outputs; their own shapes and strides play no part
  size_t inputCount;
  std::vector<Axis> axes;

  // How far a tile reaches along an axis, and how many tiles the index space has there.
  int64_t step(size_t axis) const;
  int64_t tiles(size_t axis) const;
  int64_t tileCount() const;

  // Whether an operand's elements along the lanes are neither neighbours nor all the same.
  bool isGathered(size_t operand) const;

  // Adds a first axis of one element, for work that has no axis along which the lanes could run.
  void useOneLane();

  // Gives a tile up to `most` vectors, as long as every core stays busy and little of a tile is wasted.
  void unroll(int64_t most, unsigned cores);

  // Descriptors have five dimensions. Moves the shortest other axes behind those, where launches() walks them.
  void fitDescriptors();

  std::vector<isa::Launch> launches() const;
};

}  // namespace opentpc::compiler

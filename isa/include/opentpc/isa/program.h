#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "opentpc/isa/element_type.h"
#include "opentpc/isa/kernel.h"
#include "opentpc/isa/registers.h"

namespace opentpc::isa {

using Extents = std::array<uint32_t, kDims>;  // dimension 0 first

// A row-major array in global memory.
struct Buffer {
  ElementType type;
  std::vector<int64_t> shape;       // NumPy's order
  std::vector<std::byte> contents;  // of a constant; a buffer that is neither that nor an input starts as zeros

  size_t elements() const;
  size_t bytes() const { return elements() * sizeOf(type); }
};

// A kernel's view of a buffer, which becomes a descriptor. Offset, sizes and strides are in elements, or
// in words if an element has several.
struct Tensor {
  size_t buffer;
  uint64_t offset = 0;
  Extents sizes;
  Extents strides;   // whatever strides[0] is, the elements of one vector are neighbours
  uint32_t pad = 0;  // the bits that an out-of-range element reads as

  // The whole of a buffer of at most kDims dimensions, its last axis as dimension 0.
  static Tensor covering(size_t buffer, const std::vector<int64_t>& shape);
};

struct Launch {
  size_t kernel;
  Extents indexSpace;  // cut into boxes, one for each core; I0 is the box's offset and I1 its size
  std::vector<Tensor> tensors;
  std::vector<uint32_t> scalars;  // for S0, S1 and so on
  std::string description;        // what it computes, for the summary
};

// What the compiler makes and the simulator runs. All size_t members are indices into `kernels` or `buffers`.
struct Program {
  std::vector<Kernel> kernels;
  std::vector<Buffer> buffers;
  std::vector<size_t> inputs;
  std::vector<size_t> outputs;
  std::vector<Launch> launches;  // run one after another
};

}  // namespace opentpc::isa

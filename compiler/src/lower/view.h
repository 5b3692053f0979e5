#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "opentpc/isa/element_type.h"

namespace opentpc::compiler {

using Shape = std::vector<int64_t>;  // outermost dimension first

int64_t elementsOf(const Shape& shape);
Shape allDimensions(const Shape& shape);                             // 0, 1 and so on
Shape otherDimensions(const Shape& shape, const Shape& dimensions);  // in order
Shape operator+(Shape front, const Shape& back);                     // one after the other
Shape picked(const Shape& numbers, const Shape& places);
Shape dropFront(const Shape& numbers, size_t count);
Shape inverseOf(const Shape& permutation);
inline int64_t divideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

// Where a tensor's elements are. Rearranging one costs no launch.
struct View {
  isa::ElementType type;
  std::optional<size_t> buffer;  // without one, every element is `splat`
  __uint128_t splat = 0;         // as memory would hold it
  int64_t offset = 0;
  Shape shape;
  Shape strides;  // in elements, and perhaps negative

  static View rowMajor(isa::ElementType type, size_t buffer, const Shape& shape);
  static View filled(isa::ElementType type, __uint128_t bits, const Shape& shape);

  bool isRowMajor() const;

  View broadcast(const Shape& to, const Shape& dimensions) const;
  View transposed(const Shape& permutation) const;
  View sliced(const Shape& to, const Shape& starts, const Shape& steps) const;

  View reversed(const Shape& dimensions) const;

  // `to` has the number of windows along each dimension, and then the size of one.
  View windowed(const Shape& to, const Shape& steps, const Shape& dilations) const;

  // Nothing if no strides give that order of elements.
  std::optional<View> reshaped(const Shape& to) const;
};

}  // namespace opentpc::compiler

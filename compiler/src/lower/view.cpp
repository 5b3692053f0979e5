#include "lower/view.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace opentpc::compiler {

int64_t elementsOf(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

Shape allDimensions(const Shape& shape) {
  Shape dimensions(shape.size());
  std::iota(dimensions.begin(), dimensions.end(), 0);
  return dimensions;
}

Shape otherDimensions(const Shape& shape, const Shape& dimensions) {
  Shape others = allDimensions(shape);
  std::erase_if(others, [&](int64_t dimension) { return std::ranges::count(dimensions, dimension) > 0; });
  return others;
}

Shape operator+(Shape front, const Shape& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

Shape picked(const Shape& numbers, const Shape& places) {
  Shape chosen = places;
  for (int64_t& entry : chosen) entry = numbers[entry];
  return chosen;
}

Shape dropFront(const Shape& numbers, size_t count) {
  return {std::next(numbers.begin(), static_cast<ptrdiff_t>(count)), numbers.end()};
}

Shape inverseOf(const Shape& permutation) {
  Shape inverse = permutation;
  for (const int64_t place : allDimensions(permutation)) inverse[permutation[place]] = place;
  return inverse;
}

View View::rowMajor(isa::ElementType type, size_t buffer, const Shape& shape) {
  View view{.type = type, .buffer = buffer, .shape = shape, .strides = shape};
  std::exclusive_scan(shape.rbegin(), shape.rend(), view.strides.rbegin(), int64_t{1}, std::multiplies<>());
  return view;
}

View View::filled(isa::ElementType type, __uint128_t bits, const Shape& shape) {
  return {.type = type, .splat = bits, .shape = shape, .strides = Shape(shape.size())};
}

bool View::isRowMajor() const {
  const std::optional<View> flat = reshaped({elementsOf(shape)});
  return flat && (flat->strides[0] == 1 || flat->shape[0] <= 1);
}

View View::broadcast(const Shape& to, const Shape& dimensions) const {
  View view = *this;
  view.shape = to;
  view.strides.assign(to.size(), 0);
  for (size_t dim = 0; dim < shape.size(); ++dim)
    if (shape[dim] != 1) view.strides[dimensions[dim]] = strides[dim];
  return view;
}

View View::transposed(const Shape& permutation) const {
  View view = *this;
  for (size_t dim = 0; dim < shape.size(); ++dim) {
    view.shape[dim] = shape[permutation[dim]];
    view.strides[dim] = strides[permutation[dim]];
  }
  return view;
}

View View::sliced(const Shape& to, const Shape& starts, const Shape& steps) const {
  View view = *this;
  view.shape = to;
  for (size_t dim = 0; dim < shape.size(); ++dim) {
    view.offset += starts[dim] * strides[dim];
    if (to[dim] > 1) view.strides[dim] *= steps[dim];
  }
  return view;
}

View View::reversed(const Shape& dimensions) const {
  View view = *this;
  for (const int64_t dim : dimensions) {
    view.offset += (shape[dim] - 1) * strides[dim];
    view.strides[dim] = -strides[dim];
  }
  return view;
}

View View::windowed(const Shape& to, const Shape& steps, const Shape& dilations) const {
  View view = *this;
  view.strides = strides + strides;
  view.shape = to;
  return view.sliced(to, Shape(to.size()), steps + dilations);
}

std::optional<View> View::reshaped(const Shape& to) const {
  View view = *this;
  view.shape = to;
  view.strides.assign(to.size(), 0);
  if (elementsOf(to) == 0) return view;

  // From the innermost outward, each new dimension is cut from a run of evenly spaced elements.
  size_t from = shape.size();
  int64_t run = 1;
  int64_t spacing = 0;
  for (size_t dim = to.size(); dim-- > 0;) {
    while (run % to[dim] != 0) {
      if (shape[--from] == 1) continue;
      if (run == 1) spacing = strides[from];
      if (strides[from] != run * spacing) return std::nullopt;
      run *= shape[from];
    }
    view.strides[dim] = spacing;
    spacing *= to[dim];
    run /= to[dim];
  }
  return view;
}

}  // namespace opentpc::compiler

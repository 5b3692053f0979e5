#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace opentpc::isa {

// The index of the element that is so many from the start of a row-major array.
inline std::vector<int64_t> indexOf(const std::vector<int64_t>& shape, size_t element) {
  std::vector<int64_t> index(shape.size());
  auto rest = static_cast<int64_t>(element);
  for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) index[axis] = rest % shape[axis];
  return index;
}

}  // namespace opentpc::isa

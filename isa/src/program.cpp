#include "opentpc/isa/program.h"

#include <functional>
#include <numeric>

namespace opentpc::isa {

size_t Buffer::elements() const { return std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies<>()); }

Tensor Tensor::covering(size_t buffer, const std::vector<int64_t>& shape) {
  Tensor tensor{.buffer = buffer, .sizes = {1, 1, 1, 1, 1}, .strides = {1, 0, 0, 0, 0}};
  uint32_t stride = 1;
  for (size_t dim = 0; dim < shape.size(); ++dim) {
    tensor.sizes.at(dim) = static_cast<uint32_t>(shape[shape.size() - 1 - dim]);
    tensor.strides.at(dim) = stride;
    stride *= tensor.sizes.at(dim);
  }
  return tensor;
}

Steps Program::schedule() const {
  if (!steps.empty()) return steps;
  Steps inOrder;
  for (size_t launch = 0; launch < launches.size(); ++launch) inOrder.push_back({Run{launch}});
  return inOrder;
}

}  // namespace opentpc::isa

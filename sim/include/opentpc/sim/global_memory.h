#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "opentpc/sim/engine.h"

namespace opentpc::sim {

// The flat address space that a kernel sees: the buffer of tensor t starts at (t + 1) << 40. It is the only way from a
// simulated address to host memory.
class GlobalMemory {
 public:
  static constexpr unsigned kWindowBits = 40;

  explicit GlobalMemory(std::span<const BoundTensor> tensors) : tensors_(tensors) {}

  static constexpr uint64_t baseOf(unsigned tensor) { return uint64_t{tensor + 1} << kWindowBits; }

  // Null unless all the bytes lie in one buffer.
  std::byte* find(uint64_t address, size_t bytes) const {
    const uint64_t tensor = (address >> kWindowBits) - 1;
    const uint64_t offset = address & ((uint64_t{1} << kWindowBits) - 1);
    if (tensor >= tensors_.size() || offset + bytes > tensors_[tensor].memory.size()) return nullptr;
    return tensors_[tensor].memory.data() + offset;
  }

 private:
  std::span<const BoundTensor> tensors_;
};

}  // namespace opentpc::sim

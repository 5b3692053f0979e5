#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "opentpc/sim/engine.h"

// What lies around a core. A model of the core other than ours, such as the RTL, is set in the same.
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

// The element types of a descriptor, of GEN_ADDR's `dt` and of ST_RMW_REG.
enum class MemoryType : uint8_t { I8, I16, I32, U8, U16, U32, Bf16, F32, F16, F8E5M2, F8E4M3, I64 };

// A store that global memory combines with what it holds.
struct ReadModifyWrite {
  MemoryType type;
  uint32_t operation;

  // memory = operation(memory, values), element by element. Needs isa::DenormalsFlushed. Throws std::runtime_error.
  void apply(std::byte* memory, std::span<const std::byte> values) const;
};

namespace mmio {

struct HostWrite {
  uint32_t address;
  uint32_t value;
};

// The MMIO words that are not zero when the task starts: its descriptors, box and scalars.
std::vector<HostWrite> hostWrites(const Task& task);

}  // namespace mmio
}  // namespace opentpc::sim

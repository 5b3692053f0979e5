#include <fmt/format.h>

#include <cstring>

#include "core/fault.h"
#include "opentpc/isa/lanes.h"
#include "opentpc/sim/platform.h"

namespace opentpc::sim {
namespace {

template <typename T>
T rectifiedSum(T a, T b) {
  return isa::lane::max(T{0}, isa::lane::add(a, b));
}

template <typename T>
void combine(uint32_t operation, std::byte* memory, std::span<const std::byte> values) {
  constexpr std::array<T (*)(T, T), 5> kOperations = {isa::lane::add, isa::lane::sub, isa::lane::min, isa::lane::max,
                                                      rectifiedSum};
  if (operation >= kOperations.size())
    throw Fault(fmt::format("there is no read-modify-write operation {}", operation));
  for (size_t at = 0; at + sizeof(T) <= values.size(); at += sizeof(T)) {
    T stored;
    T value;
    std::memcpy(&stored, memory + at, sizeof(T));
    std::memcpy(&value, &values[at], sizeof(T));
    stored = kOperations[operation](stored, value);
    std::memcpy(memory + at, &stored, sizeof(T));
  }
}

}  // namespace

void ReadModifyWrite::apply(std::byte* memory, std::span<const std::byte> values) const {
  switch (type) {
    case MemoryType::F32:
      combine<float>(operation, memory, values);
      break;
    case MemoryType::I32:
      combine<int32_t>(operation, memory, values);
      break;
    case MemoryType::U32:
      combine<uint32_t>(operation, memory, values);
      break;
    default:
      throw Unsupported("read-modify-write on other types than f32, i32 and u32 is not supported yet");
  }
}

}  // namespace opentpc::sim

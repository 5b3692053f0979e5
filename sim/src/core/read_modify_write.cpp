#include <fmt/format.h>

#include <cstring>

#include "core/fault.h"
#include "opentpc/isa/lanes.h"
#include "opentpc/isa/number_format.h"
#include "opentpc/sim/platform.h"

namespace opentpc::sim {
namespace {

constexpr uint32_t kOperations = 5;

template <typename T>
T rectifiedSum(T a, T b) {
  return isa::lane::max(T{0}, isa::lane::add(a, b));
}

template <typename T>
T operate(uint32_t operation, T stored, T value) {
  constexpr std::array<T (*)(T, T), kOperations> kFunctions = {isa::lane::add, isa::lane::sub, isa::lane::min,
                                                               isa::lane::max, rectifiedSum};
  return kFunctions[operation](stored, value);
}

// A narrow element is widened to a word. An f32 has bits enough for its sum to round only once.
uint32_t combine(uint32_t operation, const isa::NumberFormat& format, uint32_t stored, uint32_t value) {
  if (format.isFloat()) {
    if (format.bits == 32)
      return std::bit_cast<uint32_t>(operate(operation, std::bit_cast<float>(stored), std::bit_cast<float>(value)));
    return format.encodeFloat(
        operate(operation, static_cast<float>(format.floatOf(stored)), static_cast<float>(format.floatOf(value))));
  }
  if (!format.isSigned) return operate(operation, stored, value);
  // At the top of the word a sum wraps as the element's does.
  const unsigned spare = 32 - format.bits;
  return static_cast<uint32_t>(
             operate(operation, static_cast<int32_t>(stored << spare), static_cast<int32_t>(value << spare))) >>
         spare;
}

}  // namespace

void ReadModifyWrite::apply(std::byte* memory, std::span<const std::byte> values) const {
  using enum isa::Type;
  constexpr std::array kTypes = {I8,   I16, I32, U8,     U16,   U32,
                                 Bf16, F32, F16, F8E5M2, F8E4M3};  // in the order of MemoryType
  if (static_cast<size_t>(type) >= kTypes.size() || operation >= kOperations) {
    throw Fault(
        fmt::format("there is no read-modify-write operation {} on type {}", operation, static_cast<unsigned>(type)));
  }
  const auto format = isa::NumberFormat::of(kTypes[static_cast<size_t>(type)]);
  const size_t bytes = format.bits / 8;
  for (size_t at = 0; at + bytes <= values.size(); at += bytes) {
    uint32_t stored = 0;
    uint32_t value = 0;
    std::memcpy(&stored, memory + at, bytes);
    std::memcpy(&value, &values[at], bytes);
    stored = combine(operation, format, stored, value);
    std::memcpy(memory + at, &stored, bytes);
  }
}

}  // namespace opentpc::sim

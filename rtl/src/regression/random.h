#pragma once

#include <array>
#include <cstdint>
#include <iterator>
#include <random>

namespace opentpc::rtl {

// The standard's distributions differ between libraries, and a seed must mean the same everywhere.
class Random {
 public:
  Random(uint64_t seed, uint64_t index) : engine_(seed * 0x9E37'79B9'7F4A'7C15U + index) {}

  uint32_t below(size_t limit) { return static_cast<uint32_t>(engine_() % limit); }
  int32_t between(int32_t lowest, int32_t highest) {
    return lowest + static_cast<int32_t>(below(highest - lowest + 1));
  }
  bool percent(uint32_t chance) { return below(100) < chance; }

  template <typename Range>
  auto pick(const Range& choices) {
    return *std::next(std::begin(choices), below(std::size(choices)));
  }

  // Often a value at which integer or float arithmetic, or a shift, changes its behaviour.
  uint32_t word() {
    constexpr auto kEdges = std::to_array<uint32_t>({0, 1, ~0U, 31, 32, 0x80, 0xFFFF, 0x4688, 0x7FFF'FFFF, 0x8000'0000,
                                                     0x0080'0000, 0x3F00'0000, 0x3F80'0000, 0x4B00'0000, 0x4F00'0000,
                                                     0x4F80'0000, 0x7F80'0000, 0xFF80'0000});
    const auto bits = static_cast<uint32_t>(engine_());
    switch (below(6)) {
      case 0:
        return pick(kEdges);
      case 1:
        return (pick(kEdges) + bits % 3 - 1) ^ (percent(30) ? 0x8000'0000 : 0);
      case 2:
        return between(-40, 40);
      case 3:
        return (bits & 0x83FF'FFFFU) + 0x3E00'0000U;  // a float near 1
      default:
        return bits;
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace opentpc::rtl

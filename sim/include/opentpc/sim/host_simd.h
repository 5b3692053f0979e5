#pragma once

#include <cstdint>

namespace opentpc::sim {

enum class Simd : uint8_t { Baseline, Avx2, Avx512 };

// What a kernel that is loaded now runs on: the widest that the host has, up to the limit. Results do not depend on it.
Simd hostSimd();
void limitHostSimd(Simd widest);

}  // namespace opentpc::sim

#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace opentpc::sim {

// c0, c1 and c2 of c0 + t * (c1 + t * c2), or three words of SHUFFLE controls.
using LookupEntry = std::array<uint32_t, 3>;

// The built-in table of that function id; empty if what it holds is not public. The coefficients are fitted here, so
// they are not the chip's.
std::span<const LookupEntry> findLookupTable(uint32_t id);

}  // namespace opentpc::sim

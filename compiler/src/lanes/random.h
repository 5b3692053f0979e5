#pragma once

#include "lanes/number.h"

// The generator SplitMix64. Any number of its sequence follows from the state alone, so all lanes can draw at once.
namespace opentpc::compiler::random {

// The state, which is a u64, after that many draws.
Lanes advance(const Lanes& state, const Lanes& draws);

// The draw that left this state, from `low` up to but without `high`. An empty range gives `low`.
Lanes uniform(const Lanes& state, const Lanes& low, const Lanes& high, NumberType type);

}  // namespace opentpc::compiler::random

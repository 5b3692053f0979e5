#pragma once

#include <random>

#include "opentpc/driver/array.h"

namespace opentpc::driver {

// Floats are uniform in [-1, 1), signed integers in [-100, 100] and unsigned ones in [0, 100], alike on every host.
void fillAtRandom(Array& array, std::mt19937_64& generator);

}  // namespace opentpc::driver

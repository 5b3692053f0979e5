#pragma once

#include "bench.h"

namespace opentpc::rtl {

// Loads the core's library on first use. Throws isa::InputError.
Bench& loadBench();

}  // namespace opentpc::rtl

#pragma once

#include <fmt/format.h>

#include "opentpc/sim/observer.h"

namespace opentpc::sim {

// "S1 = 0x0000002a", "I2 = [7, ., ., -1, .]" or "V3 = 3f800000 x63 ........": a dot is a part that keeps its income.
void appendWrite(fmt::memory_buffer& text, const RegisterWrite& write);

}  // namespace opentpc::sim

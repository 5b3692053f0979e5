#pragma once

#include <vector>

#include "opentpc/isa/kernel.h"

namespace opentpc::isa {

// Where each bundle stands in disassemble()'s text.
std::vector<Position> listingPositions(const Kernel& kernel);

}  // namespace opentpc::isa

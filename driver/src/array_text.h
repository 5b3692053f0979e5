#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "opentpc/driver/array.h"

namespace opentpc::driver {

// "[[1, 2], [3, 4]]": the row-major array that the bytes start with.
std::string formatArray(isa::ElementType type, const Shape& shape, std::span<const std::byte> bytes);

}  // namespace opentpc::driver

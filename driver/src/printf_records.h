#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace opentpc::driver {

// The text of the records that a kernel's printf calls left in their tensor.
std::string formatPrintfRecords(std::span<const std::byte> tensor);

}  // namespace opentpc::driver

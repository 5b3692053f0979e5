#pragma once

#include <optional>

#include "npy_header.h"
#include "opentpc/driver/array.h"

namespace opentpc::driver {

// Reads one .npy stream, as ArrayFile::read describes.
Array readNpy(const ByteReader& read, std::optional<isa::ElementType> type, const isa::Location& where);

}  // namespace opentpc::driver

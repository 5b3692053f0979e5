#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "opentpc/isa/instruction.h"

namespace opentpc::isa {

constexpr size_t kBundleBytes = 32;
using EncodedBundle = std::array<std::byte, kBundleBytes>;

// Why these instructions cannot share a bundle, if so: it has one long immediate, and one predicate for LOAD and STORE.
std::optional<std::string> findClash(const Bundle& bundle);

// The bundle must have no clash.
EncodedBundle encode(const Bundle& bundle);

struct DecodedBundle {
  Bundle bundle;
  size_t bytes;  // half of kBundleBytes if it was compressed
};

// Decodes the bundle at the start of `code`. Throws InputError, placed at `where`, if the table has no such bundle.
DecodedBundle decode(std::span<const std::byte> code, const Location& where);

}  // namespace opentpc::isa

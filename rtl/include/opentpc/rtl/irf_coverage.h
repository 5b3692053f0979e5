#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "opentpc/isa/form.h"

// Functional coverage of the IRF: operation x slot x dimmask x predicate x polarity x distance.
namespace opentpc::rtl {

// How soon the register that an operation names as its result is next read.
enum class Distance : uint8_t { Early, OnTime, Later };
std::string_view nameOf(Distance distance);

struct CoverageBin {
  const isa::Form* form;
  std::optional<uint8_t> dimMask;  // if the operation has one
  bool predicate;
  bool polarity;
  Distance distance;
};

// Those of one operation in one slot stand together.
std::span<const CoverageBin> coverageBins();

}  // namespace opentpc::rtl

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "opentpc/sim/observer.h"

namespace opentpc::rtl {

struct Difference {
  std::optional<size_t> bundle;  // the model's
  std::optional<isa::Slot> slot;
  std::vector<std::string> details;
};

// The first way in which one cycle of the RTL is not that of the model.
std::optional<Difference> compare(const isa::Kernel& kernel, const sim::Cycle& model, const sim::Cycle& rtl);

}  // namespace opentpc::rtl

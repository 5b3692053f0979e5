#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "opentpc/isa/program.h"
#include "opentpc/sim/statistics.h"

// A model's cycles, by the ops of its source. Each list has the costliest first, and points into the program.
namespace opentpc::driver {

// The launches that compute one op, with the ops that are fused into it.
struct OpCost {
  std::span<const isa::SourceOp> ops;  // the last is the one that the others are fused into
  uint64_t cycles = 0;
  std::vector<size_t> launches;
};

struct KindCost {
  std::string_view name;
  uint64_t cycles = 0;
};

std::vector<OpCost> costsByOp(const isa::Program& program, const sim::Statistics& statistics);
std::vector<KindCost> costsByKind(std::span<const OpCost> costs);

}  // namespace opentpc::driver

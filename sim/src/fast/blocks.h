#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fast/shortcuts.h"
#include "ops/lowering.h"

namespace opentpc::sim {

// A kernel as one flat list of ops that can run one after another, each writing at once.
struct Blocks {
  // A block may be entered at any of its bundles.
  struct Entry {
    uint32_t firstOp;
    uint32_t firstTransfer;
    uint32_t end;  // the bundle after the block; the entry's own if it is a suspect, which is in no block
  };

  // A bundle with tensor accesses.
  struct Transfer {
    uint32_t bundle;
    Traffic traffic;
  };

  Blocks(const isa::Kernel& kernel, std::span<const LoweredBundle> bundles);

  std::vector<BlockOp> ops;
  std::vector<Transfer> transfers;
  std::vector<Entry> entries;  // for each bundle, and for the end of the code
};

}  // namespace opentpc::sim

#include "index_space.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "opentpc/sim/simulate.h"

namespace opentpc::sim {
namespace {

uint32_t divideRoundingUp(uint32_t a, uint32_t b) { return a / b + (a % b != 0 ? 1 : 0); }

struct Cut {
  double members = 1;  // of the largest box; five extents may overflow any integer
  unsigned boxes = 1;
  isa::Extents parts{};

  // Idle cores leave the others more bandwidth.
  bool isBetterThan(const Cut& other) const { return std::tie(members, boxes) < std::tie(other.members, other.boxes); }
};

// Of the dimensions from `dim` up. Among equals it splits the lower ones least, which keeps a box's data together.
Cut bestCut(const isa::Extents& extents, unsigned dim, unsigned cores) {
  if (dim == isa::kDims) return {};
  std::optional<Cut> best;
  for (unsigned parts = 1; parts <= std::min(cores, extents[dim]); ++parts) {
    Cut cut = bestCut(extents, dim + 1, cores / parts);
    const uint32_t size = divideRoundingUp(extents[dim], parts);
    cut.parts[dim] = parts;
    cut.members *= size;
    cut.boxes *= divideRoundingUp(extents[dim], size);
    if (!best || cut.isBetterThan(*best)) best = cut;
  }
  return *best;
}

}  // namespace

std::vector<Box> cutIndexSpace(const isa::Extents& indexSpace, unsigned cores) {
  if (std::ranges::count(indexSpace, 0U) > 0) return {};
  return cutIntoParts(indexSpace, bestCut(indexSpace, 0, cores).parts);
}

std::vector<Box> cutIntoParts(const isa::Extents& indexSpace, const isa::Extents& parts) {
  std::vector<Box> boxes(1);
  for (unsigned dim = 0; dim < isa::kDims; ++dim) {
    const uint32_t size = divideRoundingUp(indexSpace[dim], parts[dim]);
    const std::vector<Box> lower = std::exchange(boxes, {});
    for (uint64_t offset = 0; offset < indexSpace[dim]; offset += size) {
      for (Box box : lower) {
        box.offset[dim] = offset;
        box.size[dim] = std::min(size, indexSpace[dim] - box.offset[dim]);
        boxes.push_back(box);
      }
    }
  }
  return boxes;
}

}  // namespace opentpc::sim

#include <algorithm>
#include <tuple>

#include "opentpc/sim/simulate.h"

namespace opentpc::sim {
namespace {

uint32_t divideRoundingUp(uint32_t a, uint32_t b) { return a / b + (a % b != 0 ? 1 : 0); }

struct Cut {
  double members = 1;  // of the largest box; five extents may overflow any integer
  unsigned boxes = 1;
  isa::Extents size{};

  // Idle cores leave the others more bandwidth.
  bool isBetterThan(const Cut& other) const { return std::tie(members, boxes) < std::tie(other.members, other.boxes); }
};

// Of the dimensions from `dim` up. Among equals it splits the lower ones least, which keeps a box's data together.
Cut bestCut(const isa::Extents& extents, unsigned dim, unsigned cores) {
  if (dim == isa::kDims) return {};
  std::optional<Cut> best;
  for (unsigned parts = 1; parts <= std::min(cores, extents[dim]); ++parts) {
    Cut cut = bestCut(extents, dim + 1, cores / parts);
    cut.size[dim] = divideRoundingUp(extents[dim], parts);
    cut.members *= cut.size[dim];
    cut.boxes *= divideRoundingUp(extents[dim], cut.size[dim]);
    if (!best || cut.isBetterThan(*best)) best = cut;
  }
  return *best;
}

}  // namespace

std::vector<Box> cutIndexSpace(const isa::Extents& indexSpace, unsigned cores) {
  if (std::ranges::count(indexSpace, 0U) > 0) return {};
  const Cut cut = bestCut(indexSpace, 0, cores);
  std::vector<Box> boxes(cut.boxes);
  for (unsigned index = 0; index < cut.boxes; ++index) {
    unsigned rest = index;
    for (unsigned dim = 0; dim < isa::kDims; ++dim) {
      const uint32_t parts = divideRoundingUp(indexSpace[dim], cut.size[dim]);
      boxes[index].offset[dim] = rest % parts * cut.size[dim];
      boxes[index].size[dim] = std::min(cut.size[dim], indexSpace[dim] - boxes[index].offset[dim]);
      rest /= parts;
    }
  }
  return boxes;
}

}  // namespace opentpc::sim

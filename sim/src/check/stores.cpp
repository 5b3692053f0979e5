#include "check/stores.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace opentpc::sim {
namespace {

std::optional<MemoryType> floatSumOf(const std::optional<ReadModifyWrite>& rmw) {
  constexpr uint32_t kSubtract = 1;  // after add
  if (!rmw || rmw->operation > kSubtract || rmw->type < MemoryType::Bf16 || rmw->type > MemoryType::F8E4M3)
    return std::nullopt;
  return rmw->type;
}

std::string nameOf(const Box& box) {
  return fmt::format("starts at [{}] and has the size [{}]", fmt::join(box.offset, ", "), fmt::join(box.size, ", "));
}

}  // namespace

void Stores::follow(const GlobalAccess& access, Reporter& reporter) {
  const MemoryAccess& moved = access.moved;
  const Store store{access.site.instruction, access.site.bundle,     access.tensor,
                    boxes_.size() - 1,       access.rmw.has_value(), floatSumOf(access.rmw)};
  // A plain store must stay on record under its own box's sums, as another box's sum could come before it.
  ByteMap<Store> plain;
  for (auto [it, end] = last_.equal_range(access.bytes); it != end; ++it) {
    const auto& [bytes, earlier] = *it;
    if (store.combines && !earlier.combines) plain.insert(*it);
    if (earlier.box != store.box && !(earlier.combines && store.combines))
      reportOverlap(access, earlier, std::max(bytes.lower(), access.bytes.lower()), reporter);
  }
  last_.set({access.bytes, store});
  for (const auto& segment : plain) last_.set(segment);

  if (store.sumOf != MemoryType::F32) return;
  for (const uint32_t word : std::span(moved.data).first(moved.bytes / sizeof(float))) {
    const float magnitude = std::abs(std::bit_cast<float>(word));
    if (std::isfinite(magnitude)) largestSum_ = std::max(largestSum_, magnitude);
  }
}

void Stores::reportOverlap(const GlobalAccess& access, const Store& rival, uint64_t key, Reporter& reporter) const {
  if (!reporter.isNew(Check::Overlap, access.site)) return;
  reporter.add(
      Check::Overlap, access.site,
      fmt::format("two boxes write {} without read-modify-write: the chip keeps whichever comes last",
                  reporter.nameElement(access.site.task, access.tensor, key)),
      {fmt::format("this box {}", nameOf(boxes_.back())),
       fmt::format("the other {}, and stores in line {}", nameOf(boxes_[rival.box]), rival.instruction->position.line),
       "give each box its own elements, from I0 and I1, or combine them with a read-modify-write store"});
}

}  // namespace opentpc::sim

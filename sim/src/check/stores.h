#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "check/access.h"
#include "check/reporter.h"

namespace opentpc::sim {

// The last store to each byte in one run of a launch. It finds two boxes that write one element.
class Stores {
 public:
  struct Store {
    const isa::Instruction* instruction;
    size_t bundle;
    unsigned tensor;
    size_t box;
    bool combines;                    // it is a read-modify-write
    std::optional<MemoryType> sumOf;  // it adds floats of this type to memory, or subtracts them

    bool operator==(const Store&) const = default;
  };

  void beginBox(const Box& box) { boxes_.push_back(box); }
  void follow(const GlobalAccess& access, Reporter& reporter);

  const ByteMap<Store>& last() const { return last_; }
  size_t boxes() const { return boxes_.size(); }

  // The largest finite magnitude that a sum of f32 left in memory.
  float largestSum() const { return largestSum_; }

 private:
  void reportOverlap(const GlobalAccess& access, const Store& rival, uint64_t key, Reporter& reporter) const;

  ByteMap<Store> last_;
  std::vector<Box> boxes_;
  float largestSum_ = 0;
};

}  // namespace opentpc::sim

#include <algorithm>

#include "opentpc/rtl/regression.h"
#include "regression/draft.h"
#include "regression/trial.h"

namespace opentpc::rtl {
namespace {

class Shrinker {
 public:
  explicit Shrinker(RandomProgram program) : best_(std::move(program)), draft_(best_.program.kernels[0]) {}

  RandomProgram run() && {
    RandomProgram oneCore = best_;
    oneCore.target.cores = 1;
    keepIfItFails(std::move(oneCore));
    while (dropBundles() || dropInstructions()) {
    }
    return std::move(best_);
  }

 private:
  bool keepIfItFails(RandomProgram candidate) {
    const Flaws flaws = findFlaws(candidate);
    if (flaws.runsTooLong || !flaws.instructions.empty() || !findFailure(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  bool attempt(Draft draft) {
    RandomProgram candidate = best_;
    try {
      candidate.program.kernels[0] = draft.build();
    } catch (const isa::InputError&) {
      return false;
    }
    if (!keepIfItFails(std::move(candidate))) return false;
    draft_ = std::move(draft);
    return true;
  }

  // Long runs first, and from the end, since nothing after the failure matters. The HALT stays.
  bool dropBundles() {
    const size_t sizeBefore = draft_.size();
    for (size_t count = draft_.size() / 2; count > 0; count /= 2) {
      for (size_t end = draft_.size() - 1; end >= count; end -= count) {
        Draft shorter = draft_;
        shorter.erase(end - count, count);
        attempt(std::move(shorter));
      }
    }
    return draft_.size() < sizeBefore;
  }

  bool dropInstructions() {
    bool hasDropped = false;
    for (size_t bundle = draft_.size() - 1; bundle-- > 0;) {
      for (const isa::Slot slot : isa::kSlots) {
        if (!draft_[bundle][slot]) continue;
        Draft emptier = draft_;
        emptier[bundle][slot].reset();
        hasDropped |= attempt(std::move(emptier));
      }
    }
    return hasDropped;
  }

  RandomProgram best_;
  Draft draft_;
};

}  // namespace

RandomProgram shrink(RandomProgram program) { return Shrinker(std::move(program)).run(); }

}  // namespace opentpc::rtl

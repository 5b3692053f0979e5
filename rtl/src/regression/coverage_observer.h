#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "opentpc/isa/latency.h"
#include "opentpc/sim/observer.h"

namespace opentpc::rtl {

// Whether it works on index registers other than as an address.
bool isIrfOperation(const isa::Form& form);

// Counts the hits of each of coverageBins().
class CoverageObserver final : public sim::Observer {
 public:
  explicit CoverageObserver(std::span<uint64_t> hits) : hits_(hits) {}

  bool begin(const isa::Kernel& kernel, const sim::Task& task) override;
  void cycle(const sim::Cycle& cycle) override;

 private:
  // An operation whose result has not been read yet.
  struct Unread {
    size_t firstBin;
    uint64_t sequence;
    isa::Access write;
    unsigned lanes;  // that no later write has replaced
  };

  void countReads(const isa::Access& read, unsigned lanes, uint64_t sequence);
  void overwrite(isa::Register reg, unsigned lanes);

  std::span<uint64_t> hits_;
  const isa::Kernel* kernel_ = nullptr;
  std::vector<std::array<isa::Accesses, isa::kSlots.size()>> accesses_;
  std::map<isa::Register, std::vector<Unread>> unread_;
};

}  // namespace opentpc::rtl

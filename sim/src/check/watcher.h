#pragma once

#include <optional>

#include "check/races.h"
#include "check/stores.h"
#include "core/registers.h"
#include "opentpc/sim/observer.h"

namespace opentpc::sim {

// Shows the checks each access to global memory, but for those of printf.
class Watcher final : public Observer {
 public:
  explicit Watcher(Reporter& reporter) : reporter_(reporter) {}

  // The tasks from now on are the boxes of one run of a launch.
  void recordIn(Stores& stores) { stores_ = &stores; }

  bool begin(const isa::Kernel& kernel, const Task& task) override;
  void cycle(const Cycle& cycle) override;

 private:
  void follow(const MemoryAccess& moved, size_t bundle);
  std::optional<ReadModifyWrite> findRmw(const isa::Instruction& store, unsigned tensor) const;

  Reporter& reporter_;
  Stores* stores_ = nullptr;
  Races races_;
  std::optional<Registers> settings_;  // only ST_RMW_REG and the descriptors are kept up to date
  const isa::Kernel* kernel_ = nullptr;
  const Task* task_ = nullptr;
};

}  // namespace opentpc::sim

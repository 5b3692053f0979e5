#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "check/watcher.h"

namespace opentpc::sim {

// Runs a launch again, as one box and as many in reverse order, and compares the results.
class OtherCuts {
 public:
  // Copies the launch's memory, so none of its boxes may have run.
  OtherCuts(const isa::Kernel& kernel, const isa::Extents& indexSpace, const Task& task);

  // Once all its boxes have run, with `task` as the last, and made the `given` stores.
  void compare(LoadedKernel& loaded, const Task& task, const Stores& given, Watcher& watcher, Reporter& reporter) const;

 private:
  using Memory = std::map<size_t, std::vector<std::byte>>;  // by buffer

  struct Trial {
    std::vector<Box> boxes;
    Memory memory;
    Stores stores;
  };

  static void run(Trial& trial, LoadedKernel& loaded, Task task);
  void compareResults(const Trial& trial, const Task& task, const Stores& given, Reporter& reporter) const;

  const isa::Kernel& kernel_;
  isa::Extents indexSpace_;
  Memory before_;
};

}  // namespace opentpc::sim

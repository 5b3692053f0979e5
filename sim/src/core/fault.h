#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "opentpc/isa/kernel.h"
#include "opentpc/sim/engine.h"

namespace opentpc::sim {

// Thrown where the source line is not known; the engine catches it and calls Site::raise.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The program did nothing wrong, but the simulator cannot follow it.
class Unsupported : public Fault {
 public:
  using Fault::Fault;
};

// Where in a run something happened.
struct Site {
  const isa::Kernel& kernel;
  const Task& task;
  size_t bundle;
  const isa::Instruction* instruction = nullptr;

  [[noreturn]] void raise(const Fault& fault) const;
  [[noreturn]] void stop(std::string_view message, std::vector<std::string> notes = {}) const;
  [[noreturn]] void stopAtCycleLimit() const;
  std::string warning(std::string_view message, std::vector<std::string> notes = {}) const;
};

}  // namespace opentpc::sim

#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "opentpc/isa/error.h"

namespace opentpc::sim {

// A place where a secret steers the run.
struct Leak {
  isa::Location where;
  std::string message;
  std::vector<std::string> notes;
  std::optional<size_t> launch;  // the first in which it happened; nothing if the host is steered
};

// What an audit finds, each leak once. Cores on any thread may add to it.
class Leaks {
 public:
  // The kernel checker follows what was never written as an audit follows secrets.
  enum class Of : uint8_t { Secrets, Unwritten };

  explicit Leaks(Of subject = Of::Secrets) : subject_(subject) {}

  Of subject() const { return subject_; }
  void add(Leak leak);

  // By file and line.
  std::vector<Leak> sorted() const;

 private:
  Of subject_;
  mutable std::mutex mutex_;
  std::vector<Leak> leaks_;  // sorted
};

}  // namespace opentpc::sim

#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/fault.h"
#include "opentpc/sim/checker.h"

namespace opentpc::sim {

enum class Check : uint8_t { Race, Overlap, Cut, RoundingOrder };

// Words the findings, at most one of each kind about an instruction.
class Reporter {
 public:
  explicit Reporter(const isa::Program& program) : program_(program) {}

  // Call before add(), so that a finding that repeats is not worded again.
  bool isNew(Check check, const Site& site);
  void add(Check check, const Site& site, std::string_view message, std::vector<std::string> notes);
  void addError(std::string message);

  // "element [2, 5] of tensor 1", for the byte with that key.
  std::string nameElement(const Task& task, unsigned tensor, uint64_t key) const;

  uint64_t errorsSeen() const { return errorsSeen_; }
  Findings& findings() { return findings_; }

  std::string context;  // a last note for each error, if not empty

 private:
  const isa::Program& program_;
  Findings findings_;
  std::set<std::pair<Check, const isa::Instruction*>> reported_;
  uint64_t errorsSeen_ = 0;  // repeats too
};

// "line 12 is: st_tnsr 0x1, I2, V0"
std::string quote(const isa::Instruction& instruction);

}  // namespace opentpc::sim

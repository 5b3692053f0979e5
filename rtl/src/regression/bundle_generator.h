#pragma once

#include <deque>
#include <optional>

#include "opentpc/isa/latency.h"
#include "opentpc/isa/statement.h"
#include "opentpc/rtl/regression.h"
#include "regression/random.h"

namespace opentpc::rtl {

// Draws bundles from the instruction table, control instructions aside. Each program gets a mix of its own.
class BundleGenerator {
 public:
  BundleGenerator(Random& random, Repertoire repertoire);

  // `position` counts bundles, and never goes back.
  isa::Bundle draw(size_t position);

  isa::Predicate drawScalarPredicate();

 private:
  struct RecentWrite {
    size_t position;
    isa::Access access;
    bool isProbed;  // unless it is a probe's own
  };

  void fill(isa::Bundle& bundle, isa::Slot slot, size_t position);
  std::optional<isa::Instruction> drawProbe(size_t position);
  const isa::Form& drawForm(isa::Slot slot);
  std::optional<isa::Instruction> drawInstruction(const isa::Form& form, const isa::Predicate* shared);
  void drawSwitches(const isa::Form& form, isa::Statement& statement);
  isa::Operand drawOperand(const isa::Form& form, const isa::OperandSpec& spec, const isa::Statement& statement);
  std::optional<isa::Operand> drawLegalAddress(const isa::Form& form, const isa::OperandSpec& spec,
                                               const isa::Statement& statement);
  isa::Operand drawRegister(isa::Kinds kind, const isa::OperandSpec& spec);
  unsigned drawTensor(const isa::Form& form, const isa::Statement& statement);
  unsigned drawNumber(unsigned count);
  void aimReads(isa::Instruction& instruction, size_t position);

  Random& random_;
  bool isForRtl_;
  uint32_t fill_;      // percent of slots
  uint32_t irfShare_;  // percent of instructions
  uint32_t pool_;      // how many registers of each file are used
  uint32_t firstOfPool_;
  std::deque<RecentWrite> recent_;
};

}  // namespace opentpc::rtl

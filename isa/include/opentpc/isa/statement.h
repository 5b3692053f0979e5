#pragma once

#include <optional>
#include <string>
#include <vector>

#include "opentpc/isa/instruction.h"

namespace opentpc::isa {

// An instruction as it is written, before the table has given it a form and a slot.
struct Statement {
  std::string mnemonic;  // in lower case
  std::optional<Type> type;
  std::vector<std::string> switches;   // in lower case: "st", "target_type=int32"
  std::vector<Operand> operands;       // in written order; a predicate that is not negated may be the last
  std::optional<Predicate> predicate;  // given apart
  bool blankAfterFirstOperand = false;
  Location where;
};

// The statement as an instruction of that slot. Throws InputError, saying why, if it is none.
Instruction match(const Statement& statement, Slot slot);

// The statement as an instruction of each slot that has it. Throws InputError if none does.
std::vector<Instruction> matchAnySlot(const Statement& statement);

}  // namespace opentpc::isa

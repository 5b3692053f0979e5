#pragma once

#include <string>
#include <string_view>

#include "opentpc/isa/statement.h"

namespace opentpc::isa {

struct ParsedStatement {
  Statement statement;
  std::string label;  // what its operand of kind::kLabel names, if it has one
};

// Reads one instruction, which starts at `where`. Throws InputError.
ParsedStatement parseStatement(std::string_view text, const Location& where);

}  // namespace opentpc::isa

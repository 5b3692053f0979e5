#include "opentpc/isa/error.h"

#include <fmt/format.h>

namespace opentpc::isa {

std::string formatMessage(const Location& where, std::string_view severity, std::string_view message,
                          const std::vector<std::string>& notes) {
  std::string text = where.file.empty() ? "opentpc" : where.file;
  if (where.position.line > 0) text += fmt::format(":{}:{}", where.position.line, std::max(where.position.column, 1));
  text += fmt::format(": {}: {}", severity, message);
  for (const std::string& note : notes) text += fmt::format("\n  note: {}", note);
  return text;
}

}  // namespace opentpc::isa

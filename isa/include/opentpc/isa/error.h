#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace opentpc::isa {

// Lines and columns count from 1; 0 means unknown.
struct Position {
  int line = 0;
  int column = 0;
};

struct Location {
  std::string file;  // empty if the message is about no file
  Position position;
};

// "file:line:col: severity: message", then an indented line for each note.
std::string formatMessage(const Location& where, std::string_view severity, std::string_view message,
                          const std::vector<std::string>& notes = {});

// what() is the whole message, ready to print.
class Error : public std::runtime_error {
 public:
  Error(const Location& where, std::string_view message, const std::vector<std::string>& notes = {})
      : std::runtime_error(formatMessage(where, "error", message, notes)), position_(where.position) {}

  Position position() const { return position_; }

 private:
  Position position_;
};

// The input is at fault: bad syntax, a missing file, an unsupported instruction.
class InputError : public Error {
 public:
  using Error::Error;
};

// The simulated program is at fault: a hazard, a bad address, the cycle limit.
class ProgramFault : public Error {
 public:
  using Error::Error;
};

}  // namespace opentpc::isa

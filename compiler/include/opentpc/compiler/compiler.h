#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "opentpc/isa/program.h"
#include "opentpc/isa/target.h"

// Compiles PPHlo, in either text form. Both functions throw isa::InputError, placed in `path`.
namespace opentpc::compiler {

struct Compiled {
  isa::Program program;               // its inputs and outputs are those of @main, in order
  std::vector<std::string> assembly;  // the source of each of program.kernels, whose path is a plain file name
};

Compiled compile(std::string_view source, const std::string& path, const isa::Target& target);

enum class Stage : uint8_t { Pphlo, Tpc, Assembly };

// The program's text after that stage.
std::string emit(std::string_view source, const std::string& path, const isa::Target& target, Stage stage);

}  // namespace opentpc::compiler

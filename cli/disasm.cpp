#include <iostream>

#include "command.h"
#include "opentpc/driver/tools.h"

namespace opentpc::cli {
namespace {

ExitStatus execute(const Arguments& arguments) {
  const auto container = arguments.has("--raw") ? driver::Container::Raw : driver::Container::Elf;
  std::cout << driver::disassembleFile(arguments.text("object"), container);
  return ExitStatus::Success;
}

}  // namespace

Command disasmCommand() {
  return {"disasm",
          "Print a kernel's object as assembly that asm accepts",
          "  opentpc disasm kernel.o > kernel.s",
          {{"object", Arity::Required, "FILE", "An ELF object, from asm or from the vendor's compiler"},
           {"--raw", Arity::Flag, "", "The file is just bundles, with no ELF"}},
          execute};
}

}  // namespace opentpc::cli

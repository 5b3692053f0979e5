#include "command.h"
#include "opentpc/driver/tools.h"

namespace opentpc::cli {
namespace {

ExitStatus execute(const Arguments& arguments) {
  const auto container = arguments.has("--raw") ? driver::Container::Raw : driver::Container::Elf;
  driver::assembleFile(arguments.text("source"), arguments.text("-o"), container);
  return ExitStatus::Success;
}

}  // namespace

Command asmCommand() {
  return {"asm",
          "Assemble a kernel into an ELF object",
          "  opentpc asm kernel.s -o kernel.o",
          {{"source", Arity::Required, "FILE", "Assembly in the vendor's syntax"},
           {"-o", Arity::Required, "FILE", "The object to write"},
           {"--raw", Arity::Flag, "", "Write just the bundles, 32 bytes each, with no ELF and no padding"}},
          execute};
}

}  // namespace opentpc::cli

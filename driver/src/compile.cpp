#include "opentpc/driver/compile.h"

#include <fmt/format.h>

#include "fail.h"
#include "input_file.h"
#include "opentpc/driver/array.h"
#include "output_files.h"
#include "program_file.h"

namespace opentpc::driver {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kBanner =
    "# Written by opentpc compile, which replaces any file that starts with this line.\n";

// A model often sits beside a job.yaml of the user's own.
void writeYaml(OutputFiles& files, const fs::path& path, const std::string& text) {
  if (fs::is_regular_file(path) && !readFile(path).starts_with(kBanner))
    fail({path}, "compile did not write this file, and will not replace it; choose another folder");
  files.add(path).write(std::string(kBanner) + text);
}

std::string formatJob(const isa::Program& program) {
  std::string text =
      "program: program.yaml\n\n# List the inputs here, or run with --input or --random-inputs.\ninputs:\n";
  for (size_t i = 0; i < program.inputs.size(); ++i) {
    const isa::Buffer& buffer = program.buffers[program.inputs[i]];
    text += fmt::format("  # - {{file: in{}.npy}}  # {}\n", i, describe(buffer.type, buffer.shape));
  }
  text += "\noutputs:\n";
  for (size_t i = 0; i < program.outputs.size(); ++i)
    text += fmt::format("  - {{name: out{}, {}}}\n", i, formatDeclaration(program.buffers[program.outputs[i]]));
  return text;
}

}  // namespace

compiler::Compiled compileFile(const fs::path& model, const isa::Target& target, const isa::Location& namedAt) {
  return compiler::compile(readFile(model, namedAt), model, target);
}

std::string emitStage(const fs::path& model, const isa::Target& target, compiler::Stage stage) {
  return compiler::emit(readFile(model), model, target, stage);
}

void writeCompiledJob(const compiler::Compiled& compiled, const fs::path& model, const fs::path& folder) {
  const isa::Program& program = compiled.program;
  OutputFiles files({&model, 1});
  writeYaml(files, folder / "job.yaml", formatJob(program));
  writeYaml(files, folder / "program.yaml", formatProgram(program));
  writeConstants(program, folder, files);
  for (size_t i = 0; i < program.kernels.size(); ++i)
    files.add(folder / program.kernels[i].path).write(compiled.assembly[i]);
  files.commit();
}

}  // namespace opentpc::driver

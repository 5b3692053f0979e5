#include "opentpc/driver/compile.h"

#include <fmt/format.h>

#include "fail.h"
#include "input_file.h"
#include "opentpc/driver/array.h"
#include "opentpc/driver/job_spec.h"
#include "output_files.h"
#include "program_file.h"
#include "text.h"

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

std::string formatJob(const compiler::Compiled& compiled, const fs::path& model) {
  const isa::Program& program = compiled.program;
  std::string text =
      "program: program.yaml\n\n# List the inputs here, or run with --input or --random-inputs.\ninputs:\n";
  for (size_t i = 0; i < program.inputs.size(); ++i) {
    const isa::Buffer& buffer = program.buffers[program.inputs[i]];
    text += fmt::format("  # - {{file: in{}.npy}}  # {}\n", i, describe(buffer.type, buffer.shape));
  }
  text += "\noutputs:\n";
  const std::vector<OutputSpec> outputs = completeOutputs({}, compiled.outputNames, {model});
  for (size_t i = 0; i < outputs.size(); ++i) {
    text += fmt::format("  - {{name: {:?}, {}}}\n", outputs[i].name.text,
                        formatDeclaration(program.buffers[program.outputs[i]]));
  }
  return text;
}

compiler::Push parsePush(const Word& word) {
  const std::string_view text = trim(word.text, "% ");
  const size_t equals = text.find('=');
  const std::string_view value = text.substr(0, equals);
  const std::string_view name = equals == std::string_view::npos ? value : text.substr(equals + 1);
  if (value.empty() || name.empty()) word.reject("%VALUE=NAME, such as %7=hidden");
  return {fmt::format("%{}", value), std::string(name)};
}

compiler::Options optionsOf(const ModelChanges& changes) {
  compiler::Options options;
  for (const Word& push : changes.pushes) options.pushes.push_back(parsePush(push));
  for (const Word& file : changes.patternFiles) options.patterns.push_back({file.text, readFile(file.text)});
  return options;
}

}  // namespace

compiler::Compiled compileFile(const fs::path& model, const isa::Target& target, const ModelChanges& changes,
                               const isa::Location& namedAt) {
  return compiler::compile(readFile(model, namedAt), model, target, optionsOf(changes));
}

std::string emitStage(const fs::path& model, const isa::Target& target, compiler::Stage stage,
                      const ModelChanges& changes) {
  return compiler::emit(readFile(model), model, target, stage, optionsOf(changes));
}

void writeCompiledJob(const compiler::Compiled& compiled, const fs::path& model, const fs::path& folder) {
  const isa::Program& program = compiled.program;
  OutputFiles files({&model, 1});
  writeYaml(files, folder / "job.yaml", formatJob(compiled, model));
  writeYaml(files, folder / "program.yaml", formatProgram(program));
  writeConstants(program, folder, files);
  for (size_t i = 0; i < program.kernels.size(); ++i)
    files.add(folder / program.kernels[i].path).write(compiled.assembly[i]);
  files.commit();
}

}  // namespace opentpc::driver

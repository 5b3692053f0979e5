#pragma once

#include <filesystem>
#include <string>

#include "opentpc/compiler/compiler.h"
#include "opentpc/isa/target.h"

// The compiler, from file to files. All functions throw isa::InputError.
namespace opentpc::driver {

compiler::Compiled compileFile(const std::filesystem::path& model, const isa::Target& target,
                               const isa::Location& namedAt = {});

std::string emitStage(const std::filesystem::path& model, const isa::Target& target, compiler::Stage stage);

// Writes job.yaml, program.yaml, the kernels and the constants. Refuses to replace a YAML file that it did not write.
void writeCompiledJob(const compiler::Compiled& compiled, const std::filesystem::path& model,
                      const std::filesystem::path& folder);

}  // namespace opentpc::driver

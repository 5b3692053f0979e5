#pragma once

#include <optional>
#include <vector>

#include "command.h"
#include "opentpc/driver/run.h"

// What `cosim` shares with `run`.
namespace opentpc::cli {

// All but --engine.
std::vector<Option> runOptions();

// `engine` takes the place of --engine.
ExitStatus runJob(const Arguments& arguments, std::optional<driver::Engine> engine);

}  // namespace opentpc::cli

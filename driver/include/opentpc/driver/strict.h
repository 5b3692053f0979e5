#pragma once

#include <string>
#include <vector>

#include "opentpc/driver/job.h"
#include "opentpc/driver/run.h"

namespace opentpc::driver {

// Whole messages. Notes are about what may well be meant.
struct Findings {
  std::vector<std::string> errors;
  std::vector<std::string> notes;
};

// The checks of docs/checker.md, on a job that has not run yet, which they leave as it is. Throws isa::InputError.
Findings checkStrictly(Job& job, const RunOptions& options);

}  // namespace opentpc::driver

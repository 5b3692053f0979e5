#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "opentpc/rtl/regression.h"

namespace opentpc::driver {

struct RegressOptions {
  rtl::RegressionOptions regression;
  std::optional<std::filesystem::path> folder;  // for junit.xml, coverage.csv and the failures
  bool savesFailures = true;
};

struct RegressResult {
  struct Failure {
    uint64_t program;
    std::string message;                         // of the shrunk program, if it was saved
    std::optional<std::filesystem::path> saved;  // a folder with job.yaml and config.yaml
  };

  std::vector<Failure> failures;
  std::string summary;
};

// Runs random programs on all engines. Throws isa::InputError.
RegressResult regress(const RegressOptions& options);

}  // namespace opentpc::driver

#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/scratch.h"

namespace opentpc::test {

struct Outcome {
  int status;  // negative if a signal ended it
  std::string out;
  std::string err;
};

// Tests of the real binary.
class CommandLine : public InScratchFolder {
 protected:
  // `arguments` and `environment` go through the shell.
  static Outcome opentpc(const std::string& arguments, const std::string& environment = "");

  // Returns the standard output.
  static std::string expectSuccess(const std::string& arguments);
  static void expectFailure(const std::string& arguments, int status, const std::string& message);

  // Copies a folder of tests/data here, under its last name.
  static void copyData(const std::string& folder);

  // The numbers of a --stats file by their path, such as "stalls.jump", without `host_seconds`.
  using Stats = std::map<std::string, int64_t>;
  static Stats readStats(const std::filesystem::path& file);

  // All that a successful run must repeat exactly.
  struct Run {
    Stats stats;
    std::map<std::string, std::string> outputs;

    bool operator==(const Run&) const = default;
  };
  static Run run(const std::string& arguments);
};

// The folders in that one of tests/data, as paths from there.
std::vector<std::string> dataFolders(const std::string& parent);

}  // namespace opentpc::test

#pragma once

#include <cstddef>
#include <filesystem>
#include <ostream>

#include "opentpc/driver/run.h"
#include "opentpc/isa/target.h"

// PPHlo functions that check themselves, in the form of SecretFlow SPU's tests.
namespace opentpc::driver {

// Counts of functions.
struct TestTally {
  size_t passed = 0;
  size_t failed = 0;     // a wrong value, or a fault
  size_t refused = 0;    // pieces that do not compile, and files that cannot be read
  size_t unchecked = 0;  // they ran, but expect nothing
};

// Runs every function of the file, whose pieces between `// -----` lines are read apart, and writes each error and
// warning to `messages`. No failure stops it.
void runTestFile(const std::filesystem::path& file, const isa::Target& target, const RunOptions& options,
                 TestTally& tally, std::ostream& messages);

}  // namespace opentpc::driver

#pragma once

#include "command.h"
#include "opentpc/driver/compile.h"

// The options that change a PPHlo model as it is compiled.
namespace opentpc::cli {

inline Option pushOption() { return {"--push", Arity::Many, "%VALUE=NAME", "Make a value of @main one more output"}; }

inline Option patternsOption() {
  return {"--patterns", Arity::Many, "FILE", "Also rewrite the model by these PDL patterns"};
}

inline driver::ModelChanges chosenChanges(const Arguments& arguments) {
  return {arguments.all("--push"), arguments.all("--patterns")};
}

}  // namespace opentpc::cli

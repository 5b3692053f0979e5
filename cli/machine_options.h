#pragma once

#include "command.h"
#include "opentpc/isa/target.h"

// The options that choose the machine.
namespace opentpc::cli {

Option configOption();
Option setOption();
isa::Target chosenTarget(const Arguments& arguments);

}  // namespace opentpc::cli

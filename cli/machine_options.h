#pragma once

#include "command.h"
#include "opentpc/driver/run.h"
#include "opentpc/isa/target.h"

// The options that choose the machine, and how much of the host runs it.
namespace opentpc::cli {

Option configOption();
Option setOption();
isa::Target chosenTarget(const Arguments& arguments);

Option engineOption();
driver::Engine chosenEngine(const Arguments& arguments);

Option rtlOption();
void chooseRtl(const Arguments& arguments);

Option threadsOption();
unsigned chosenThreads(const Arguments& arguments);

}  // namespace opentpc::cli

#pragma once

#include "opentpc/sim/observer.h"
#include "probe.h"

// Adds what the RTL shows of a pipe to the Execution of the bundle that it issues.
namespace opentpc::rtl {

void readScalarPipe(const probe::ScalarPipe& pipe, const isa::Bundle& bundle, sim::Execution& execution);
void readVectorPipe(const probe::VectorPipe& pipe, sim::Execution& execution);

}  // namespace opentpc::rtl

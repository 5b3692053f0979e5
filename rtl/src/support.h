#pragma once

#include "opentpc/isa/kernel.h"
#include "opentpc/isa/target.h"

// What the RTL has. Both throw isa::InputError, naming what it lacks.
namespace opentpc::rtl {

void checkSupported(const isa::Kernel& kernel);
void checkSupported(const isa::Target& target);

}  // namespace opentpc::rtl

#pragma once

#include <span>
#include <string>

#include "opentpc/isa/program.h"
#include "opentpc/rtl/regression.h"
#include "regression/random.h"

namespace opentpc::rtl {

// The assembly of a kernel over these tensors: random bundles within random loops and jumps. It may have faults.
std::string generateKernel(Random& random, std::span<const isa::Tensor> tensors, Repertoire repertoire);

}  // namespace opentpc::rtl

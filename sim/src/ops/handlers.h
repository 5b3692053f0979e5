#pragma once

#include "opentpc/isa/instruction.h"
#include "ops/op.h"

// Each gives the handler of an instruction of its kind, built for the widest SIMD of this host, or null if there is
// none for these switches.
namespace opentpc::sim {

Handler findLanewiseHandler(const isa::Instruction& instruction);
Handler findMoveHandler(const isa::Instruction& instruction);
Handler findLocalMemoryHandler(const isa::Instruction& instruction);
Handler findElementAccessHandler(const isa::Instruction& instruction);
Handler findTensorAccessHandler(const isa::Instruction& instruction);
Handler findControlHandler(const isa::Instruction& instruction);

}  // namespace opentpc::sim

#pragma once

#include <cstdint>
#include <optional>

#include "core/machine.h"

// The configuration space. Both accessors throw Fault.
namespace opentpc::sim::mmio {

// Which word of the descriptors an address names, counted through all sixteen and on into the control registers.
std::optional<unsigned> descriptorWord(uint32_t address);

// `descriptors` is where the descriptor of tensor 0 is taken to lie.
uint32_t read(const Machine& machine, Place descriptors, uint32_t address);
void write(Machine& machine, uint32_t address, uint32_t value);

}  // namespace opentpc::sim::mmio

#pragma once

#include <boost/container/static_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "opentpc/isa/statement.h"
#include "opentpc/isa/target.h"

// A kernel as plain instructions, and the steps from there to assembly text.
namespace opentpc::compiler::backend {

using VirtualRegister = uint32_t;

struct MachineInstruction {
  // A place in the statement that still needs its register.
  struct Use {
    VirtualRegister reg;
    std::optional<size_t> operand;  // nothing for the predicate
  };

  isa::Statement statement;
  boost::container::static_vector<Use, isa::kMaxOperands> uses;
};

// Straight-line code. A LOOP or a jump has a block to itself, and every loop's body ends with a block of other code.
struct MachineBlock {
  std::vector<MachineInstruction> instructions;
  std::vector<size_t> successors;
  std::optional<size_t> labelled;  // the block that its LOOP or jump names
};

// A virtual register may be written more than once, but a vector that stays within one block is not.
struct MachineCode {
  std::vector<isa::RegisterFile> files;  // of each virtual register
  std::vector<MachineBlock> blocks;
};

// Gives every use a register, spilling vectors to local memory. Throws isa::InputError if the target has too little.
void allocateRegisters(MachineCode& code, const isa::Target& target, const isa::Location& where);

// Packs a block's instructions into bundles, each reader far enough behind its writer.
std::vector<isa::Bundle> schedule(std::span<const MachineInstruction> instructions);

// Whether the instructions can be encoded together, and keep the core's structural limits.
bool canShareBundle(const isa::Bundle& bundle);

// Schedules the blocks and keeps the distances between them. Gives nothing if a loop is too long for LOOP.
std::optional<std::string> layOut(const MachineCode& code);

}  // namespace opentpc::compiler::backend

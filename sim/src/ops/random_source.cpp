#include "ops/random_source.h"

#include <algorithm>

#include "core/control_registers.h"
#include "ops/rounding.h"

namespace opentpc::sim {
namespace {

// A Galois LFSR, stepped once for each bit so that a new word shares none with the last.
uint32_t nextWord(uint32_t state, uint32_t polynomial) {
  for (unsigned bit = 0; bit < 32; ++bit) state = (state >> 1U) ^ ((0 - (state & 1U)) & polynomial);
  return state;
}

// The op's immediate is 1 if the bundle names the LFSR.
template <bool kIsVector>
void advance(Machine& machine, const Op& op) {
  if (!std::exchange(machine.hasRoundedRandomly[kIsVector ? 1 : 0], false) && op.immediate == 0) return;
  const uint32_t polynomial =
      machine.registers[control::placeOf(kIsVector ? control::VectorPolynomial : control::ScalarPolynomial)];
  for (uint32_t& state : std::span(machine.registers).subspan(op.results[0], kIsVector ? isa::kVectorLanes : 1))
    state = nextWord(state, polynomial);
}

struct Use {
  bool names = false;
  bool rounds = false;
  bool writes = false;
};

Use useOf(isa::Register source, const isa::Bundle& bundle, bool isSteered) {
  Use use;
  for (const auto& instruction : bundle.slots) {
    if (!instruction) continue;
    use.rounds |= randomSourceOf(*instruction, isSteered) == source;
    for (size_t i = 0; i < instruction->operands.size(); ++i) {
      const isa::Operand& operand = instruction->operands[i];
      const isa::Role role = instruction->form->operands[i].role;
      if (!operand.isRegister() || isa::canonical(operand.reg) != source) continue;
      use.names |= operand.reg == source;
      use.writes |= role == isa::Role::Result || role == isa::Role::Accumulator;
    }
  }
  return use;
}

}  // namespace

std::optional<isa::Register> randomSourceOf(const isa::Instruction& instruction, bool isSteered) {
  const bool followsChangedMode = isSteered && roundingRegisterOf(instruction);
  if (!followsChangedMode && !isStochastic(static_cast<isa::Rounding>(instruction.option(isa::Option::Rounding))))
    return std::nullopt;
  return instruction.form->slot == isa::Slot::Vpu ? isa::kLfsr : isa::kScalarLfsr;
}

std::vector<Op> advancesOf(const isa::Bundle& bundle, bool isSteered) {
  std::vector<Op> ops;
  for (const isa::Register source : {isa::kScalarLfsr, isa::kLfsr}) {
    const Use use = useOf(source, bundle, isSteered);
    if (use.writes || (!use.names && !use.rounds)) continue;
    ops.push_back({.run = source == isa::kLfsr ? advance<true> : advance<false>,
                   .immediate = use.names ? 1U : 0U,
                   .results = {placeOf(source)}});
  }
  return ops;
}

}  // namespace opentpc::sim

#pragma once

#include <array>
#include <cstdint>

#include "core/layout.h"
#include "core/machine.h"
#include "opentpc/isa/index_lanes.h"
#include "opentpc/isa/instruction.h"
#include "opentpc/isa/latency.h"

namespace opentpc::sim {

struct Op;

// Reads an op's sources and writes its results at once. May throw Fault.
using Handler = void (*)(Machine&, const Op&);

// As a source: the op's own `immediate`.
constexpr Place kImmediate = kRegisterWords;

struct PlacedAccess : isa::Access {
  Place place;
  uint16_t words;
  uint8_t sources = 0;  // of a read: bit n is set if it is the op's source n
};

// An instruction with its operands resolved to places. Every engine runs these.
struct Op {
  static constexpr size_t kAdvanced = 2;  // the result that is an incremented address

  Handler run;
  const isa::Instruction* instruction;
  uint32_t immediate = 0;          // the source that is too large for a constant; for a jump or loop, its own bundle
  std::array<Place, 6> sources{};  // as the handler takes them; each register of a pair counts
  std::array<Place, 3> results{kScalarSink, kScalarSink, kScalarSink};
  Place dimMask = constant(isa::kAllDims);
  Place guard = placeOf(isa::kAlways);
  Place byteMask = placeOf(isa::kAllBytes);
  Place descriptors = kDescriptors.first;
  bool polarity = false;  // of `guard`
  bool masksBytes = false;
  bool invertsByteMask = false;

  bool isEnabled(const Machine& machine) const { return isa::irf::isEnabled(machine.registers[guard] != 0, polarity); }
  bool advances() const { return results[kAdvanced] != kScalarSink; }
  uint32_t increment() const { return 1U << (instruction->option(isa::Option::Increment) - 1); }

  uint32_t scalar(const Machine& machine, size_t source) const {
    return *(sources[source] == kImmediate ? &immediate : &machine.registers[sources[source]]);
  }

  // Makes one of its reads take a latch instead. The same register may be read in other roles, at other times.
  void redirect(const PlacedAccess& read, Place latch) {
    for (size_t i = 0; i < sources.size(); ++i) {
      if (((read.sources >> i) & 1U) != 0) sources[i] = latch;
    }
    if (read.role == isa::Role::Lanes && dimMask == read.place) dimMask = latch;
    if (read.role == isa::Role::Guard && guard == read.place) guard = latch;
    if (read.role == isa::Role::Guard && byteMask == read.place) byteMask = latch;
  }
};

// Copies a register of any bank.
void copyRegister(Machine& machine, const Op& op);

}  // namespace opentpc::sim

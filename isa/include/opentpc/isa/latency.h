#pragma once

#include <vector>

#include "opentpc/isa/instruction.h"

// The exposed pipeline: which registers an instruction touches, and how far behind a writer a reader must stay.
namespace opentpc::isa {

// No reader needs to be further behind its writer than this.
constexpr unsigned kMaxDistance = 7;

// A quotient takes longer than that; a reader that is kMaxDistance behind stalls for the rest.
constexpr unsigned kDivideLatency = 12;

// One register that an instruction may read or write; a pair makes two. All descriptors appear as descriptor 0, since
// which one is meant may be known only at run time. The old value under a masked or predicated write is not a read.
struct Access {
  Register reg;
  uint8_t operand;  // its place in Instruction::operands; unused for Role::Guard
  Role role;
  uint8_t dims = kAllDims;  // of an index register: the lanes it may touch
  Timing timing;            // `latency` is that of a write, `reader` that of a read
};

struct Accesses {
  std::vector<Access> reads;
  std::vector<Access> writes;
};

Accesses accessesOf(const Instruction& instruction);

inline bool mayOverlap(const Access& a, const Access& b) { return a.reg == b.reg && (a.dims & b.dims) != 0; }

// The least number of bundles from the write to a read that sees it; 1 is the next bundle.
unsigned distance(const Access& write, const Access& read);

// The least at which the read does not stall either.
unsigned stallFreeDistance(const Access& write, const Access& read);

}  // namespace opentpc::isa

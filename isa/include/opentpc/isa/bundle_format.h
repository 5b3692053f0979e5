#pragma once

#include <array>

#include "opentpc/isa/form.h"

// The bits of a bundle that belong to no one slot.
namespace opentpc::isa::format {

constexpr BitRange kCompression{0, 2};  // 0 for a whole bundle, else which two slots a half holds
constexpr unsigned kAluHalf = 1;
constexpr unsigned kMemoryHalf = 3;
constexpr BitRange kImmediate{96, 32};

// LOOP fills a bundle with a format of its own. Opcode and predicate are where the SPU has them.
struct LoopOperand {
  BitRange reg;
  BitRange isImmediate;
  BitRange immediate;
};

// Start, bound and step.
constexpr std::array<LoopOperand, 3> kLoopOperands = {{
    {{8, 7}, {28, 1}, {96, 32}},
    {{15, 7}, {29, 1}, {38, 32}},
    {{22, 6}, {30, 1}, {128, 32}},
}};
constexpr BitRange kLoopOnce{31, 1};
constexpr BitRange kLoopEnd{70, 16};  // bytes from the LOOP to the last bundle of its body
constexpr BitRange kLoopCondition{160, 3};

}  // namespace opentpc::isa::format

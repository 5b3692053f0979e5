#pragma once

#include "ops/op.h"

namespace opentpc::sim {

// `enter` does all that the op does, its scalar predicate included.
struct BlockOp : Op {
  Handler enter;
};

// The op's own handler, or one that tests its predicate first, or one that tries the commonest case first.
Handler chooseEntry(const Op& op);

}  // namespace opentpc::sim

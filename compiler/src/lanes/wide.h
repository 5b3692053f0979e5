#pragma once

#include "lanes/lanes.h"

// The lane primitives on numbers of two words. Their callers are those of lanes.h.
namespace opentpc::compiler::wide {

Lanes apply(tpc::Alu kind, const Lanes& a, const Lanes& b);
Condition compare(tpc::Comparison kind, const Lanes& a, const Lanes& b);

}  // namespace opentpc::compiler::wide

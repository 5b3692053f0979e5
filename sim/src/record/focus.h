#pragma once

#include "opentpc/sim/recorders.h"

namespace opentpc::sim {

inline bool includes(const Focus& focus, const Task& task) {
  return task.core == focus.core.value_or(task.core) && task.launch == focus.launch.value_or(task.launch) &&
         task.startCycle <= focus.to;
}

inline bool includes(const Focus& focus, uint64_t cycle) { return cycle >= focus.from && cycle <= focus.to; }

}  // namespace opentpc::sim

#include "costs.h"

#include <algorithm>
#include <functional>
#include <map>

namespace opentpc::driver {
namespace {

template <class Key, class Cost>
std::vector<Cost> costliestFirst(std::map<Key, Cost> byKey) {
  std::vector<Cost> costs;
  costs.reserve(byKey.size());
  for (auto& [key, cost] : byKey) costs.push_back(std::move(cost));
  std::ranges::stable_sort(costs, std::greater(), &Cost::cycles);
  return costs;
}

}  // namespace

std::vector<OpCost> costsByOp(const isa::Program& program, const sim::Statistics& statistics) {
  std::map<std::vector<isa::SourceOp>, OpCost> costs;
  for (size_t i = 0; i < program.launches.size(); ++i) {
    const std::vector<isa::SourceOp>& ops = program.launches[i].ops;
    if (ops.empty()) continue;
    OpCost& cost = costs[ops];
    cost.ops = ops;
    cost.cycles += statistics.launches[i].cycles.total();
    cost.launches.push_back(i);
  }
  return costliestFirst(std::move(costs));
}

std::vector<KindCost> costsByKind(std::span<const OpCost> costs) {
  std::map<std::string_view, KindCost> kinds;
  for (const OpCost& cost : costs) {
    const std::string_view name = cost.ops.back().name;
    kinds.try_emplace(name, KindCost{name}).first->second.cycles += cost.cycles;
  }
  return costliestFirst(std::move(kinds));
}

}  // namespace opentpc::driver

#include "opentpc/sim/leaks.h"

#include <algorithm>
#include <tuple>

namespace opentpc::sim {

void Leaks::add(Leak leak) {
  const auto keyOf = [](const Leak& of) {
    return std::tie(of.where.file, of.where.position.line, of.where.position.column, of.message);
  };
  const std::scoped_lock lock(mutex_);
  const auto next = std::ranges::lower_bound(leaks_, keyOf(leak), {}, keyOf);
  if (next == leaks_.end() || keyOf(*next) != keyOf(leak)) leaks_.insert(next, std::move(leak));
}

std::vector<Leak> Leaks::sorted() const {
  const std::scoped_lock lock(mutex_);
  return leaks_;
}

}  // namespace opentpc::sim

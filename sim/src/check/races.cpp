#include "check/races.h"

#include <fmt/format.h>

#include <algorithm>

namespace opentpc::sim {
namespace {

struct Kind {
  bool isVector;
  bool isStore;
  std::string_view name;
};

constexpr auto kKinds = std::to_array<Kind>({{false, false, "scalar load"},
                                             {false, true, "scalar store"},
                                             {true, false, "vector load"},
                                             {true, true, "vector store"}});

// Scalar accesses share a cache, which vector accesses go around. Of these, only a load can pass a store.
bool race(const Kind& earlier, const Kind& later) {
  if (earlier.isVector != later.isVector) return earlier.isStore || later.isStore;
  return later.isVector && earlier.isStore && !later.isStore;
}

}  // namespace

void Races::follow(const GlobalAccess& access, Reporter& reporter) {
  const size_t kind = (access.moved.isOnVectorPipe ? 2 : 0) + (access.moved.isStore ? 1 : 0);
  for (size_t earlier = 0; earlier < kKinds.size(); ++earlier) {
    if (!race(kKinds[earlier], kKinds[kind])) continue;
    const auto rival = unfenced_[earlier].find(access.bytes);
    if (rival == unfenced_[earlier].end() || !reporter.isNew(Check::Race, access.site)) continue;
    const uint64_t first = std::max(rival->first.lower(), access.bytes.lower());
    reporter.add(Check::Race, access.site,
                 fmt::format("this {} races the {} in line {} for {}: the chip may do them in either order",
                             kKinds[kind].name, kKinds[earlier].name, rival->second->position.line,
                             reporter.nameElement(access.site.task, access.tensor, first)),
                 {quote(*rival->second), "put an aso between them as a fence, or keep the value in local memory"});
  }
  // One earlier access to a byte is enough to name.
  if (!boost::icl::contains(unfenced_[kind], access.bytes))
    unfenced_[kind].insert({access.bytes, access.site.instruction});
}

}  // namespace opentpc::sim

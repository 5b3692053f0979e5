#include "core/lookup_tables.h"

#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <vector>

#include "opentpc/isa/registers.h"

namespace opentpc::sim {
namespace {

using Table = std::vector<LookupEntry>;
using Function = double (*)(double);

// The parabola through the function at the three Chebyshev nodes of the interval.
LookupEntry fit(Function function, double start, double width) {
  std::array<double, 3> t{};
  std::array<double, 3> y{};
  for (size_t node = 0; node < t.size(); ++node) {
    t[node] = width * (1 - std::cos(static_cast<double>(2 * node + 1) * std::numbers::pi / 6)) / 2;
    y[node] = function(start + t[node]);
  }
  const double slope = (y[1] - y[0]) / (t[1] - t[0]);
  const double c2 = ((y[2] - y[1]) / (t[2] - t[1]) - slope) / (t[2] - t[0]);
  const double c1 = slope - c2 * (t[0] + t[1]);
  const double c0 = y[0] - t[0] * (c1 + t[0] * c2);
  return std::bit_cast<LookupEntry>(std::array{static_cast<float>(c0), static_cast<float>(c1), static_cast<float>(c2)});
}

struct Stretch {
  Function function;
  double start;
  double end;
};

// Each stretch is cut into as many equal intervals.
Table fitAll(unsigned intervals, std::initializer_list<Stretch> stretches) {
  Table table;
  for (const Stretch& stretch : stretches) {
    const double width = (stretch.end - stretch.start) / intervals;
    for (unsigned i = 0; i < intervals; ++i) table.push_back(fit(stretch.function, stretch.start + i * width, width));
  }
  return table;
}

// A word of the controls that pair each block of 2^step elements with its neighbour.
uint32_t reductionControls(unsigned elementBytes, unsigned step, unsigned word) {
  const unsigned perGroup = 32 / elementBytes;
  uint32_t controls = 0;
  for (unsigned byte = 0; byte < 4; ++byte) {
    const unsigned element = (4 * word + byte) / elementBytes;
    const unsigned partner = ((element % perGroup) ^ (1U << step)) >> step << step;
    controls |= (0x80 + 0x20 * (element / perGroup % 2) + partner) << (8 * byte);
  }
  return controls;
}

using Steps = std::array<std::optional<unsigned>, 3>;

// Each run of 64 entries holds up to three vectors of controls.
Table reductions(unsigned elementBytes, std::initializer_list<Steps> runs) {
  Table table;
  for (const Steps& steps : runs) {
    for (unsigned word = 0; word < isa::kVectorLanes; ++word) {
      LookupEntry& entry = table.emplace_back();
      for (size_t i = 0; i < entry.size(); ++i)
        entry[i] = steps[i] ? reductionControls(elementBytes, *steps[i], word) : 0;
    }
  }
  return table;
}

std::map<uint32_t, Table> buildTables() {
  const Function tanh = [](double x) { return std::tanh(x); };
  const Function sqrt = [](double x) { return std::sqrt(x); };
  const Function rsqrt = [](double x) { return 1 / std::sqrt(x); };
  constexpr auto kNone = std::nullopt;
  return {
      {0, fitAll(64, {{[](double x) { return std::tanh(x) / x; }, 0, 1}, {tanh, 1, 2}, {tanh, 2, 4}, {tanh, 4, 8}})},
      {1, fitAll(128, {{rsqrt, 1, 2}, {rsqrt, 2, 4}})},
      {2, fitAll(128, {{[](double x) { return std::log2(x) / (x - 1); }, 1, 2},
                       {[](double x) { return std::log2(x); }, 1, 2}})},
      {128, fitAll(64, {{sqrt, 1, 2}, {sqrt, 2, 4}})},
      {129, fitAll(128, {{[](double x) { return 1 / x; }, 1, 2}})},
      {130,
       fitAll(64, {{[](double x) { return std::sin(x) / x; }, 0, 1}, {[](double x) { return std::cos(x); }, 0, 1}})},
      {256, fitAll(64, {{[](double x) { return std::exp2(x - 1); }, 1, 2}})},
      {140, reductions(2, {{kNone, 0, 1}, {kNone, 2, 3}})},
      {141, reductions(1, {{0, 1, 2}, {kNone, 3, 4}})},
      {287, reductions(4, {{0, 1, 2}})},
  };
}

}  // namespace

std::span<const LookupEntry> findLookupTable(uint32_t id) {
  static const std::map<uint32_t, Table> kTables = buildTables();
  const auto table = kTables.find(id);
  return table == kTables.end() ? std::span<const LookupEntry>() : table->second;
}

}  // namespace opentpc::sim

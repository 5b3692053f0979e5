#include "opentpc/isa/element_type.h"

#include <algorithm>
#include <array>

namespace opentpc::isa {
namespace {

struct Row {
  std::string_view name;
  size_t bytes;
};

// In the order of ElementType.
constexpr auto kRows = std::to_array<Row>({{"bool", 1},
                                           {"i8", 1},
                                           {"u8", 1},
                                           {"i16", 2},
                                           {"u16", 2},
                                           {"i32", 4},
                                           {"u32", 4},
                                           {"bf16", 2},
                                           {"f16", 2},
                                           {"f32", 4},
                                           {"i64", 8},
                                           {"u64", 8},
                                           {"f64", 8},
                                           {"c64", 8},
                                           {"c128", 16}});

}  // namespace

size_t sizeOf(ElementType type) { return kRows[static_cast<size_t>(type)].bytes; }

std::string_view nameOf(ElementType type) { return kRows[static_cast<size_t>(type)].name; }

std::optional<ElementType> findElementType(std::string_view name) {
  const auto* row = std::ranges::find(kRows, name, &Row::name);
  if (row == kRows.end()) return std::nullopt;
  return static_cast<ElementType>(row - kRows.begin());
}

}  // namespace opentpc::isa

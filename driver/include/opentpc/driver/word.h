#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "opentpc/isa/element_type.h"
#include "opentpc/isa/error.h"

namespace opentpc::driver {

// A value as the user wrote it, in YAML or on the command line. Each conversion throws isa::InputError.
struct Word {
  std::string text;
  std::string name;  // of its key or option
  isa::Location where;

  double toNumber() const;
  uint64_t toInteger(uint64_t min, uint64_t max) const;  // 1e11 and 0x40 are integers too
  bool toBool() const;
  isa::ElementType toType() const;
  uint32_t toBits(isa::ElementType type) const;                      // of the number, as an element of that type
  size_t toChoice(std::span<const std::string_view> choices) const;  // its index among them

  // Empty parts are kept.
  std::vector<Word> split(std::string_view separators) const;

  // Throws "NAME must be EXPECTED, not 'TEXT'".
  [[noreturn]] void reject(std::string_view expected) const;
};

}  // namespace opentpc::driver

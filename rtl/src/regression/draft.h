#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "opentpc/isa/kernel.h"

namespace opentpc::rtl {

// A kernel that can lose instructions and bundles, and keeps its labels in step.
class Draft {
 public:
  explicit Draft(const isa::Kernel& kernel);

  size_t size() const { return lines_.size(); }
  isa::Bundle& operator[](size_t bundle) { return lines_[bundle].bundle; }

  void erase(size_t first, size_t count);

  // Bundle n is at line n + 1, and slot n at column n + 1. Throws isa::InputError if a loop has lost its body.
  isa::Kernel build() const;

 private:
  struct Line {
    isa::Bundle bundle;
    std::optional<size_t> target;
  };

  std::vector<Line> lines_;
  bool hasWideIndices_;
};

}  // namespace opentpc::rtl

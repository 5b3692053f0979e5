#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "opentpc/isa/element_type.h"
#include "opentpc/isa/error.h"

namespace opentpc::driver {

using Shape = std::vector<int64_t>;  // NumPy's order: the last axis is the core's dimension 0

constexpr size_t kMaxRank = 64;
constexpr int64_t kMaxElements = INT32_MAX;  // the core's coordinates are signed 32-bit numbers

// Throws isa::InputError, placed at `where`, if the shape is past the limits.
size_t countElements(const Shape& shape, const isa::Location& where);

// "f32[3, 200]".
std::string describe(isa::ElementType type, const Shape& shape);

// A row-major array in host memory.
class Array {
 public:
  // All zeros, which take no memory until they are touched. Throws isa::InputError, placed at `where`, if too large.
  Array(isa::ElementType type, Shape shape, const isa::Location& where = {});

  isa::ElementType type() const { return type_; }
  const Shape& shape() const { return shape_; }
  size_t elements() const { return elements_; }
  std::span<std::byte> bytes() { return {pages_.get(), elements_ * isa::sizeOf(type_)}; }
  std::span<const std::byte> bytes() const { return {pages_.get(), elements_ * isa::sizeOf(type_)}; }

 private:
  struct Unmap {
    size_t bytes;
    void operator()(std::byte* pages) const;
  };

  isa::ElementType type_;
  Shape shape_;
  size_t elements_;
  std::unique_ptr<std::byte, Unmap> pages_;
};

}  // namespace opentpc::driver

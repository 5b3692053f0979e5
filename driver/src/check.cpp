#include "opentpc/driver/check.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "element.h"

namespace opentpc::driver {
namespace {

bool isClose(double got, double expected, const Tolerance& tolerance) {
  if (std::isfinite(got) && std::isfinite(expected))
    return std::abs(got - expected) <= tolerance.absolute + tolerance.relative * std::abs(expected);
  return got == expected || (std::isnan(got) && std::isnan(expected));
}

Shape indexOf(size_t element, const Shape& shape) {
  Shape index(shape.size());
  auto rest = static_cast<int64_t>(element);
  for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) index[axis] = rest % shape[axis];
  return index;
}

}  // namespace

std::string Mismatch::describeFirst() const {
  return fmt::format("the first is at [{}]: got {}, expected {}", fmt::join(firstIndex, ", "), got, expected);
}

std::optional<Mismatch> compare(const Array& got, const Array& expected, const Tolerance& tolerance) {
  const std::byte* gotBytes = got.bytes().data();
  const std::byte* expectedBytes = expected.bytes().data();
  if (std::memcmp(gotBytes, expectedBytes, got.bytes().size()) == 0) return std::nullopt;

  return withType(got.type(), [&]<class T>(T) {
    std::optional<Mismatch> mismatch;
    for (size_t i = 0; i < got.elements(); ++i) {
      const auto gotValue = valueOf(loadElement<T>(gotBytes, i));
      const auto expectedValue = valueOf(loadElement<T>(expectedBytes, i));
      if (isClose(gotValue, expectedValue, tolerance)) continue;
      if (!mismatch) mismatch = {0, indexOf(i, got.shape()), fmt::to_string(gotValue), fmt::to_string(expectedValue)};
      ++mismatch->count;
    }
    return mismatch;
  });
}

}  // namespace opentpc::driver

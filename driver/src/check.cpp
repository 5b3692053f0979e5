#include "opentpc/driver/check.h"

#include <cmath>
#include <cstring>

#include "element.h"
#include "opentpc/isa/shape.h"

namespace opentpc::driver {
namespace {

template <class Value>
bool isClose(Value got, Value expected, const Tolerance& tolerance) {
  if constexpr (std::is_same_v<Value, int64_t> || std::is_same_v<Value, uint64_t>) {
    return isClose<long double>(got, expected, tolerance);  // a double would lose the last digits
  } else {
    using Exact = std::common_type_t<Value, std::conditional_t<kIsComplex<Value>, std::complex<double>, double>>;
    const auto allowed = tolerance.absolute + tolerance.relative * std::abs(Exact(expected));
    if (std::isfinite(allowed) && std::abs(Exact(got) - Exact(expected)) <= allowed) return true;
    const auto isSame = [](auto a, auto b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return isSame(std::real(got), std::real(expected)) && isSame(std::imag(got), std::imag(expected));
  }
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
      if (!mismatch) mismatch = {0, isa::indexOf(got.shape(), i), formatValue(gotValue), formatValue(expectedValue)};
      ++mismatch->count;
    }
    return mismatch;
  });
}

}  // namespace opentpc::driver

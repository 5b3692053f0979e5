#include <gtest/gtest.h>
#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>

#include <array>
#include <bit>
#include <random>

#include "Vfloat_unit.h"

// The RTL's f32 arithmetic against LLVM's APFloat, on a million cases of each operation.
namespace opentpc::test {
namespace {

using llvm::APFloat;

constexpr int kCases = 1'000'000;
constexpr uint32_t kSign = 0x80000000;
constexpr uint32_t kSmallestNormal = 0x00800000;

enum class Operation : uint8_t { Add, Sub, Mul, MultiplyAdd, ToInteger, FromInteger, NearbyInt };

struct Mode {
  uint8_t code;
  llvm::RoundingMode rounding;
};

constexpr auto kModes = std::to_array<Mode>({{0, APFloat::rmNearestTiesToEven},
                                             {1, APFloat::rmTowardZero},
                                             {2, APFloat::rmTowardPositive},
                                             {3, APFloat::rmTowardNegative},
                                             {6, APFloat::rmNearestTiesToAway}});

uint32_t flushed(uint32_t bits) { return (bits & ~kSign) < kSmallestNormal ? bits & kSign : bits; }
APFloat floatOf(uint32_t bits) { return APFloat(std::bit_cast<float>(flushed(bits))); }
uint32_t bitsOf(const APFloat& value) {
  return value.isNaN() ? 0x7FFFFFFF : flushed(value.bitcastToAPInt().getZExtValue());
}

class RtlFloats : public testing::Test {
 protected:
  uint32_t below(uint32_t limit) { return random_() % limit; }

  // Runs of ones and zeros make ties and long carries.
  uint32_t drawBits() {
    const uint32_t run = (~0U >> below(32)) << below(24);
    const uint32_t sparse = (1U << below(32)) | (1U << below(32));
    return std::array<uint32_t, 6>{0, run, ~run, sparse, run ^ sparse, below(~0U)}[below(6)];
  }

  uint32_t drawFloat(int nearExponent) {
    const int near = std::clamp(nearExponent + static_cast<int>(below(53)) - 26, 0, 255);
    const auto exponent = std::array<uint32_t, 8>{below(256),
                                                  below(3),
                                                  253 + below(3),
                                                  static_cast<uint32_t>(std::clamp(nearExponent, 0, 255)),
                                                  static_cast<uint32_t>(near),
                                                  static_cast<uint32_t>(near),
                                                  static_cast<uint32_t>(near),
                                                  static_cast<uint32_t>(near)}[below(8)];
    return below(2) << 31U | exponent << 23U | (drawBits() & 0x7FFFFF);
  }

  static int exponentOf(uint32_t bits) { return static_cast<int>((bits >> 23U) & 0xFFU); }

  // APFloat rounds a result just under the normal range as a denormal, so it may reach that range where the core
  // flushes.
  testing::AssertionResult gives(uint32_t expected, Operation operation, std::array<uint32_t, 3> operands,
                                 Mode mode = kModes[0], bool isSigned = true) {
    unit_.operation_i = static_cast<uint8_t>(operation);
    unit_.is_signed_i = isSigned ? 1 : 0;
    unit_.rounding_i = mode.code;
    std::tie(unit_.a_i, unit_.b_i, unit_.c_i) = std::tuple_cat(operands);
    unit_.eval();
    const bool isProduct = operation == Operation::Mul || operation == Operation::MultiplyAdd;
    const bool mayFlush = isProduct && (expected & ~kSign) == kSmallestNormal;
    if (unit_.value_o == expected || (mayFlush && unit_.value_o == (expected & kSign)))
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << (testing::Message() << std::hex << operands[0] << ' ' << operands[1] << ' '
                                                              << operands[2] << " in mode " << int{mode.code}
                                                              << " gives " << unit_.value_o << ", not " << expected);
  }

 private:
  std::mt19937 random_{1};
  Vfloat_unit unit_;
};

TEST_F(RtlFloats, AddAndSubtract) {
  for (int i = 0; i < kCases; ++i) {
    const uint32_t a = drawFloat(127);
    const uint32_t b = drawFloat(exponentOf(a));
    ASSERT_TRUE(gives(bitsOf(floatOf(a) + floatOf(b)), Operation::Add, {a, b}));
    ASSERT_TRUE(gives(bitsOf(floatOf(a) - floatOf(b)), Operation::Sub, {a, b}));
  }
}

TEST_F(RtlFloats, Multiply) {
  for (int i = 0; i < kCases; ++i) {
    const uint32_t a = drawFloat(127);
    const uint32_t b = drawFloat(std::array{127, 128 - exponentOf(a), 381 - exponentOf(a)}[below(3)]);
    ASSERT_TRUE(gives(bitsOf(floatOf(a) * floatOf(b)), Operation::Mul, {a, b}));
  }
}

TEST_F(RtlFloats, MultiplyAdd) {
  for (int i = 0; i < kCases; ++i) {
    const uint32_t a = drawFloat(127);
    const uint32_t b = drawFloat(127);
    const uint32_t product = bitsOf(floatOf(a) * floatOf(b));
    const uint32_t c = below(4) == 0 ? (product ^ kSign) + below(3) - 1 : drawFloat(exponentOf(product));
    APFloat sum = floatOf(a);
    sum.fusedMultiplyAdd(floatOf(b), floatOf(c), APFloat::rmNearestTiesToEven);
    ASSERT_TRUE(gives(bitsOf(sum), Operation::MultiplyAdd, {a, b, c}));
  }
}

TEST_F(RtlFloats, RoundToIntegers) {
  for (int i = 0; i < kCases; ++i) {
    const uint32_t a = drawFloat(140);
    const Mode mode = kModes[below(kModes.size())];
    llvm::APSInt integer(32, i % 2 == 0);
    bool isExact = false;
    floatOf(a).convertToInteger(integer, mode.rounding, &isExact);
    ASSERT_TRUE(gives(integer.getZExtValue(), Operation::ToInteger, {a}, mode, integer.isSigned()));
    APFloat whole = floatOf(a);
    whole.roundToIntegral(mode.rounding);
    ASSERT_TRUE(gives(bitsOf(whole), Operation::NearbyInt, {a}, mode));
  }
}

TEST_F(RtlFloats, ConvertFromIntegers) {
  for (int i = 0; i < kCases; ++i) {
    const uint32_t a = drawBits();
    const Mode mode = kModes[below(kModes.size())];
    APFloat converted(0.0F);
    converted.convertFromAPInt(llvm::APInt(32, a), i % 2 == 0, mode.rounding);
    ASSERT_TRUE(gives(bitsOf(converted), Operation::FromInteger, {a}, mode, i % 2 == 0));
  }
}

}  // namespace
}  // namespace opentpc::test

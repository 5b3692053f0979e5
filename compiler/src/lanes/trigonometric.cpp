#include <array>
#include <numbers>
#include <vector>

#include "lanes/math.h"

namespace opentpc::compiler::math {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr auto kPiLow = static_cast<float>(std::numbers::pi - kPi);

// The whole part of 2 / pi, then its fraction.
constexpr std::array<uint32_t, 8> kTwoOverPi = {0,          0xA2F9836E, 0x4E441529, 0xFC2757D1,
                                                0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB};

// Three words of kTwoOverPi, from bit `first` on. Selects stand in for a table, whose address would leak the argument.
std::vector<Lanes> windowOfTwoOverPi(const Lanes& first) {
  constexpr size_t kWords = 3;
  const auto wordAt = [&](size_t offset) {
    Lanes word = kTwoOverPi[offset];
    for (uint32_t skipped = 1; skipped + kWords < kTwoOverPi.size(); ++skipped)
      word = select(first < 32 * skipped, word, kTwoOverPi[skipped + offset]);
    return word;
  };
  const Lanes shift = first & 31;
  const Lanes complement = shift ^ 31;
  std::vector<Lanes> window;
  Lanes word = wordAt(0);
  for (size_t offset = 1; offset <= kWords; ++offset) {
    const Lanes next = wordAt(offset);
    window.push_back((word << shift) | ((next >> 1) >> complement));
    word = next;
  }
  return window;
}

// x is quadrant * pi / 2 + angle, modulo 2 pi, with |angle| at most pi / 4.
struct Reduced {
  Lanes quadrant;
  Lanes angle;
};

// Payne and Hanek's reduction: of 2 / pi, only the bits near x's exponent decide x * 2 / pi modulo 4.
Reduced reduceAngle(const Lanes& x) {
  const Lanes significand = (x.asUnsigned() & kFractionBits) | (kFractionBits + 1);
  const std::vector<Lanes> window = windowOfTwoOverPi((x.asUnsigned() >> kFractionWidth) - 120);

  // The product has 2 whole bits and 62 of fraction. Reading `low` as signed moves its top bit into `high`.
  const Lanes middle = significand * window[1];
  const Lanes low = middle + multiplyHigh(significand, window[2]);
  const Lanes carries = toBoolean(low < middle) + (low >> 31);
  const Lanes high = significand * window[0] + multiplyHigh(significand, window[1]) + carries;
  const Lanes quadrant = (high + (1U << 29U)) >> 30;
  const Lanes offset = (high - (quadrant << 30)).asSigned();

  const Lanes head = convert(offset, LaneType::F32);
  const Lanes dropped = convert(offset - convert(head, LaneType::I32), LaneType::F32);
  const Lanes tail = fma(convert(low.asSigned(), LaneType::F32), 0x1p-32F, dropped);
  const Lanes angle = fma(head, kPi * 0x1p-31F, fma(head, kPiLow * 0x1p-31F, tail * (kPi * 0x1p-31F)));
  return {select(x < kPi / 4, 0, quadrant), select(x < kPi / 4, x, angle)};
}

// sin(x + quarterTurns * pi / 2), for x that is not negative.
Lanes turnedSine(const Lanes& x, int quarterTurns) {
  const auto [quadrant, r] = reduceAngle(x);
  const Lanes turned = quadrant + quarterTurns;
  const Lanes square = r * r;
  const Lanes sine = fma(r * square, polynomial(square, {-1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880}), r);
  const Lanes cosine = polynomial(square, {1, -1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320, -1.0F / 3628800});
  return select(x < kInfinity, select(hasNoneOf(turned, 1), sine, cosine) ^ ((turned & 2) << 30), kNan);
}

// For t from 0 to 1.
Lanes arctangent(const Lanes& t) {
  const Condition isSmall = t < 0.5F;
  const Lanes u = select(isSmall, t, nearQuotient(t - 1.0F, t + 1.0F));
  const Lanes square = u * u;
  const Lanes series = polynomial(square, {-1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11, 1.0F / 13, -1.0F / 15,
                                           1.0F / 17, -1.0F / 19, 1.0F / 21});
  const Lanes angle = fma(u * square, series, u);
  return select(isSmall, angle, (angle + kPiLow / 4) + kPi / 4);
}

}  // namespace

Lanes sin(const Lanes& x) { return turnedSine(abs(x), 0) ^ (x & kSignBit); }

Lanes cos(const Lanes& x) { return turnedSine(abs(x), 1); }

Lanes atan2(const Lanes& y, const Lanes& x) {
  const Lanes rise = abs(y);
  const Lanes run = abs(x);
  // Two zeros have slope 0 and two infinities slope 1, where division would give NaN.
  const Lanes slope = select(equal(rise, run), sign(rise), divide(min(rise, run), max(rise, run)));
  Lanes angle = arctangent(slope);
  angle = select(rise > run, (kPiLow / 2 - angle) + kPi / 2, angle);
  angle = select(hasNoneOf(x, kSignBit), angle, (kPiLow - angle) + kPi);
  return withSignOf(y, angle);
}

}  // namespace opentpc::compiler::math

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "lanes/math.h"
#include "lanes/real.h"

namespace opentpc::compiler::math {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kPiLow = kPi - std::numbers::pi_v<float>;  // what an f32 misses of it
constexpr long double kLongPi = std::numbers::pi_v<long double>;

// The whole part of 2 / pi, then its fraction.
constexpr std::array<uint64_t, 20> kTwoOverPi = {
    0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
    0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41,
    0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7,
    0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};

// A digit is as wide as the argument, and the first is the whole part.
uint64_t digitOfTwoOverPi(int index, int width) {
  return width == 64 ? kTwoOverPi[index] : kTwoOverPi[(index + 1) / 2] >> (32 * (index % 2));
}

// The three digits of 2 / pi that decide x * 2 / pi modulo 4. Selects stand in for a table, whose address would leak
// the argument.
std::vector<Lanes> windowOfTwoOverPi(const Lanes& bits) {
  constexpr int kDigits = 3;
  const Format format = formatOf(bits);
  const int lead = format.width - 2 - format.bias - format.fractionWidth;
  const Lanes first = (bits >> format.fractionWidth).low() + lead;
  const auto digitAt = [&](int offset) {
    Lanes digit = bits.like(digitOfTwoOverPi(offset, format.width));
    for (int skipped = 1; skipped * format.width <= 2 * format.bias + lead; ++skipped)
      digit = select(first < format.width * skipped, digit, digitOfTwoOverPi(skipped + offset, format.width));
    return digit;
  };
  const Lanes shift = first & (format.width - 1);
  const Lanes complement = shift ^ (format.width - 1);
  std::vector<Lanes> window;
  Lanes digit = digitAt(0);
  for (int offset = 1; offset <= kDigits; ++offset) {
    const Lanes next = digitAt(offset);
    window.push_back((digit << shift) | ((next >> 1) >> complement));
    digit = next;
  }
  return window;
}

// x * 2 / pi is, modulo 4, the quadrant plus at most a half either way. That rest is two signed digits, the first of
// which has two whole bits.
struct Reduced {
  Lanes quadrant;
  Lanes high;
  Lanes low;
};

// Payne and Hanek's reduction, for x from pi / 4 on.
Reduced reduceAngle(const Lanes& x) {
  const Format format = formatOf(x);
  const Lanes significand = (x.asUnsigned() & format.fractionBits()) | (format.fractionBits() + 1);
  const std::vector<Lanes> window = windowOfTwoOverPi(x.asUnsigned());

  // Reading `low` as signed moves its top bit into `high`.
  const Lanes middle = significand * window[1];
  const Lanes low = middle + multiplyHigh(significand, window[2]);
  const Lanes carries = toBoolean(low < middle) + (topWordOf(low) >> 31);
  const Lanes high = significand * window[0] + multiplyHigh(significand, window[1]) + carries;
  const Lanes quadrant = (high + (format.signBit() >> 2U)) >> (format.width - 2);
  return {quadrant.low(), (high - (quadrant << (format.width - 2))).asSigned(), low.asSigned()};
}

// These two give the sine or the cosine of the reduced angle, which is x itself where that `isSmall`.

Lanes doubleSine(const Lanes& x, const Reduced& reduced, const Condition& isSmall, const Condition& wantsSine) {
  const Real rest = Real::of(reduced.high) + Real::of(reduced.low).scaled(-64);
  const Real r = select(isSmall, Real::of(x), rest * (kLongPi * 0x1p-63L));
  const Real minusSquare = -(r * r);
  const Real sine = r * series(minusSquare, 9, [](int n) { return 1 / std::tgamma(2 * n + 2.0L); });
  const Real cosine = series(minusSquare, 10, [](int n) { return 1 / std::tgamma(2 * n + 1.0L); });
  return select(wantsSine, sine, cosine).toDouble();
}

Lanes singleSine(const Lanes& x, const Reduced& reduced, const Condition& isSmall, const Condition& wantsSine) {
  const Lanes head = convert(reduced.high, LaneType::F32);
  const Lanes dropped = convert(reduced.high - convert(head, LaneType::I32), LaneType::F32);
  const Lanes tail = fma(convert(reduced.low, LaneType::F32), 0x1p-32F, dropped);
  const Lanes angle = fma(head, kPi * 0x1p-31F, fma(head, kPiLow * 0x1p-31F, tail * (kPi * 0x1p-31F)));
  const Lanes r = select(isSmall, x, angle);
  const Lanes square = r * r;
  const Lanes sine = fma(r * square, polynomial(square, {-1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880}), r);
  const Lanes cosine = polynomial(square, {1, -1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320, -1.0F / 3628800});
  return select(wantsSine, sine, cosine);
}

// sin(x + quarterTurns * pi / 2), for x that is not negative.
Lanes turnedSine(const Lanes& x, int quarterTurns) {
  const Reduced reduced = reduceAngle(x);
  const Condition isSmall = x < kPi / 4;
  const Lanes turned = select(isSmall, 0, reduced.quadrant) + quarterTurns;
  const Lanes value = (x.isWide() ? doubleSine : singleSine)(x, reduced, isSmall, hasNoneOf(turned, 1));
  return select(x < kInfinity, select(hasNoneOf(turned, 2), value, negate(value)), kNan);
}

// These two take t from 0 to 1.

Lanes doubleArctangent(const Lanes& t) {
  const Condition isSmall = t < std::numbers::sqrt2 - 1;
  const Real slope = Real::of(t);
  const Real u = select(isSmall, slope, (slope - 1) / (slope + 1));
  const Real angle = u * series(-(u * u), 22, [](int n) { return 1 / (2 * n + 1.0L); });
  return select(equal(t, t), select(isSmall, angle, angle + kLongPi / 4).toDouble(), t);
}

Lanes singleArctangent(const Lanes& t) {
  const Condition isSmall = t < 0.5F;
  const Lanes u = select(isSmall, t, nearQuotient(t - 1.0F, t + 1.0F));
  const Lanes square = u * u;
  const Lanes series = polynomial(square, {-1.0F / 3, 1.0F / 5, -1.0F / 7, 1.0F / 9, -1.0F / 11, 1.0F / 13, -1.0F / 15,
                                           1.0F / 17, -1.0F / 19, 1.0F / 21});
  const Lanes angle = fma(u * square, series, u);
  return select(isSmall, angle, (angle + kPiLow / 4) + kPi / 4);
}

}  // namespace

Lanes sin(const Lanes& x) { return turnedSine(abs(x), 0) ^ (x & formatOf(x).signBit()); }

Lanes cos(const Lanes& x) { return turnedSine(abs(x), 1); }

Lanes atan2(const Lanes& y, const Lanes& x) {
  const Lanes rise = abs(y);
  const Lanes run = abs(x);
  // Two zeros have slope 0 and two infinities slope 1, where division would give NaN.
  const Lanes slope = select(equal(rise, run), sign(rise), divide(min(rise, run), max(rise, run)));
  Lanes angle = x.isWide() ? doubleArctangent(slope) : singleArctangent(slope);
  const auto takenFrom = [&](double halfTurns) {
    return (x.isWide() ? negate(angle) : kPiLow * halfTurns - angle) + kPi * halfTurns;
  };
  angle = select(rise > run, takenFrom(0.5), angle);
  angle = select(hasNoneOf(topWordOf(x), kSignBit), angle, takenFrom(1));
  return withSignOf(y, angle);
}

}  // namespace opentpc::compiler::math

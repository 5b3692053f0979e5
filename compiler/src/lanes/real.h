#pragma once

#include "lanes/lanes.h"

// Software floating point with 64 significant bits and an exponent that never overflows. All f64 arithmetic is done in
// it, and rounded once at the end.
namespace opentpc::compiler {

// The number significand * 2^(exponent - 63). There is no infinity and no NaN: both unpack as large numbers.
struct Real {
  Lanes sign;         // only bit 31
  Lanes exponent;     // signed; for zero, far below any other
  Lanes significand;  // wide; its top bit is set unless it is zero

  static Real normalized(const Lanes& sign, const Lanes& exponent, const Lanes& significand);

  // Of a float or an integer of either width, exactly.
  static Real of(const Lanes& x);

  Real constant(long double value) const;
  Real scaled(const Lanes& powerOfTwo) const { return {sign, exponent + powerOfTwo, significand}; }

  // The bits, without the sign, of the nearest number in an IEEE format. They are wide whatever the format.
  Lanes roundedMagnitude(int exponentWidth, int fractionWidth) const;
  Lanes toDouble() const;

  // Within an ulp.
  Lanes nearFloat() const;
};

// Sums and products of two f64 numbers keep enough to be rounded correctly. A quotient is a few last places short.
Real operator-(const Real& x);
Real operator+(const Real& a, const Real& b);
Real operator*(const Real& a, const Real& b);
Real operator/(const Real& a, const Real& b);
inline Real operator-(const Real& a, const Real& b) { return a + -b; }
inline Real operator+(const Real& a, long double b) { return a + a.constant(b); }
inline Real operator-(const Real& a, long double b) { return a + -b; }
inline Real operator*(const Real& a, long double b) { return a * a.constant(b); }

Real select(const Condition& condition, const Real& ifTrue, const Real& ifFalse);

// The sum of coefficient(n) * x^n, in fixed point: |x| must be below 1, and the sums of Horner's rule below 2.
Real series(const Real& x, int terms, llvm::function_ref<long double(int n)> coefficient);

// These two take wide unsigned integers.

// At most 63.
Lanes countLeadingZeros(const Lanes& x);

// 2^127 / x, less at most 4 and never exact, for x with its top bit set.
Lanes fixedReciprocal(const Lanes& x);

// A single word as a wide unsigned integer.
inline Lanes zeroExtended(const Lanes& x) { return Lanes::ofWords(x.builder(), LaneType::U32, {x, 0U}); }

}  // namespace opentpc::compiler

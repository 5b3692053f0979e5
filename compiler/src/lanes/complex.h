#pragma once

#include "lanes/lanes.h"

// Complex numbers, over floats of either width.
namespace opentpc::compiler {

struct Complex {
  Lanes re;
  Lanes im;

  // Between the parts and an element's words.
  static Complex split(const Lanes& element);
  Lanes joined() const;
};

Complex operator-(const Complex& z);
Complex operator+(const Complex& a, const Complex& b);
Complex operator-(const Complex& a, const Complex& b);
Complex operator*(const Complex& a, const Complex& b);
Complex operator/(const Complex& a, const Complex& b);
Complex select(const Condition& condition, const Complex& ifTrue, const Complex& ifFalse);

// By the real parts, and where those are equal by the imaginary ones.
Condition compare(tpc::Comparison kind, const Complex& a, const Complex& b);

// Principal values. Their errors are small against the result's magnitude, not against each part.
namespace complex {

Lanes abs(const Complex& z);
Complex max(const Complex& a, const Complex& b);
Complex min(const Complex& a, const Complex& b);
Complex sign(const Complex& z);
Complex reciprocal(const Complex& z);
Complex sqrt(const Complex& z);
Complex rsqrt(const Complex& z);
Complex exp(const Complex& z);
Complex expm1(const Complex& z);
Complex log(const Complex& z);
Complex log1p(const Complex& z);
Complex power(const Complex& z, const Complex& w);
Complex logistic(const Complex& z);
Complex tanh(const Complex& z);
Complex sin(const Complex& z);
Complex cos(const Complex& z);
Complex atan2(const Complex& y, const Complex& x);

}  // namespace complex
}  // namespace opentpc::compiler

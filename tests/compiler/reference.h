#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "opentpc/isa/element_type.h"

// What PPHlo's elementwise ops mean, in plain C++. An element is its 32 bits.
namespace opentpc::compiler::test {

using isa::ElementType;
using Bits = std::vector<uint32_t>;

inline uint32_t bitsOf(float value) { return std::bit_cast<uint32_t>(value); }
inline float floatOf(uint32_t bits) { return std::bit_cast<float>(bits); }

// A denormal becomes zero, as on the core.
float flushed(float value);

struct ExactOp {
  std::string name;
  ElementType operandType;
  size_t arity;
  ElementType resultType;
  std::function<uint32_t(uint32_t, uint32_t)> compute;  // a unary op ignores the second
};

// Every unary and binary op that has only one right answer, on each type that it takes.
const std::vector<ExactOp>& exactOps();
const ExactOp& exactOp(const std::string& name, ElementType type);

uint32_t convertBits(uint32_t bits, ElementType from, ElementType to);

}  // namespace opentpc::compiler::test

#pragma once

#include <array>
#include <cstdint>

#include "opentpc/isa/instruction.h"

// What the operations that move data across a vector do. A vector is four dual groups of two groups of eight words.
namespace opentpc::isa::cross_lane {

using Vector = std::array<uint32_t, kVectorLanes>;

constexpr unsigned kGroupLanes = 8;
constexpr unsigned kDualGroupLanes = 2 * kGroupLanes;

struct Moved {
  Vector value;
  Vector written;  // all ones in each byte that is written
};

// All ones in byte k if bit k is set, for the four low bits.
constexpr uint32_t bytesOfBits(uint32_t bits) { return (((bits & 0xFU) * 0x0020'4081U) & 0x0101'0101U) * 0xFFU; }
constexpr uint32_t bitsOfBytes(uint32_t bytes) { return ((bytes & 0x0101'0101U) * 0x1020'4080U) >> 28U; }

// In memory a vector predicate is 256 bits; in a simulated register each of them is a byte.
using PredicateBits = std::array<uint32_t, kVectorLanes / 8>;

inline Vector expandPredicate(const uint32_t* bits) {
  Vector bytes;
  for (unsigned lane = 0; lane < kVectorLanes; ++lane) bytes[lane] = bytesOfBits(bits[lane / 8] >> (lane % 8 * 4));
  return bytes;
}

inline PredicateBits compressPredicate(const uint32_t* bytes) {
  PredicateBits bits{};
  for (unsigned lane = 0; lane < kVectorLanes; ++lane) bits[lane / 8] |= bitsOfBytes(bytes[lane]) << (lane % 8 * 4);
  return bits;
}

// Each control byte steers one byte: bit 7 writes it, bit 5 picks the group, and the low bits the word in that group.
inline Moved shuffle(const Vector& source, const Vector& controls) {
  Moved moved{};
  for (unsigned shift = 0; shift < 32; shift += 8) {
    for (unsigned lane = 0; lane < kVectorLanes; ++lane) {
      const uint32_t control = controls[lane] >> shift;
      const unsigned picked =
          lane - lane % kDualGroupLanes + ((control >> 5U) & 1U) * kGroupLanes + control % kGroupLanes;
      moved.value[lane] |= source[picked] & (0xFFU << shift);
      moved.written[lane] |= (((control >> 7U) & 1U) * 0xFFU) << shift;
    }
  }
  return moved;
}

// Where each of the eight groups comes from, and whether it is written.
struct GroupRoute {
  unsigned source;
  bool written;
};

inline GroupRoute routeOf(const Instruction& move, unsigned group) {
  const unsigned dualGroup = group / 2;
  const unsigned half = group % 2;
  const auto bit = [](unsigned value, unsigned index) { return ((value >> index) & 1U) != 0; };
  if (move.operation() == Operation::MoveGroup) {
    return {group ^ 1U,
            bit(move.option(Option::GroupEnable), half) && bit(move.option(Option::DualGroupEnable), dualGroup)};
  }
  if (move.operation() == Operation::MoveDualGroup) {
    return {2 * move.option(Option::SourceDualGroup) + half,
            dualGroup == move.option(Option::DestDualGroup) &&
                move.has(half == 0 ? Option::WriteLowerGroup : Option::WriteUpperGroup)};
  }
  const auto nth = [&](Option first) {
    return move.option(static_cast<Option>(static_cast<unsigned>(first) + dualGroup));
  };
  return {2 * nth(Option::Source0) + half, bit(nth(Option::Enable0), half)};
}

// MOV_GROUP and MOV_DUAL_GROUP. Bit k of the mask lets byte k of each group be written.
inline Moved moveGroups(const Instruction& move, const Vector& source, uint32_t byteMask) {
  Moved moved;
  for (unsigned group = 0; group < kVectorLanes / kGroupLanes; ++group) {
    const GroupRoute route = routeOf(move, group);
    const uint32_t mask = route.written ? byteMask : 0;
    for (unsigned word = 0; word < kGroupLanes; ++word) {
      moved.value[group * kGroupLanes + word] = source[route.source * kGroupLanes + word];
      moved.written[group * kGroupLanes + word] = bytesOfBits(mask >> (4 * word));
    }
  }
  return moved;
}

// MOV of a scalar to a vector predicate, whose bits are whole bytes here. Flavors 0 to 7 name a group, and 8 all.
inline Moved fillPredicate(uint32_t flavor, uint32_t bits) {
  Moved moved;
  for (unsigned lane = 0; lane < kVectorLanes; ++lane) {
    moved.value[lane] = bytesOfBits(bits >> (4 * (lane % kGroupLanes)));
    moved.written[lane] = flavor == lane / kGroupLanes || flavor == kVectorLanes / kGroupLanes ? ~0U : 0;
  }
  return moved;
}

}  // namespace opentpc::isa::cross_lane

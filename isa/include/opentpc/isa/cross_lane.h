#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "opentpc/isa/instruction.h"

// What the operations that move data across a vector do. A vector is four dual groups of two groups of eight words.
namespace opentpc::isa::cross_lane {

using Vector = std::array<uint32_t, kVectorLanes>;

constexpr unsigned kGroupLanes = 8;
constexpr unsigned kGroupBytes = 4 * kGroupLanes;
constexpr unsigned kDualGroupBytes = 2 * kGroupBytes;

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

// Builds a result byte by byte. `sourceOf` gives the byte of the source that each takes, or one of these.
constexpr unsigned kKeptByte = kVectorBytes + 1;
constexpr unsigned kZeroByte = kVectorBytes;

template <typename SourceOf>
Moved gatherBytes(const Vector& source, const SourceOf& sourceOf) {
  using Bytes = std::array<uint8_t, kVectorBytes>;
  std::array<uint8_t, kKeptByte + 1> from{};
  std::memcpy(from.data(), source.data(), kVectorBytes);
  Bytes value;
  Bytes written;
  for (unsigned byte = 0; byte < kVectorBytes; ++byte) {
    const unsigned picked = sourceOf(byte);
    value[byte] = from[picked];
    written[byte] = picked == kKeptByte ? 0 : 0xFF;
  }
  return {std::bit_cast<Vector>(value), std::bit_cast<Vector>(written)};
}

constexpr unsigned startOfGroup(unsigned byte, unsigned group) {
  return byte - byte % kDualGroupBytes + group * kGroupBytes;
}

// Each control byte steers one byte: bit 7 writes it, bit 5 picks the group, and the low bits the element in that
// group.
inline Moved shuffle(const Vector& source, const Vector& controls, unsigned elementBytes) {
  return gatherBytes(source, [&](unsigned byte) {
    const uint32_t control = controls[byte / 4] >> (byte % 4 * 8);
    const unsigned picked =
        startOfGroup(byte, (control >> 5U) & 1U) + control * elementBytes % kGroupBytes + (byte & (elementBytes - 1));
    return (control & 0x80U) != 0 ? picked : kKeptByte;
  });
}

// The switches of PACK and UNPACK.
struct Striding {
  unsigned elementBytes;
  unsigned stride;
  unsigned group;

  explicit Striding(const Instruction& move)
      : elementBytes(bitsOf(move.sourceType()) / 8),
        stride(move.has(Option::Stride4) ? 4 : 2),
        group(move.option(Option::SourceGroup)) {}
};

// Every second or fourth element of group g makes a run. Both groups get it as run g, and as run g + 2 if they have
// four: the vendor's linear conversions read it there.
inline Moved pack(const Instruction& move, const Vector& source) {
  const Striding by(move);
  const unsigned runBytes = kGroupBytes / by.stride;
  return gatherBytes(source, [&](unsigned byte) {
    const unsigned inRun = byte % runBytes;
    if (byte % kGroupBytes / runBytes % 2 != by.group) return kKeptByte;
    return startOfGroup(byte, by.group) + inRun / by.elementBytes * by.elementBytes * by.stride +
           inRun % by.elementBytes;
  });
}

// Neighbouring elements of one group spread over the dual group, with zeros between them.
inline Moved unpack(const Instruction& move, const Vector& source) {
  const Striding by(move);
  const unsigned skipped = by.stride == 4 && move.has(Option::GroupHalf) ? kGroupBytes / 2 : 0;
  const unsigned lane = move.option(Option::Lane) % by.stride;
  return gatherBytes(source, [&](unsigned byte) {
    const unsigned element = byte % kDualGroupBytes / by.elementBytes;
    if (element % by.stride != lane) return kZeroByte;
    return startOfGroup(byte, by.group) + skipped + element / by.stride * by.elementBytes + byte % by.elementBytes;
  });
}

// Joins the packed starts of the four dual groups.
inline Moved packDualGroups(const Instruction& move, const Vector& source) {
  const unsigned runBytes = kDualGroupBytes / (move.has(Option::Stride4) ? 4 : 2);
  return gatherBytes(source, [&](unsigned byte) {
    const unsigned picked = byte / runBytes * kDualGroupBytes + byte % runBytes;
    return picked < kVectorBytes ? picked : kKeptByte;
  });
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

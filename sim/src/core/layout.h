#pragma once

#include <cstdint>

#include "opentpc/isa/registers.h"

// All registers of a core lie in one array of words, so that an operand is just a place in it.
namespace opentpc::sim {

using Place = uint16_t;

// Registers of one size. The last few are latches, which hold an old value for an instruction that must still see it.
struct Bank {
  static constexpr unsigned kLatches = 12;

  Place first;
  uint16_t stride;
  uint16_t registers;

  constexpr Place operator[](unsigned index) const { return first + index * stride; }
  constexpr Place latch(unsigned index) const { return (*this)[registers + index]; }
  constexpr Place end() const { return latch(kLatches); }
};

namespace layout {

// Within the vector bank.
constexpr unsigned kVectorPredicates = isa::kLaneId8.number + 1;
constexpr unsigned kVectorCarry = kVectorPredicates + isa::registerCount(isa::RegisterFile::VectorPredicate);
constexpr unsigned kZeroPoint = kVectorCarry + 1;
constexpr unsigned kVectorSink = kZeroPoint + 1;

// Within the scalar bank.
constexpr unsigned kScalarPredicates = isa::kScalarLfsrNoChange.number + 1;
constexpr unsigned kHardware = kScalarPredicates + isa::registerCount(isa::RegisterFile::ScalarPredicate);
constexpr unsigned kConstants = kHardware + isa::registerCount(isa::RegisterFile::Hardware);
constexpr unsigned kConstantCount = isa::kAllDims + 1;
constexpr unsigned kScalarSink = kConstants + kConstantCount;

}  // namespace layout

constexpr Bank kVectors{0, isa::kVectorLanes, layout::kVectorSink + 1};
constexpr Bank kIndices{kVectors.end(), 8, isa::registerCount(isa::RegisterFile::Index)};  // padded to a host vector
constexpr Bank kAddresses{kIndices.end(), 4, isa::registerCount(isa::RegisterFile::Address)};
constexpr Bank kDescriptors{kAddresses.end(), 20, isa::registerCount(isa::RegisterFile::Descriptor)};
constexpr Bank kScalars{kDescriptors.end(), 1, layout::kScalarSink + 1};
constexpr Place kRegisterWords = kScalars.end();

// Results that nothing may read go here.
constexpr Place kVectorSink = kVectors[layout::kVectorSink];
constexpr Place kScalarSink = kScalars[layout::kScalarSink];

// Holds a number below layout::kConstantCount.
constexpr Place constant(uint32_t value) { return kScalars[layout::kConstants + value]; }

constexpr bool isVector(Place place) { return place < kVectors.end(); }
constexpr bool isScalar(Place place) { return place >= kScalars.first; }

constexpr Bank bankOf(Place place) {
  for (const Bank& bank : {kVectors, kIndices, kAddresses, kDescriptors}) {
    if (place < bank.end()) return bank;
  }
  return kScalars;
}

constexpr Place placeOf(isa::Register reg) {
  using enum isa::RegisterFile;
  switch (reg.file) {
    case Scalar:
      return kScalars[reg.number];
    case Vector:
      return kVectors[reg.number];
    case Index:
      return kIndices[reg.number];
    case ScalarPredicate:
      return kScalars[layout::kScalarPredicates + reg.number];
    case VectorPredicate:
      return kVectors[layout::kVectorPredicates + reg.number];
    case Address:
      return kAddresses[reg.number];
    case Descriptor:
      return kDescriptors[reg.number];
    case Hardware:
      break;
  }
  if (reg == isa::kVectorCarry) return kVectors[layout::kVectorCarry];
  return reg == isa::kZeroPoint ? kVectors[layout::kZeroPoint] : kScalars[layout::kHardware + reg.number];
}

constexpr Place counterOf(unsigned depth) { return kScalars[isa::kFirstLoopCounter + depth]; }

}  // namespace opentpc::sim

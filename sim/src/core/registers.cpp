#include "core/registers.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/control_registers.h"
#include "core/descriptor.h"
#include "opentpc/isa/cross_lane.h"
#include "opentpc/sim/observer.h"

namespace opentpc::sim {
namespace {

template <typename Element>
void numberLanes(Registers& registers, isa::Register reg) {
  std::array<Element, isa::kVectorBytes / sizeof(Element)> ids{};
  std::iota(ids.begin(), ids.end(), 0);
  std::memcpy(&registers[placeOf(reg)], ids.data(), isa::kVectorBytes);
}

// A predicate keeps the pattern's bits in its own form.
void resetPredicates(Registers& registers) {
  const isa::cross_lane::Vector pattern = isa::cross_lane::fillPredicate(0, kUnwrittenWord).value;
  for (unsigned n = 0; n < isa::registerCount(isa::RegisterFile::ScalarPredicate); ++n) {
    registers[placeOf(isa::kAlways + n)] = kUnwrittenWord & 1U;
    std::ranges::copy(pattern, &registers[placeOf(isa::kAllBytes + n)]);
  }
  registers[placeOf(isa::kScalarCarry)] = kUnwrittenWord & 1U;
  std::ranges::copy(pattern, &registers[placeOf(isa::kVectorCarry)]);
  registers[placeOf(isa::kAlways)] = 1;
  std::fill_n(&registers[placeOf(isa::kAllBytes)], isa::kVectorLanes, ~0U);
}

// Neither the polynomial nor the first state is public. This polynomial has the longest period, and no state is 0.
void resetControl(Registers& registers, unsigned core) {
  constexpr uint32_t kPolynomial = 0x8020'0003;
  constexpr uint32_t kSpread = 0x9E37'79B9;
  registers[control::placeOf(control::F8Bias)] = isa::FloatSettings::kUsualF8Bias;
  registers[control::placeOf(control::VectorPolynomial)] = kPolynomial;
  registers[control::placeOf(control::ScalarPolynomial)] = kPolynomial;
  uint32_t seed = core * (isa::kVectorLanes + 1);
  registers[placeOf(isa::kScalarLfsr)] = ++seed * kSpread;
  for (unsigned lane = 0; lane < isa::kVectorLanes; ++lane) registers[placeOf(isa::kLfsr) + lane] = ++seed * kSpread;
}

}  // namespace

Registers::Registers(const Task& task) {
  Registers& self = *this;
  fill(kUnwrittenWord);
  resetPredicates(self);
  numberLanes<uint32_t>(self, isa::kLaneId32);
  numberLanes<uint16_t>(self, isa::kLaneId16);
  numberLanes<uint8_t>(self, isa::kLaneId8);
  std::iota(&self[constant(0)], &self[constant(layout::kConstantCount)], 0);
  for (unsigned n = 0; n < kAddresses.registers; ++n) self[kAddresses[n] + 2] = sizeof(uint32_t);

  std::ranges::copy(task.scalars, &self[kScalars[0]]);
  std::ranges::copy(task.box.offset, &self[kIndices[0]]);
  std::ranges::copy(task.box.size, &self[kIndices[1]]);
  std::fill(&self[kDescriptors[0]], &self[kDescriptors[kDescriptors.registers]], 0);
  resetControl(self, task.core);
  for (unsigned t = 0; t < task.tensors.size(); ++t)
    std::ranges::copy(Descriptor::describe(task.tensors[t], t), &self[kDescriptors[t]]);
}

void Registers::widenBox() {
  for (const Place place : {kIndices[0], kIndices[1]})
    std::fill(begin() + place + isa::kDims, begin() + place + kIndices.stride, 0);
}

unsigned wordsOf(isa::Register reg) {
  if (reg.file == isa::RegisterFile::Index) return isa::kDims;
  return reg.file == isa::RegisterFile::Address ? 3 : bankOf(placeOf(reg)).stride;
}

bool isOnVectorPipe(isa::Register reg) { return isVector(placeOf(reg)); }

Words initialValue(const Task& task, isa::Register reg) {
  Words words{};
  std::copy_n(&Registers(task)[placeOf(reg)], wordsOf(reg), words.begin());
  return words;
}

}  // namespace opentpc::sim

#include "opentpc/isa/form.h"

#include <algorithm>

namespace opentpc::isa {
namespace {

constexpr auto kSlotNames = std::to_array<std::string_view>({"LOAD", "SPU", "VPU", "STORE"});

constexpr auto kTypeNames = std::to_array<std::string_view>(
    {"f32", "bf16", "i32", "u32", "i8", "u8", "b", "i16", "u16", "i4", "u4", "f16", "f8_152", "f8_143", "i64"});

// By Slot, then by Field. LOAD and STORE share their predicate and polarity.
// clang-format off
constexpr std::array<std::array<BitRange, 10>, kSlots.size()> kFields = {{
  // opcode   srcA      srcB      srcC      srcD      dest      type     polarity  predicate switches
  {{{146, 5}, {130, 8}, {151, 9}, {},       {},       {138, 8}, {},      {160, 1}, {161, 5}, {166, 7}}},
  {{{2, 6},   {8, 7},   {15, 7},  {},       {},       {22, 7},  {29, 4}, {33, 1},  {34, 4},  {38, 7}}},
  {{{45, 6},  {51, 8},  {59, 8},  {224, 8}, {232, 8}, {67, 8},  {75, 4}, {79, 1},  {80, 5},  {85, 7}}},
  {{{189, 5}, {173, 8}, {181, 8}, {194, 8}, {},       {194, 8}, {},      {160, 1}, {161, 5}, {202, 7}}},
}};
// clang-format on

}  // namespace

std::string_view nameOf(Slot slot) { return kSlotNames[static_cast<size_t>(slot)]; }

std::string_view nameOf(Type type) { return kTypeNames[static_cast<size_t>(type)]; }

std::optional<Type> findType(std::string_view suffix) {
  const auto* name = std::ranges::find(kTypeNames, suffix);
  if (name == kTypeNames.end()) return std::nullopt;
  return static_cast<Type>(name - kTypeNames.begin());
}

unsigned bitsOf(Type type) {
  constexpr std::array<uint8_t, kTypeNames.size()> kBits = {32, 16, 32, 32, 8, 8, 8, 16, 16, 4, 4, 16, 8, 8, 64};
  return kBits[static_cast<size_t>(type)];
}

bool isFloat(Type type) {
  return type == Type::F32 || type == Type::Bf16 || type == Type::F16 || type == Type::F8E5M2 || type == Type::F8E4M3;
}

BitRange locate(Slot slot, Bits bits) {
  const BitRange field = kFields[static_cast<size_t>(slot)][static_cast<size_t>(bits.field)];
  return {static_cast<uint8_t>(field.first + bits.shift), bits.width == 0 ? field.width : bits.width};
}

}  // namespace opentpc::isa

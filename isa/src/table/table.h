#pragma once

#include <initializer_list>
#include <vector>

#include "opentpc/isa/form.h"

// Shorthand for the rows of the instruction table, which stand in the files beside this one.
namespace opentpc::isa::table {

using namespace kind;
using enum Slot;
using enum Reader;

using Rows = std::vector<Form>;
void addArithmetic(Rows& rows);
void addCrossLane(Rows& rows);
void addIndex(Rows& rows);
void addMoves(Rows& rows);
void addMemory(Rows& rows);
void addControl(Rows& rows);

// Types.

constexpr uint16_t typeSet(std::initializer_list<Type> types) {
  unsigned set = 0;
  for (const Type type : types) set |= 1U << static_cast<unsigned>(type);
  return static_cast<uint16_t>(set);
}

constexpr TypeSpec typed(std::initializer_list<Type> types) { return {typeSet(types), Bits{Field::Type}}; }

constexpr TypeSpec kFloat = typed({Type::F32});
constexpr TypeSpec kSigned = typed({Type::I32});
constexpr TypeSpec kIntegers = typed({Type::I32, Type::U32});
constexpr TypeSpec kWords = typed({Type::F32, Type::I32, Type::U32});
constexpr TypeSpec kBits = typed({Type::B});
constexpr TypeSpec kUntyped{.whenAbsent = Type::F32};

// Operands.

constexpr Kinds kScalarOrNumber = kS | kNumber;
constexpr Kinds kVectorOrBroadcast = kV | kS | kNumber;
constexpr Kinds kAnyPredicate = kSP | kVP;

constexpr OperandSpec result(Kinds kinds) { return {Role::Result, kinds, {Field::Dest}}; }
constexpr OperandSpec srcA(Kinds kinds, Role role = Role::Source) { return {role, kinds, {Field::SrcA}}; }
constexpr OperandSpec srcB(Kinds kinds, Role role = Role::Source) { return {role, kinds, {Field::SrcB}}; }
constexpr OperandSpec srcC(Kinds kinds, Role role = Role::Source) { return {role, kinds, {Field::SrcC}}; }
constexpr OperandSpec srcD(Kinds kinds) { return {Role::Source, kinds, {Field::SrcD}}; }

constexpr uint32_t hardwareSet(Register first, unsigned count = 1) { return ((1U << count) - 1) << first.number; }

// An immediate dimmask, or also a mask register if the form has a bit to say so.
constexpr OperandSpec dimMask(Field field, std::optional<Bits> registerFlag, Spelling spelling = Spelling::Leading) {
  return {.role = Role::Lanes,
          .kinds = registerFlag ? kDimMask | kHardware : kDimMask,
          .bits = {field, 2, kDims},
          .coding = Coding::Number,
          .spelling = spelling,
          .hardware = hardwareSet(kFirstMask, kMaskRegisters),
          .bias = -kFirstMask.number,
          .registerFlag = registerFlag};
}

constexpr Bits switchBits(uint8_t shift, uint8_t width = 1) { return {Field::Switches, shift, width}; }
constexpr OperandSpec kSpuDimMask = dimMask(Field::Switches, switchBits(1));

// Switches.

inline SwitchSpec flag(Option option, std::string_view word, Bits bits) { return {option, bits, {{word, 1}}}; }

// A switch that makes this form differ from its neighbours.
inline SwitchSpec variant(Option option, std::string_view word, Bits bits) {
  return {.option = option, .bits = bits, .words = {{word, 1}}, .selectsForm = true};
}

inline SwitchSpec number(Option option, std::vector<std::string_view> keys, Bits bits) {
  return {.option = option, .bits = bits, .keys = std::move(keys), .alwaysPrinted = true};
}

struct Comparison {
  Condition condition;
  std::string_view compare;
  std::string_view select;
};

constexpr auto kComparisons = std::to_array<Comparison>({
    {Condition::Equal, "cmp_eq", "sel_eq"},
    {Condition::NotEqual, "cmp_neq", "sel_neq"},
    {Condition::Less, "cmp_less", "sel_less"},
    {Condition::LessEqual, "cmp_leq", "sel_leq"},
    {Condition::Greater, "cmp_grt", "sel_grt"},
    {Condition::GreaterEqual, "cmp_geq", "sel_geq"},
});

}  // namespace opentpc::isa::table

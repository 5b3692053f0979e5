#pragma once

#include "table/table.h"

// Shorthand for the rows that the SPU and the VPU have in common.
namespace opentpc::isa::table {

// What differs between the scalar and the vector form of one operation.
struct Unit {
  Slot slot;
  Kinds value;
  Kinds second;
  Kinds predicate;
  Register carry;
  Reader reader;
  Kinds guards;
};

constexpr Unit kScalarUnit{Spu, kS, kScalarOrNumber, kSP, kScalarCarry, ScalarAlu, kSP};
constexpr Unit kVectorUnit{Vpu, kV, kVectorOrBroadcast, kVP, kVectorCarry, VectorAlu, kAnyPredicate};
inline constexpr std::array kUnits = {kScalarUnit, kVectorUnit};

struct Result {
  uint8_t latency;
  Datapath datapath = Datapath::Plain;
};

constexpr Result kValue{4};
constexpr Result kFused{6, Datapath::Fused};
constexpr Result kFusedF16{6, Datapath::FusedF16};

inline Form row(const Unit& unit, std::string_view mnemonic, Operation operation, TypeSpec types,
                std::vector<OperandSpec> operands, std::vector<SwitchSpec> switches = {}, Result ready = kValue) {
  return {unit.slot,
          mnemonic,
          operation,
          types,
          std::move(operands),
          std::move(switches),
          {unit.reader, ready.latency, ready.datapath},
          unit.guards};
}

inline std::vector<OperandSpec> unary(const Unit& unit) { return {result(unit.value), srcA(unit.value)}; }
inline std::vector<OperandSpec> binary(const Unit& unit) {
  return {result(unit.value), srcA(unit.value), srcB(unit.second)};
}

inline std::vector<OperandSpec> withFourSources(const OperandSpec& dest, Role third = Role::Source) {
  return {dest, srcA(kV), srcB(kVectorOrBroadcast), srcC(kV, third), srcD(kVectorOrBroadcast)};
}

inline SwitchSpec negate() { return flag(Option::Negate, "neg", switchBits(1)); }
inline SwitchSpec saturate() { return {Option::Saturate, switchBits(0), {{"st", 1}, {"sat", 1}}}; }
inline SwitchSpec roundHalfUp() { return flag(Option::RoundHalfUp, "rhu", switchBits(1)); }
inline SwitchSpec x2() { return variant(Option::X2, "x2", switchBits(4)); }

}  // namespace opentpc::isa::table

#include "opentpc/isa/latency.h"
#include "table/units.h"

// Sums, order, bits and comparisons, in the SPU and the VPU.
namespace opentpc::isa::table {
namespace {

using enum Operation;

constexpr Result kPredicate{2};

std::vector<OperandSpec> binaryWithCarry(const Unit& unit) {
  const OperandSpec carry{
      .kinds = kHardware, .coding = Coding::None, .spelling = Spelling::Hidden, .hardware = hardwareSet(unit.carry)};
  std::vector<OperandSpec> operands = binary(unit);
  operands.push_back(carry);
  operands.back().onlyWith = Option::CarryIn;
  operands.push_back(carry);
  operands.back().role = Role::Result;
  operands.back().onlyWithout = Option::NoCarryOut;
  return operands;
}

void addSums(Rows& rows, const Unit& unit) {
  for (const auto& [types, ready] : {std::pair{kF32 | kBf16, kValue}, {kF16, kFusedF16}, {kF8, kFused}}) {
    std::vector<OperandSpec> operands = binary(unit);
    if (ready.datapath != Datapath::Plain) operands[1].role = Role::Addend;
    rows.push_back(row(unit, "add", Add, types, operands, {}, ready));
    rows.push_back(row(unit, "sub", Sub, types, operands, {negate()}, ready));
  }
  rows.push_back(row(unit, "add", Add, kIntegers, binaryWithCarry(unit),
                     {saturate(), flag(Option::CarryIn, "carry", switchBits(1)),
                      flag(Option::NoCarryOut, "no_carry_gen", switchBits(2))}));
  rows.push_back(row(unit, "sub", Sub, kIntegers, binaryWithCarry(unit),
                     {saturate(), negate(), flag(Option::NoCarryOut, "no_borrow_gen", switchBits(2)),
                      flag(Option::CarryIn, "borrow", switchBits(3))}));
  if (unit.slot != Vpu) return;
  const std::vector pairs = {result(kD), srcA(kD, Role::Addend), srcB(kVectorOrBroadcast), srcD(kVectorOrBroadcast)};
  rows.push_back(row(unit, "add", Add, kF32, pairs, {x2()}, kFused));
  rows.push_back(row(unit, "sub", Sub, kF32, pairs, {negate(), x2()}, kFused));
}

void addOrder(Rows& rows, const Unit& unit) {
  rows.push_back(row(unit, "max", Max, kNumbers, binary(unit)));
  rows.push_back(row(unit, "min", Min, kNumbers, binary(unit)));
  rows.push_back(row(unit, "abs", Abs, kNumbers, unary(unit), {flag(Option::NoSaturate, "no_sat", switchBits(0))}));
}

void addLogic(Rows& rows, const Unit& unit) {
  const std::vector predicates = {result(unit.predicate), srcA(unit.predicate), srcB(unit.predicate)};
  for (const auto& [mnemonic, operation] : {std::pair{"and", And}, {"or", Or}, {"xor", Xor}}) {
    std::vector<SwitchSpec> switches;
    if (operation == And && unit.slot == Vpu) switches = {flag(Option::AndNot, "andn", switchBits(1))};
    rows.push_back(row(unit, mnemonic, operation, kNumbers, binary(unit), switches));
    rows.push_back(row(unit, mnemonic, operation, kBits, predicates, switches, kPredicate));
  }
  rows.push_back(row(unit, "not", Not, kNumbers, unary(unit)));
  rows.push_back(row(unit, "not", Not, kBits, {result(unit.predicate), srcA(unit.predicate)}, {}, kPredicate));

  const SwitchSpec set = number(Option::BitValue, {"set"}, switchBits(0));
  rows.push_back(row(unit, "popcnt", CountBits, kNumbers, unary(unit), {set}));
  rows.push_back(row(unit, "find_first", FindFirst, kNumbers, unary(unit),
                     {set, oneOf(Option::FromMsb, switchBits(1), {{"start_lsb", 0}, {"start_msb", 1}})}));
  rows.push_back(row(unit, "brev", ReverseBits, kNumbers, {result(unit.value), srcA(unit.value | kS)}));
}

void addShifts(Rows& rows, const Unit& unit) {
  rows.push_back(row(unit, "shl", Shl, kNumbers, binary(unit)));
  rows.push_back(row(unit, "shr", Shr, kNumbers, binary(unit)));
  rows.push_back(row(unit, "ash", Ash, kIntegers, binary(unit), {roundHalfUp()}));
  rows.back().constants = {{switchBits(0), 1}};
  if (unit.slot != Vpu) return;
  rows.push_back(row(unit, "ash", Ash, kIntegers32, {result(kV), srcA(kD), srcB(kVectorOrBroadcast)},
                     {roundHalfUp(), variant(Option::RoundKept, "rhaz_rs", switchBits(2))}));
  rows.back().constants = {{switchBits(0), 1}};
}

void addComparisons(Rows& rows, const Unit& unit) {
  for (const Comparison& comparison : kComparisons) {
    std::vector<SwitchSpec> switches;
    if (comparison.condition == Condition::Equal)
      switches = {flag(Option::MaskEqualsZero, "mask_eq_zero", switchBits(0))};
    const auto add = [&](std::string_view mnemonic, Operation operation, std::vector<OperandSpec> operands,
                         Result ready) {
      rows.push_back(row(unit, mnemonic, operation, kNumbers, std::move(operands), switches, ready));
      rows.back().condition = comparison.condition;
    };
    add(comparison.compare, Compare, {result(unit.predicate), srcA(unit.value), srcB(unit.second)}, kPredicate);
    if (unit.slot != Vpu) continue;
    add(comparison.select, Select, withFourSources(result(kV)), kValue);
    if (!comparison.selectPair.empty()) add(comparison.selectPair, SelectPair, withFourSources(result(kD)), kValue);
  }
}

void addDivision(Rows& rows) {
  constexpr TypeSpec kUnsigned = typed({Type::U8, Type::U16, Type::U32});
  constexpr Result kQuotient{kDivideLatency, Datapath::Divider};
  rows.push_back(row(kScalarUnit, "udiv", Divide, kUnsigned, {result(kS), srcA(kS), srcB(kS)},
                     {oneOf(Option::Remainder, switchBits(0), {{"div", 0}, {"mod", 1}})}, kQuotient));
  rows.push_back(row(kScalarUnit, "udiv", Divide, kUnsigned, {result(kZ), srcA(kS), srcB(kS)},
                     {variant(Option::Both, "both_div_mod", switchBits(1))}, kQuotient));
}

}  // namespace

void addArithmetic(Rows& rows) {
  for (const Unit& unit : kUnits) {
    addSums(rows, unit);
    addOrder(rows, unit);
    addLogic(rows, unit);
    addShifts(rows, unit);
    addComparisons(rows, unit);
  }
  addDivision(rows);
}

}  // namespace opentpc::isa::table

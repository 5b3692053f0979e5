#include "table/table.h"

// Operations that work on each element alone, in the SPU and the VPU.
namespace opentpc::isa::table {
namespace {

using enum Operation;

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

struct Result {
  uint8_t latency;
  bool fused = false;
};

constexpr Result kValue{4};
constexpr Result kFused{6, true};
constexpr Result kPredicate{2};

Form row(const Unit& unit, std::string_view mnemonic, Operation operation, TypeSpec types,
         std::vector<OperandSpec> operands, std::vector<SwitchSpec> switches = {}, Result ready = kValue) {
  return {unit.slot,
          mnemonic,
          operation,
          types,
          std::move(operands),
          std::move(switches),
          {unit.reader, ready.latency, ready.fused},
          unit.guards};
}

std::vector<OperandSpec> unary(const Unit& unit) { return {result(unit.value), srcA(unit.value)}; }
std::vector<OperandSpec> binary(const Unit& unit) { return {result(unit.value), srcA(unit.value), srcB(unit.second)}; }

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

constexpr OperandSpec accumulator(Kinds kinds) { return {Role::Accumulator, kinds, {Field::Dest}}; }

SwitchSpec negate() { return flag(Option::Negate, "neg", switchBits(1)); }

SwitchSpec rounding() {
  return {.option = Option::Rounding,
          .bits = switchBits(0, 3),
          .words = {{"rhne", 0},
                    {"rne", 0},
                    {"rz", 1},
                    {"ru", 2},
                    {"rd", 3},
                    {"sr", 4},
                    {"default", 5},
                    {"rhaz", 6},
                    {"sr_rne", 7}},
          .keys = {"rm"},
          .whenAbsent = static_cast<uint8_t>(Rounding::FromCsr),
          .printsBare = true};
}

SwitchSpec targetType(bool alwaysPrinted) {
  return {.option = Option::TargetType,
          .bits = {Field::SrcB, 0, 4},
          .words = {{"fp32", 0}, {"int32", 2}, {"uint32", 3}},
          .keys = {"target_type"},
          .alwaysPrinted = alwaysPrinted};
}

void addSumsAndProducts(Rows& rows, const Unit& unit) {
  const SwitchSpec saturate{Option::Saturate, switchBits(0), {{"st", 1}, {"sat", 1}}};
  rows.push_back(row(unit, "add", Add, kFloat, binary(unit)));
  rows.push_back(row(unit, "add", Add, kIntegers, binaryWithCarry(unit),
                     {saturate, flag(Option::CarryIn, "carry", switchBits(1)),
                      flag(Option::NoCarryOut, "no_carry_gen", switchBits(2))}));
  rows.push_back(row(unit, "sub", Sub, kFloat, binary(unit), {negate()}));
  rows.push_back(row(unit, "sub", Sub, kIntegers, binaryWithCarry(unit),
                     {saturate, negate(), flag(Option::NoCarryOut, "no_borrow_gen", switchBits(2)),
                      flag(Option::CarryIn, "borrow", switchBits(3))}));
  rows.push_back(row(unit, "mul", Mul, kFloat, binary(unit), {}, kFused));
  rows.push_back(row(unit, "mac", Mac, kFloat, {accumulator(unit.value), srcA(unit.value), srcB(unit.second)},
                     {negate()}, kFused));
  rows.push_back(row(unit, "max", Max, kWords, binary(unit)));
  rows.push_back(row(unit, "min", Min, kWords, binary(unit)));
  rows.push_back(row(unit, "abs", Abs, kWords, unary(unit), {flag(Option::NoSaturate, "no_sat", switchBits(0))}));
}

void addLogic(Rows& rows, const Unit& unit) {
  const std::vector predicates = {result(unit.predicate), srcA(unit.predicate), srcB(unit.predicate)};
  for (const auto& [mnemonic, operation] : {std::pair{"and", And}, {"or", Or}, {"xor", Xor}}) {
    std::vector<SwitchSpec> switches;
    if (operation == And && unit.slot == Vpu) switches = {flag(Option::AndNot, "andn", switchBits(1))};
    rows.push_back(row(unit, mnemonic, operation, kWords, binary(unit), switches));
    rows.push_back(row(unit, mnemonic, operation, kBits, predicates, switches, kPredicate));
  }
  rows.push_back(row(unit, "not", Not, kWords, unary(unit)));
  rows.push_back(row(unit, "not", Not, kBits, {result(unit.predicate), srcA(unit.predicate)}, {}, kPredicate));
  rows.push_back(row(unit, "shl", Shl, kWords, binary(unit)));
  rows.push_back(row(unit, "shr", Shr, kWords, binary(unit)));
  rows.push_back(row(unit, "ash", Ash, kIntegers, binary(unit), {flag(Option::RoundHalfUp, "rhu", switchBits(1))}));
  rows.back().constants = {{switchBits(0), 1}};
}

void addComparisons(Rows& rows, const Unit& unit) {
  for (const Comparison& comparison : kComparisons) {
    std::vector<SwitchSpec> switches;
    if (comparison.condition == Condition::Equal)
      switches = {flag(Option::MaskEqualsZero, "mask_eq_zero", switchBits(0))};
    rows.push_back(row(unit, comparison.compare, Compare, kWords,
                       {result(unit.predicate), srcA(unit.value), srcB(unit.second)}, switches, kPredicate));
    rows.back().condition = comparison.condition;
    if (unit.slot != Vpu) continue;
    rows.push_back(row(unit, comparison.select, Select, kWords,
                       {result(kV), srcA(kV), srcB(kVectorOrBroadcast), srcC(kV), srcD(kVectorOrBroadcast)}, switches));
    rows.back().condition = comparison.condition;
  }
}

void addConversions(Rows& rows, const Unit& unit) {
  rows.push_back(row(unit, "convert", Convert, kWords, unary(unit),
                     {targetType(true), rounding(), flag(Option::ClipInfinity, "clip_fp", switchBits(4))}));
  if (unit.slot == Vpu) rows.back().constants = {{{Field::SrcB, 6, 1}, 1}};
  rows.push_back(row(unit, "nearbyint", NearbyInt, kFloat, unary(unit), {targetType(false), rounding()}));
}

void addIntegerProducts(Rows& rows) {
  const SwitchSpec keep{Option::WideProduct, switchBits(0, 2), {{"keep_rs", 2}, {"keep_rs_for_add", 3}}};
  rows.push_back(
      row(kScalarUnit, "mul", Mul, kIntegers, binary(kScalarUnit), {flag(Option::Upper32, "upper32", switchBits(2))}));
  rows.push_back(row(kVectorUnit, "mul", Mul, kIntegers, binary(kVectorUnit),
                     {variant(Option::WideProduct, "double_and_round32", switchBits(0, 2))}));
  rows.push_back(row(kVectorUnit, "mul", Mul, kIntegers, {result(kD), srcA(kV), srcB(kVectorOrBroadcast)}, {keep}));
}

// MADD, and the forms that do two f32 operations at once. All of these go through the multiply-add unit.
void addFusedVectorForms(Rows& rows) {
  const auto add = [&](std::string_view mnemonic, Operation operation, std::vector<OperandSpec> operands,
                       std::vector<SwitchSpec> switches) {
    rows.push_back(row(kVectorUnit, mnemonic, operation, kFloat, std::move(operands), std::move(switches), kFused));
  };
  const SwitchSpec x2 = variant(Option::X2, "x2", switchBits(4));
  const Kinds pairOrBroadcast = kD | kScalarOrNumber;
  const OperandSpec b = srcB(kVectorOrBroadcast);
  const OperandSpec d = srcD(kVectorOrBroadcast);
  add("madd", Madd, {result(kV), srcA(kV), b, srcC(kV, Role::Addend)}, {negate()});
  add("add", Add, {result(kD), srcA(kD, Role::Addend), b, d}, {x2});
  add("sub", Sub, {result(kD), srcA(kD, Role::Addend), b, d}, {negate(), x2});
  add("mul", Mul, {result(kD), srcA(pairOrBroadcast), b, d}, {x2});
  add("mac", Mac, {accumulator(kD), srcA(pairOrBroadcast), b, d}, {negate(), x2});
  add("madd", Madd, {result(kD), srcA(pairOrBroadcast), b, srcC(pairOrBroadcast, Role::Addend), d}, {negate(), x2});
}

}  // namespace

void addArithmetic(Rows& rows) {
  for (const Unit& unit : {kScalarUnit, kVectorUnit}) {
    addSumsAndProducts(rows, unit);
    addLogic(rows, unit);
    addComparisons(rows, unit);
    addConversions(rows, unit);
  }
  addIntegerProducts(rows);
  addFusedVectorForms(rows);
}

}  // namespace opentpc::isa::table

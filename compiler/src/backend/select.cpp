#include "backend/select.h"

#include <fmt/format.h>
#include <llvm/ADT/TypeSwitch.h>

#include <map>

namespace opentpc::compiler::backend {
namespace {

using isa::Operand;
using isa::RegisterFile;
using isa::Type;
using mlir::Value;
using tpc::Alu;

// A vector product of integers fills a pair. These few take turns, so that no other value needs an even register.
constexpr unsigned kProductPairs = 4;

// How many instructions a constant's register waits for another reader.
constexpr size_t kConstantLifetime = 32;

// An operand, or a register that is yet to be chosen.
struct Place {
  Operand fixed;
  std::optional<VirtualRegister> reg;

  Place() = default;
  Place(Operand operand) : fixed(operand) {}
  Place(isa::Register physical) : fixed(Operand::of(physical)) {}
  explicit Place(VirtualRegister number) : reg(number) {}

  bool isNumber() const { return fixed.kind == isa::kind::kNumber; }
  bool operator==(const Place&) const = default;
};

constexpr Operand kLabel{.kind = isa::kind::kLabel};

Type typeOf(tpc::LaneType lanes) { return *isa::findType(stringifyEnum(lanes)); }

RegisterFile fileOf(Value value) {
  if (mlir::isa<tpc::VectorType>(value.getType())) return RegisterFile::Vector;
  return mlir::isa<tpc::ScalarType>(value.getType()) ? RegisterFile::Scalar : RegisterFile::Index;
}

bool commutes(Alu kind) {
  return llvm::is_contained({Alu::Add, Alu::Mul, Alu::MulHigh, Alu::Max, Alu::Min, Alu::And, Alu::Or, Alu::Xor}, kind);
}

// Writing the carry register would tie all sums and differences into one order.
std::vector<std::string> withoutCarry(Alu kind, Type type) {
  if (type == Type::F32 || (kind != Alu::Add && kind != Alu::Sub)) return {};
  return {kind == Alu::Add ? "no_carry_gen" : "no_borrow_gen"};
}

// Whether the op may overwrite the value's register.
bool diesAt(Value value, mlir::Operation* op) {
  mlir::Block* block = op->getBlock();
  return value.getParentBlock() == block && llvm::none_of(value.getUsers(), [&](mlir::Operation* user) {
           return op->isBeforeInBlock(block->findAncestorOpInBlock(*user));
         });
}

unsigned levelsOf(tpc::LoopOp loop) {
  unsigned inner = 0;
  for (const tpc::LoopOp child : loop.getBody()->getOps<tpc::LoopOp>()) inner = std::max(inner, levelsOf(child));
  return inner + 1;
}

class Selector {
 public:
  explicit Selector(unsigned hardwareLevels) : hardwareLevels_(hardwareLevels), code_{.blocks = {{}}} {}

  MachineCode run(tpc::KernelOp kernel) {
    selectBlock(*kernel.getBody());
    return std::move(code_);
  }

 private:
  void selectBlock(mlir::Block& block) {
    for (mlir::Operation& op : block)
      llvm::TypeSwitch<mlir::Operation*>(&op)
          .Case<tpc::ConstantOp, tpc::ArgumentOp, tpc::BoxOp, tpc::LaneIdOp, tpc::IndexAddOp, tpc::IndexMulOp,
                tpc::IndexSetOp, tpc::IndexGetOp, tpc::LoadOp, tpc::LoadElementOp, tpc::StoreOp, tpc::AluOp,
                tpc::MultiplyAddOp, tpc::SelectOp, tpc::ConvertOp, tpc::RoundOp, tpc::SplatOp, tpc::SwapDualGroupsOp,
                tpc::LoopOp, tpc::YieldOp>([&](auto typed) { this->select(typed); });
  }

  Place newRegister(RegisterFile file) {
    code_.files.push_back(file);
    return Place(static_cast<VirtualRegister>(code_.files.size() - 1));
  }

  MachineInstruction& emit(std::string mnemonic, std::optional<Type> type, std::initializer_list<Place> operands,
                           std::vector<std::string> switches = {}) {
    MachineInstruction instruction{{.mnemonic = std::move(mnemonic), .type = type, .switches = std::move(switches)}};
    for (const Place& place : operands) {
      if (place.reg) instruction.uses.push_back({*place.reg, instruction.statement.operands.size()});
      instruction.statement.operands.push_back(place.fixed);
    }
    return code_.blocks.back().instructions.emplace_back(std::move(instruction));
  }

  static void guard(MachineInstruction& instruction, const Place& predicate, bool polarity) {
    instruction.statement.predicate = isa::Predicate{.negated = polarity};
    if (predicate.reg) instruction.uses.push_back({*predicate.reg});
  }

  void move(const Place& to, const Place& from) {
    const bool isVector = from.reg ? code_.files[*from.reg] == RegisterFile::Vector : from.fixed.kind == isa::kind::kV;
    emit("mov", isVector ? std::nullopt : std::optional(Type::I32), {to, from});
  }

  // Ends the block, which then leads to a new one.
  size_t startBlock() {
    code_.blocks.back().successors.push_back(code_.blocks.size());
    code_.blocks.emplace_back();
    constants_.clear();
    return code_.blocks.size() - 1;
  }

  Place placeOf(Value value) const { return places_.at(value); }

  // For an operand that cannot be an immediate.
  Place inRegister(Value value) {
    const Place place = placeOf(value);
    if (!place.isNumber()) return place;
    const size_t now = code_.blocks.back().instructions.size();
    auto& [reg, lastUse] = constants_[{fileOf(value), place.fixed.value}];
    if (!reg.reg || now - lastUse > kConstantLifetime) {
      reg = newRegister(fileOf(value));
      move(reg, place);
    }
    lastUse = now;
    return reg;
  }

  // An update of a loop's carried value stays in its register, so that the end of the loop need not move it back.
  Place resultOf(mlir::Operation* op) {
    const Value result = op->getResult(0);
    for (const Value operand : llvm::reverse(op->getOperands())) {
      const Place place = placeOf(operand);
      if (llvm::is_contained(carried_, place) && diesAt(operand, op)) return places_[result] = place;
    }
    return places_[result] = newRegister(fileOf(result));
  }

  // Only the second factor or term can be an immediate.
  std::pair<Value, Value> constantLast(Value a, Value b) const {
    return placeOf(a).isNumber() ? std::pair(b, a) : std::pair(a, b);
  }

  void select(tpc::ConstantOp op) { places_[op] = Operand::number(op.getBits()); }
  void select(tpc::ArgumentOp op) { places_[op] = isa::Register{RegisterFile::Scalar, 0} + op.getNumber(); }
  void select(tpc::LaneIdOp op) { places_[op] = isa::kLaneId32; }

  void select(tpc::BoxOp op) {
    places_[op.getOffset()] = isa::Register{RegisterFile::Index, 0};
    places_[op.getSize()] = isa::Register{RegisterFile::Index, 1};
  }

  // The machine has no income: an instruction leaves the other lanes of its destination as they are.
  template <typename Op>
  void selectIndexOp(Op op, llvm::function_ref<MachineInstruction&(const Place& result, Operand lanes)> emitOp) {
    const Place income = placeOf(op.getIncome());
    const bool isGuarded = op.getPredicate() || op.getPolarity();
    Place result = income;
    if (!income.reg || !diesAt(op.getIncome(), op)) {
      result = newRegister(RegisterFile::Index);
      const uint32_t kept = isa::kAllDims & ~(isGuarded ? 0 : op.getDimmask());
      if (kept != 0) emit("mov", std::nullopt, {Operand::dimMask(kept), result, income});
    }
    guard(emitOp(result, Operand::dimMask(op.getDimmask())), places_.lookup(op.getPredicate()), op.getPolarity());
    places_[op] = result;
  }

  template <typename Op>
  void selectIndexArithmetic(Op op, const char* mnemonic) {
    selectIndexOp(op, [&](const Place& result, Operand lanes) -> MachineInstruction& {
      return emit(mnemonic, Type::I32, {lanes, result, placeOf(op.getA()), placeOf(op.getB())});
    });
  }

  void select(tpc::IndexAddOp op) { selectIndexArithmetic(op, "add"); }
  void select(tpc::IndexMulOp op) { selectIndexArithmetic(op, "mul"); }

  void select(tpc::IndexSetOp op) {
    selectIndexOp(op, [&](const Place& result, Operand lanes) -> MachineInstruction& {
      return emit("set_indx", std::nullopt, {result, lanes, placeOf(op.getA())});
    });
  }

  void select(tpc::IndexGetOp op) {
    emit("mov_irf_dim", std::nullopt, {Operand::number(op.getDim()), resultOf(op), placeOf(op.getCoords())});
  }

  void select(tpc::LoadOp op) {
    auto& load =
        emit("ld_tnsr", std::nullopt, {resultOf(op), Operand::number(op.getTensor()), placeOf(op.getCoords())});
    if (op.getBytes() < 4) load.statement.switches = {"unpack", fmt::format("unpck_{}_to_32", 8 * op.getBytes())};
  }

  void select(tpc::LoadElementOp op) {
    const Place address = newRegister(RegisterFile::Address);
    emit("gen_addr", std::nullopt, {address, Operand::number(op.getTensor()), placeOf(op.getCoords())});
    emit("ld_g", std::nullopt, {resultOf(op), address});
  }

  void select(tpc::StoreOp op) {
    auto& store = emit("st_tnsr", std::nullopt,
                       {Operand::number(op.getTensor()), placeOf(op.getCoords()), inRegister(op.getValue())});
    if (op.getBytes() < 4) store.statement.switches = {"pack", fmt::format("pck_32_to_{}", 8 * op.getBytes())};
  }

  void select(tpc::AluOp op) {
    const Alu kind = op.getKind();
    const auto [a, b] = commutes(kind) ? constantLast(op.getA(), op.getB()) : std::pair(op.getA(), op.getB());
    const Type type = typeOf(op.getLanes());
    if ((kind != Alu::Mul && kind != Alu::MulHigh) || type == Type::F32 || fileOf(op) == RegisterFile::Scalar) {
      emit(stringifyEnum(kind).str(), type, {resultOf(op), inRegister(a), placeOf(b)}, withoutCarry(kind, type));
      return;
    }
    const isa::Register pair = isa::Register{RegisterFile::Vector, 0} + 2 * (products_++ % kProductPairs);
    emit("mul", type, {Operand::of({pair, 2}), inRegister(a), placeOf(b)});
    move(resultOf(op), pair + (kind == Alu::MulHigh ? 1 : 0));
  }

  void select(tpc::MultiplyAddOp op) {
    const auto [a, b] = constantLast(op.getA(), op.getB());
    auto& madd = emit("madd", Type::F32, {resultOf(op), inRegister(a), placeOf(b), inRegister(op.getC())});
    if (op.getNegate()) madd.statement.switches = {"neg"};
  }

  void select(tpc::SelectOp op) {
    const std::string comparison = stringifyEnum(op.getComparison()).str();
    const bool testsBits = op.getComparison() == tpc::Comparison::Disjoint;
    const Place b = placeOf(op.getB());
    auto& sel = emit(testsBits ? "sel_eq" : "sel_" + comparison, typeOf(op.getLanes()),
                     {resultOf(op), inRegister(op.getA()), b, inRegister(op.getIfTrue()),
                      b.isNumber() ? inRegister(op.getIfFalse()) : placeOf(op.getIfFalse())});
    if (testsBits) sel.statement.switches = {comparison};
  }

  void select(tpc::ConvertOp op) {
    std::vector<std::string> switches = {"target_type=fp32", "rhne"};
    if (op.getTo() != tpc::LaneType::F32)
      switches = {op.getTo() == tpc::LaneType::I32 ? "target_type=int32" : "target_type=uint32", "rz"};
    emit("convert", typeOf(op.getFrom()), {resultOf(op), inRegister(op.getA())}, switches);
  }

  void select(tpc::RoundOp op) {
    emit("nearbyint", Type::F32, {resultOf(op), inRegister(op.getA())}, {stringifyEnum(op.getRounding()).str()});
  }

  void select(tpc::SplatOp op) { move(resultOf(op), placeOf(op.getA())); }

  void select(tpc::SwapDualGroupsOp op) {
    std::vector<std::string> switches = {"all"};
    for (unsigned group = 0; group < 4; ++group) {
      switches.push_back(fmt::format("sdg{}={}", group, group ^ op.getFlip()));
      switches.push_back(fmt::format("weg{}=3", group));
    }
    emit("mov_dg", std::nullopt, {resultOf(op), inRegister(op.getA()), Operand::number(~0U)}, switches);
  }

  void select(tpc::LoopOp op) {
    std::vector<Place> carried;
    for (const auto [initial, argument, result] :
         llvm::zip(op.getInitial(), op.getBody()->getArguments().drop_front(), op.getFinal())) {
      carried.push_back(newRegister(RegisterFile::Vector));
      move(carried.back(), placeOf(initial));
      places_[argument] = carried.back();
      places_[result] = carried.back();
    }
    std::swap(carried, carried_);
    if (levelsOf(op) <= hardwareLevels_)
      selectHardwareLoop(op);
    else
      selectJumpingLoop(op);
    std::swap(carried, carried_);
  }

  void selectHardwareLoop(tpc::LoopOp op) {
    const size_t head = startBlock();
    const Operand less{.kind = isa::kind::kCondition, .value = static_cast<uint32_t>(isa::Condition::Less)};
    emit("loop", std::nullopt,
         {placeOf(op.getStart()), placeOf(op.getBound()), Operand::number(op.getStep()), less, kLabel});
    const size_t body = startBlock();
    places_[op.getBody()->getArgument(0)] = isa::Register{RegisterFile::Scalar, isa::kFirstLoopCounter} + openLoops_++;
    selectBlock(*op.getBody());
    --openLoops_;
    code_.blocks.back().successors.push_back(body);
    link(head, startBlock());
  }

  void selectJumpingLoop(tpc::LoopOp op) {
    const Place counter = newRegister(RegisterFile::Scalar);
    const Place goesOn = newRegister(RegisterFile::ScalarPredicate);
    places_[op.getBody()->getArgument(0)] = counter;
    move(counter, placeOf(op.getStart()));
    const size_t test = startBlock();
    emit("cmp_less", Type::I32, {goesOn, counter, placeOf(op.getBound())});
    const size_t leave = startBlock();
    guard(emit("jmpr", std::nullopt, {kLabel}), goesOn, /*polarity=*/true);
    startBlock();
    selectBlock(*op.getBody());
    emit("add", Type::I32, {counter, counter, Operand::number(op.getStep())}, withoutCarry(Alu::Add, Type::I32));
    const size_t repeat = startBlock();
    emit("jmpr", std::nullopt, {kLabel});
    link(repeat, test);
    link(leave, startBlock());
  }

  void link(size_t from, size_t to) {
    code_.blocks[from].labelled = to;
    code_.blocks[from].successors.push_back(to);
  }

  void select(tpc::YieldOp op) {
    // A value in another one's register is saved first, since the moves below may overwrite it.
    std::vector<Place> sources;
    for (const auto [value, home] : llvm::zip(op.getValues(), carried_)) {
      sources.push_back(placeOf(value));
      if (sources.back() == home || !llvm::is_contained(carried_, sources.back())) continue;
      sources.back() = newRegister(RegisterFile::Vector);
      move(sources.back(), placeOf(value));
    }
    for (const auto [source, home] : llvm::zip(sources, carried_))
      if (source != home) move(home, source);
  }

  unsigned hardwareLevels_;
  MachineCode code_;
  llvm::DenseMap<Value, Place> places_;
  std::map<std::pair<RegisterFile, uint32_t>, std::pair<Place, size_t>> constants_;  // with their last use
  std::vector<Place> carried_;                                                       // by the innermost open loop
  unsigned openLoops_ = 0;
  unsigned products_ = 0;
};

}  // namespace

MachineCode selectInstructions(tpc::KernelOp kernel, unsigned hardwareLevels) {
  return Selector(hardwareLevels).run(kernel);
}

}  // namespace opentpc::compiler::backend

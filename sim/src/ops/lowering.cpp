#include "ops/lowering.h"

#include <fmt/format.h>

#include <algorithm>

#include "ops/handlers.h"

namespace opentpc::sim {
namespace {

using isa::Operation;
using isa::Option;
using isa::Role;

bool usesMissingRegister(const isa::Instruction& instruction) {
  constexpr std::array kRandomSources = {isa::kLfsr, isa::kLfsrNoChange, isa::kScalarLfsr, isa::kScalarLfsrNoChange};
  for (size_t i = 0; i < instruction.operands.size(); ++i) {
    const isa::Operand& operand = instruction.operands[i];
    if (!operand.isRegister()) continue;
    if (std::ranges::count(kRandomSources, operand.reg) > 0) return true;
    if (operand.reg == isa::kPc && instruction.form->operands[i].role == Role::Result) return true;
  }
  return false;
}

Handler findHandler(const isa::Instruction& instruction) {
  if (usesMissingRegister(instruction)) return nullptr;
  for (const auto find : {findLanewiseHandler, findMoveHandler, findLocalMemoryHandler, findElementAccessHandler,
                          findTensorAccessHandler, findControlHandler}) {
    if (const Handler handler = find(instruction)) return handler;
  }
  return nullptr;
}

// The predicate decides whether the rest is read at all, and scalars which lanes or which descriptor.
int readingOrder(const PlacedAccess& read) {
  if (read.role == Role::Guard) return 0;
  return isScalar(read.place) ? 1 : 2;
}

class OpBuilder {
 public:
  OpBuilder(const isa::Kernel& kernel, size_t bundle, const isa::Instruction& instruction)
      : kernel_(kernel),
        bundle_(bundle),
        instruction_(instruction),
        lowered_{{findHandler(instruction), &instruction}} {}

  LoweredInstruction build() && {
    if (!op_.run) refuse();
    const isa::Accesses accesses = isa::accessesOf(instruction_);
    for (const isa::Access& read : accesses.reads) lowered_.reads.push_back(placed(read));
    std::ranges::stable_sort(lowered_.reads, {}, readingOrder);
    for (const isa::Access& write : accesses.writes) lowered_.writes.push_back(placed(write));
    setResults();
    setSources();
    setGuard();
    return std::move(lowered_);
  }

 private:
  struct Source {
    size_t operand;
    unsigned member;  // of a pair
  };

  [[noreturn]] void refuse() const {
    throw isa::InputError({kernel_.path, instruction_.position},
                          fmt::format("running '{}' is not supported yet", isa::print(instruction_)));
  }

  static PlacedAccess placed(const isa::Access& access) {
    return {access, placeOf(access.reg), static_cast<uint16_t>(wordsOf(access.reg))};
  }

  void setResults() {
    const auto& specs = instruction_.form->operands;
    const auto first = std::ranges::find_if(
        specs, [](const auto& spec) { return spec.role == Role::Result || spec.role == Role::Accumulator; });
    if (first != specs.end() && isOnVectorPipe(instruction_.operands[first - specs.begin()].reg))
      op_.results[0] = op_.results[1] = kVectorSink;
    size_t next = 0;
    for (const PlacedAccess& write : lowered_.writes)
      op_.results[write.role == Role::Advanced ? Op::kAdvanced : next++] = write.place;
  }

  // In assembly order, but an addend first.
  std::vector<size_t> sourceOperands() const {
    std::vector<size_t> operands;
    for (size_t i = 0; i < instruction_.operands.size(); ++i) {
      const Role role = instruction_.form->operands[i].role;
      if (role != Role::Result && role != Role::Lanes)
        operands.insert(role == Role::Addend ? operands.begin() : operands.end(), i);
    }
    return operands;
  }

  // As the handler takes them.
  std::vector<Source> orderedSources() const {
    const std::vector<size_t> operands = sourceOperands();
    const auto width = [&](size_t operand) { return instruction_.operands[operand].group().count; };
    std::vector<Source> sources;
    if (instruction_.has(Option::X2) && instruction_.operation() != Operation::Move) {
      // The last two operands serve one half each.
      for (unsigned half = 0; half < 2; ++half) {
        for (size_t i = 0; i + 2 < operands.size(); ++i) sources.push_back({operands[i], half % width(operands[i])});
        sources.push_back({operands[operands.size() - 2 + half], 0});
      }
    } else {
      for (const size_t operand : operands) {
        for (unsigned member = 0; member < width(operand); ++member) sources.push_back({operand, member});
      }
    }
    if (instruction_.operation() == Operation::Sub && instruction_.has(Option::Negate)) {
      for (size_t first = 0; first + 1 < sources.size(); first += 2) std::swap(sources[first], sources[first + 1]);
    }
    return sources;
  }

  Place placeOfSource(const isa::Operand& operand, unsigned member) {
    if (operand.isRegister() && operand.reg != isa::kPc) return placeOf(operand.reg + member);
    if (isControl()) return kImmediate;  // their handlers take numbers from the instruction: a loop has three
    const uint32_t value = operand.isRegister() ? kernel_.addresses[bundle_] : operand.value;
    if (value < layout::kConstantCount) return constant(value);
    if (op_.immediate != 0 && op_.immediate != value) refuse();
    op_.immediate = value;
    return kImmediate;
  }

  void setSources() {
    if (isControl()) op_.immediate = bundle_;
    const std::vector<Source> sources = orderedSources();
    for (size_t i = 0; i < sources.size(); ++i) {
      op_.sources[i] = placeOfSource(instruction_.operands[sources[i].operand], sources[i].member);
      for (PlacedAccess& read : lowered_.reads) {
        if (read.role != Role::Guard && read.operand == sources[i].operand && read.place == op_.sources[i])
          read.sources |= 1U << i;
      }
    }
    for (size_t i = 0; i < instruction_.operands.size(); ++i) {
      if (instruction_.form->operands[i].role == Role::Lanes) op_.dimMask = placeOfSource(instruction_.operands[i], 0);
    }
  }

  bool isControl() const {
    const Operation operation = instruction_.operation();
    return operation == Operation::Loop || operation == Operation::JumpRelative || operation == Operation::JumpAbsolute;
  }

  void setGuard() {
    const isa::Predicate& predicate = instruction_.predicate;
    if (instruction_.operation() == Operation::Loop) {
      // A loop that is predicated off must still run, to skip its body.
      op_.sources.back() = placeOf(predicate.reg);
      if (predicate.reg != isa::kAlways) lowered_.reads.front().sources = 1U << (op_.sources.size() - 1);
    } else if (predicate.reg.file == isa::RegisterFile::VectorPredicate) {
      op_.byteMask = placeOf(predicate.reg);
      op_.masksBytes = true;
      op_.invertsByteMask = predicate.negated;
    } else {
      op_.guard = placeOf(predicate.reg);
      op_.polarity = predicate.negated;
    }
    // Lanes have 32 bits here, so their high part does not exist.
    if (instruction_.has(Option::High)) op_.dimMask = constant(0);
  }

  const isa::Kernel& kernel_;
  size_t bundle_;
  const isa::Instruction& instruction_;
  LoweredInstruction lowered_;
  Op& op_ = lowered_.op;
};

}  // namespace

std::vector<LoweredBundle> lower(const isa::Kernel& kernel) {
  std::vector<LoweredBundle> bundles(kernel.bundles.size());
  for (size_t i = 0; i < bundles.size(); ++i) {
    bundles[i].traffic = Traffic::of(kernel.bundles[i]);
    for (const auto& instruction : kernel.bundles[i].slots) {
      if (instruction) bundles[i].instructions.push_back(OpBuilder(kernel, i, *instruction).build());
    }
  }
  return bundles;
}

}  // namespace opentpc::sim

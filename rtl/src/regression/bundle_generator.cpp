#include "regression/bundle_generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "opentpc/isa/encoding.h"
#include "opentpc/rtl/engines.h"
#include "regression/conventions.h"
#include "regression/coverage_observer.h"

namespace opentpc::rtl {
namespace {

using namespace convention;
using namespace isa::kind;
using isa::Operand;
using isa::Operation;
using isa::RegisterFile;
using isa::Role;

// The forms of a slot by mnemonic, so that MOV's many forms do not crowd out the rest.
struct Choices {
  std::vector<const isa::Form*> onIrf;
  std::vector<std::vector<const isa::Form*>> others;
};

Choices choicesOf(isa::Slot slot, bool isForRtl) {
  constexpr std::array kControl = {Operation::Loop, Operation::JumpRelative, Operation::JumpAbsolute, Operation::Halt};
  Choices choices;
  std::map<std::string_view, std::vector<const isa::Form*>> byMnemonic;
  for (const isa::Form& form : isa::allForms()) {
    if (form.slot != slot || std::ranges::count(kControl, form.operation) > 0 || (isForRtl && !supports(form)))
      continue;
    (isIrfOperation(form) ? choices.onIrf : byMnemonic[form.mnemonic]).push_back(&form);
  }
  for (const auto& [mnemonic, forms] : byMnemonic)
    choices.others.insert(choices.others.end(), 1 + forms.size() / 4, forms);
  return choices;
}

std::array<Choices, isa::kSlots.size()> choicesOfSlots(bool isForRtl) {
  std::array<Choices, isa::kSlots.size()> choices;
  std::ranges::transform(isa::kSlots, choices.begin(), [&](isa::Slot slot) { return choicesOf(slot, isForRtl); });
  return choices;
}

unsigned drawSetBit(Random& random, uint32_t set) {
  for (unsigned skipped = random.below(std::popcount(set)); skipped > 0; --skipped) set &= set - 1;
  return std::countr_zero(set);
}

Operand registerOperand(RegisterFile file, unsigned number, uint8_t count = 1) {
  return Operand::of({{file, static_cast<uint8_t>(number)}, count});
}

bool isWritten(const isa::OperandSpec& spec) { return spec.role == Role::Result || spec.role == Role::Accumulator; }

// These make an instruction do nothing, often lead out of a tensor, or have no public meaning.
bool isRare(isa::Option option) {
  using enum isa::Option;
  return std::ranges::count(std::array{High, Bv64, OverrideType, Increment, Mmio, UpperHalf, PreLog, Optimized, Exp0},
                            option) > 0;
}

bool isTensorAccess(const isa::Form& form) {
  using enum Operation;
  return std::ranges::count(std::array{LoadTensor, StoreTensor, StoreSqueezed, StoreTensorScalar}, form.operation) > 0;
}

// These decide addresses, so only the program's own set-up writes them.
uint32_t withoutAddressing(uint32_t hardware) {
  for (const isa::Register reg : {isa::kPc, isa::kLoadTensorId, isa::kStoreTensorId, isa::kStoreRmw})
    hardware &= ~(1U << reg.number);
  return hardware;
}

}  // namespace

BundleGenerator::BundleGenerator(Random& random, Repertoire repertoire)
    : random_(random),
      isForRtl_(repertoire == Repertoire::Rtl),
      fill_(random.between(40, 100)),
      irfShare_(isForRtl_ ? random.pick(std::array{15, 60, 95}) : 15),
      pool_(random.pick(std::array{3, 6, 12, 40})),
      firstOfPool_(random.below(40)) {}

isa::Bundle BundleGenerator::draw(size_t position) {
  while (!recent_.empty() && position - recent_.front().position > isa::kMaxDistance) recent_.pop_front();
  isa::Bundle bundle;
  if (random_.percent(irfShare_ / 2)) bundle[isa::Slot::Spu] = drawProbe(position);
  const bool probes = bundle[isa::Slot::Spu].has_value();
  for (const isa::Slot slot : isa::kSlots) {
    if (random_.percent(fill_)) fill(bundle, slot, position);
  }
  for (const auto& instruction : bundle.slots) {
    if (!instruction) continue;
    for (const isa::Access& write : isa::accessesOf(*instruction).writes)
      recent_.push_back({position, write, !probes || instruction->form->slot != isa::Slot::Spu});
  }
  return bundle;
}

// The slot may stay empty, if nothing that is drawn fits beside the others.
void BundleGenerator::fill(isa::Bundle& bundle, isa::Slot slot, size_t position) {
  constexpr int kAttempts = 4;
  const isa::Predicate* shared =
      slot == isa::Slot::Store && bundle[isa::Slot::Load] ? &bundle[isa::Slot::Load]->predicate : nullptr;
  for (int attempt = 0; attempt < kAttempts && !bundle[slot]; ++attempt) {
    const isa::Form& form = drawForm(slot);
    for (int again = 0; again < 2 * kAttempts && !bundle[slot]; ++again) bundle[slot] = drawInstruction(form, shared);
    if (bundle[slot]) aimReads(*bundle[slot], position);
    if (isa::findClash(bundle)) bundle[slot].reset();
  }
}

// Few instructions read every lane of an index register without a bypass, which alone can be early for a fast write.
std::optional<isa::Instruction> BundleGenerator::drawProbe(size_t position) {
  std::vector<isa::Register> candidates;
  for (const RecentWrite& write : recent_) {
    const size_t slack = position - write.position + 1 - write.access.timing.latency;
    if (write.access.reg.file == RegisterFile::Index && write.isProbed && slack <= 2)
      candidates.push_back(write.access.reg);
  }
  if (candidates.empty()) return std::nullopt;
  const Operand first = Operand::of(random_.pick(candidates));
  const Operand second = Operand::of(random_.pick(candidates));
  return isa::match({.mnemonic = "xor",
                     .type = isa::Type::I32,
                     .operands = {Operand::dimMask(isa::kAllDims),
                                  registerOperand(RegisterFile::Index, random_.below(kFreeIndices)), first, second}},
                    isa::Slot::Spu);
}

isa::Predicate BundleGenerator::drawScalarPredicate() {
  if (random_.percent(4)) return {};
  return {isa::kAlways + drawNumber(isa::registerCount(RegisterFile::ScalarPredicate)), random_.percent(50)};
}

const isa::Form& BundleGenerator::drawForm(isa::Slot slot) {
  static const std::array kChoices = {choicesOfSlots(false), choicesOfSlots(true)};
  const Choices& choices = kChoices[isForRtl_ ? 1 : 0][static_cast<size_t>(slot)];
  // The memory slots have few IRF operations, and much else to do.
  const uint32_t share = slot == isa::Slot::Spu ? irfShare_ : irfShare_ / 2;
  if (!choices.onIrf.empty() && random_.percent(share)) return *random_.pick(choices.onIrf);
  return *random_.pick(choices.others[random_.below(choices.others.size())]);
}

std::optional<isa::Instruction> BundleGenerator::drawInstruction(const isa::Form& form, const isa::Predicate* shared) {
  isa::Statement statement{.mnemonic = std::string(form.mnemonic)};
  if (form.types.allowed != 0 && (!form.types.whenAbsent || random_.percent(20)))
    statement.type = static_cast<isa::Type>(drawSetBit(random_, isForRtl_ ? supportedTypes(form) : form.types.allowed));
  drawSwitches(form, statement);

  std::optional<Operand> broadcast;
  for (const isa::OperandSpec& spec : form.operands) {
    if (spec.spelling == isa::Spelling::Hidden || (spec.onlyWith && !random_.percent(25))) continue;
    Operand operand = drawOperand(form, spec, statement);
    if (form.slot == isa::Slot::Vpu && spec.coding == isa::Coding::Code && (operand.kind & (kS | kNumber)) != 0)
      operand = *(broadcast = broadcast.value_or(operand));
    statement.operands.push_back(operand);
  }

  if (shared) {
    statement.predicate = *shared;
  } else if (form.guards == kVP || ((form.guards & kVP) != 0 && random_.percent(30))) {
    statement.predicate = {isa::kAllBytes + drawNumber(isa::registerCount(RegisterFile::VectorPredicate)),
                           random_.percent(50)};
  } else if (form.guards != 0 && (isIrfOperation(form) || random_.percent(40))) {
    statement.predicate = drawScalarPredicate();
  }
  if (statement.predicate && (form.guards & Operand::of(statement.predicate->reg).kind) == 0) return std::nullopt;

  const isa::Instruction instruction = isa::match(statement, form.slot);
  return !isForRtl_ || supports(instruction) ? std::optional{instruction} : std::nullopt;
}

void BundleGenerator::drawSwitches(const isa::Form& form, isa::Statement& statement) {
  for (const isa::SwitchSpec& spec : form.switches) {
    const bool comesWithOperand = std::ranges::count(form.operands, spec.option, &isa::OperandSpec::onlyWith) > 0;
    if (comesWithOperand || !(spec.selectsForm || spec.alwaysPrinted || random_.percent(isRare(spec.option) ? 15 : 45)))
      continue;
    if (spec.option == isa::Option::IndexWidth) continue;
    if (spec.words.empty()) {
      statement.switches.push_back(
          fmt::format("{}={}", spec.keys.front(), random_.below(1U << isa::locate(form.slot, spec.bits).width)));
    } else {
      statement.switches.push_back(spec.keys.empty()
                                       ? std::string(random_.pick(spec.words).text)
                                       : fmt::format("{}={}", spec.keys.front(), random_.pick(spec.words).text));
    }
  }
}

Operand BundleGenerator::drawOperand(const isa::Form& form, const isa::OperandSpec& spec,
                                     const isa::Statement& statement) {
  if (const auto address = drawLegalAddress(form, spec, statement)) return *address;
  // Mask registers hold few values, and would crowd out the others.
  const isa::Kinds kind =
      spec.role == Role::Lanes && random_.percent(60) ? kDimMask : 1U << drawSetBit(random_, spec.kinds);
  if (kind == kDimMask) return Operand::dimMask(random_.below(isa::kAllDims + 1));
  if (kind != kNumber) return drawRegister(kind, spec);
  if (spec.coding == isa::Coding::Twice)
    return Operand::number(random_.pick(std::array{0, 1, 2, 128, 129, 130, 140, 141, 256, 287}));
  if (spec.limit) return Operand::number(random_.below(*spec.limit + 1));
  return Operand::number(spec.coding == isa::Coding::Number ? random_.below(1U << spec.bits.width) : random_.word());
}

std::optional<Operand> BundleGenerator::drawLegalAddress(const isa::Form& form, const isa::OperandSpec& spec,
                                                         const isa::Statement& statement) {
  const Operation operation = form.operation;
  if (spec.role == Role::MmioAddress && std::ranges::count(statement.switches, "mmio") > 0) {
    // A kernel may change a tensor's pad value, and read all that describes its launch.
    if (operation == Operation::StoreLocal) return Operand::number(0x50 * random_.below(kTensors) + 8);
    return Operand::number(
        random_.pick(std::array{4 * random_.below(20 * size_t{kTensors}), 0x510 + 4 * random_.below(11),
                                0x544 + 4 * random_.below(32), 0xC18U, 0xC1CU, 0xD68U}));
  }
  if (spec.role == Role::MmioAddress)
    return random_.percent(30) ? registerOperand(RegisterFile::Scalar, kScalarLocalAddress)
                               : Operand::number(4 * drawNumber(4096));
  if (spec.role == Role::Advanced && spec.kinds != kAD) {
    return random_.percent(40) ? registerOperand(RegisterFile::Scalar, kVectorLocalAddress)
                               : Operand::number(isa::kVectorBytes * drawNumber(320));
  }
  if (operation == Operation::StoreGlobal && spec.kinds == kAD)
    return registerOperand(RegisterFile::Address, kFirstStoreAddress + random_.below(4));
  if (spec.role == Role::Tensor)
    return random_.percent(15) ? drawRegister(kHardware, spec) : Operand::number(drawTensor(form, statement));
  if (isTensorAccess(form) && spec.kinds == kS)
    return registerOperand(RegisterFile::Scalar, kDirectAddress + (spec.bits.field == isa::Field::SrcA ? 0 : 1));
  if ((isTensorAccess(form) || operation == Operation::GenerateAddress) && spec.kinds == kI && random_.percent(85))
    return registerOperand(RegisterFile::Index, kFreeIndices + random_.below(2));
  return std::nullopt;
}

unsigned BundleGenerator::drawTensor(const isa::Form& form, const isa::Statement& statement) {
  if (form.operation == Operation::LoadTensor) return random_.below(kFirstScalarTensor);
  if (isTensorAccess(form)) return kFirstVectorTensor + random_.below(2);
  const bool isForStores = statement.operands.front().reg.number >= kFirstStoreAddress;
  return isForStores || random_.percent(50) ? kFirstScalarTensor + random_.below(2) : kSharedTensor;
}

// The pool is a run of neighbouring registers, which starts at another place in each program.
unsigned BundleGenerator::drawNumber(unsigned count) { return (firstOfPool_ + random_.below(pool_)) % count; }

Operand BundleGenerator::drawRegister(isa::Kinds kind, const isa::OperandSpec& spec) {
  const auto number = [&](RegisterFile file, unsigned writable) {
    return !isWritten(spec) && random_.percent(10) ? random_.below(isa::registerCount(file)) : drawNumber(writable);
  };
  const unsigned vectors = isa::registerCount(RegisterFile::Vector);
  switch (kind) {
    case kCounter:
      return Operand::of(isa::squeezeCounter(random_.below(8)));
    case kS:
      if (!isForRtl_ && random_.percent(2)) return Operand::of(isa::kScalarLfsr + random_.below(2));
      return registerOperand(RegisterFile::Scalar,
                             number(RegisterFile::Scalar, kFreeScalars - 1));  // bv64 fills the next too
    case kZ:
      return registerOperand(RegisterFile::Scalar, drawNumber(kFreeScalars) & ~1U, 2);
    case kV:
      if (!isForRtl_ && random_.percent(2)) return Operand::of(isa::kLfsr + random_.below(2));
      return !isWritten(spec) && random_.percent(5) ? Operand::of(isa::kLaneId32 + random_.below(3))
                                                    : registerOperand(RegisterFile::Vector, drawNumber(vectors));
    case kD:
      return registerOperand(RegisterFile::Vector, drawNumber(vectors) & ~1U, 2);
    case kA:
      return registerOperand(RegisterFile::Vector, drawNumber(vectors) & ~3U, 4);
    case kI:
      return registerOperand(RegisterFile::Index, number(RegisterFile::Index, kFreeIndices));
    case kSP:
      return registerOperand(RegisterFile::ScalarPredicate, number(RegisterFile::ScalarPredicate, kFreePredicates));
    case kVP:
      return registerOperand(RegisterFile::VectorPredicate,
                             drawNumber(isa::registerCount(RegisterFile::VectorPredicate)));
    case kAD:
      return registerOperand(RegisterFile::Address, random_.below(isa::registerCount(RegisterFile::Address)));
    default:
      return registerOperand(RegisterFile::Hardware,
                             drawSetBit(random_, isWritten(spec) ? withoutAddressing(spec.hardware) : spec.hardware));
  }
}

// Often turns a read to a register whose last write is just due, or would be in the next bundle.
void BundleGenerator::aimReads(isa::Instruction& instruction, size_t position) {
  for (const isa::Access& read : isa::accessesOf(instruction).reads) {
    const bool isFree = read.role == Role::Source || read.role == Role::Addend || read.role == Role::Guard;
    const bool isAddress = read.reg.file == RegisterFile::Scalar && isTensorAccess(*instruction.form);
    if (!isFree || isAddress || read.reg.file >= RegisterFile::Address || !random_.percent(40)) continue;
    std::vector<isa::Register> candidates;
    for (const RecentWrite& write : recent_) {
      const size_t age = position - write.position;
      if (write.access.reg.file == read.reg.file && isa::distance(write.access, read) - age <= 1 &&
          exists(write.access.reg))
        candidates.push_back(write.access.reg);
    }
    if (candidates.empty()) continue;
    const isa::Register aimed = random_.pick(candidates);
    if (read.role == Role::Guard) {
      instruction.predicate.reg = aimed;
    } else if (const Operand old = instruction.operands[read.operand]; old.group().count == 1) {
      // One scalar may stand in several places.
      for (size_t i = 0; i < instruction.operands.size(); ++i) {
        if (instruction.operands[i] == old && !isWritten(instruction.form->operands[i]))
          instruction.operands[i].reg = aimed;
      }
    }
  }
}

}  // namespace opentpc::rtl

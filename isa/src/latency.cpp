#include "opentpc/isa/latency.h"

#include <algorithm>

namespace opentpc::isa {
namespace {

// How many bundles after its own issue a reader takes each kind of operand; negative if it needs it sooner.
struct Lateness {
  int index;  // holds only for the results that are ready after two bundles
  int scalar;
  int vector;
  int scalarGuard;
  int scalarPredicateData;
  int vectorGuard;
  int vectorPredicateData;
  int address;
  int hardware;
};

// In the order of Reader.
// clang-format off
constexpr auto kLateness = std::to_array<Lateness>({
  // I  S  V  SP guard, data  VP guard, data  AD hardware
    {0, 0, 0,     0,  0,          0, 0,       0, 0},  // ScalarAlu
    {1, 0, 0,    -1,  0,          0, 0,       0, 0},  // IndexBypass
    {0, 0, 0,    -1,  0,          0, 0,       0, 0},  // IndexAlu
    {0, 6, 0,     1,  0,          0, 0,       0, 0},  // VectorAlu
    {1, 0, 0,    -1,  0,          0, 0,       0, 1},  // AddressUnit
    {0, 0, 0,    -1,  0,          0, 0,       0, 1},  // ScalarLoad
    {0, 0, 0,    -1, -1,          0, 0,       0, 0},  // ScalarStore
    {0, 0, 0,     1,  0,          0, 0,       6, 1},  // BroadcastLoad
    {1, 0, 0,     1,  0,         -1, 0,       0, 0},  // TensorLoad
    {1, 0, 5,     1,  0,          1, 1,       0, 0},  // TensorStore
    {0, 6, 0,     1,  0,         -1, 0,       0, 0},  // LocalVectorLoad
    {0, 6, 3,     1,  0,          0, 2,       0, 0},  // LocalVectorStore
    {0, 0, 0,    -1,  0,          0, 0,       0, 0},  // Loop
    {1, 6, 0,     1,  0,          0, 0,       0, 0},  // TensorScalarStore
});
// clang-format on

constexpr int kBypassedIndexLatency = 2;
constexpr int kFusedToAddend = 4;
constexpr int kFusedToLocalStoreAddress = 2;
constexpr int kToScalarStore = 7;
constexpr int kToLoopStep = 5;
constexpr int kLeastToLateSource = 4;
constexpr int kLookupToStore = 1;
constexpr int kCoefficientsToStore = 2;
constexpr int kToRoundingMode = 3;

// Of the results that an instruction writes on the side.
constexpr uint8_t kStateLatency = 1;  // carries, squeeze counters and random sources
constexpr uint8_t kAdvancedAddressLatency = 1;
constexpr uint8_t kAdvancedScalarLatency = 4;
constexpr uint8_t kMmioLatency = 2;

int latenessOf(const Access& read, int latency) {
  const Lateness& row = kLateness[static_cast<size_t>(read.timing.reader)];
  const bool isGuard = read.role == Role::Guard;
  switch (read.reg.file) {
    case RegisterFile::Index:
      return latency == kBypassedIndexLatency ? row.index : 0;
    case RegisterFile::Scalar:
      return row.scalar;
    case RegisterFile::Vector:
      return row.vector;
    case RegisterFile::ScalarPredicate:
      return isGuard ? row.scalarGuard : row.scalarPredicateData;
    case RegisterFile::VectorPredicate:
      return isGuard ? row.vectorGuard : row.vectorPredicateData;
    case RegisterFile::Address:
      return row.address;
    case RegisterFile::Hardware:
      return row.hardware;
    case RegisterFile::Descriptor:
      break;
  }
  return 0;
}

uint8_t dimsOf(const Instruction& instruction) {
  if (instruction.operation() == Operation::MoveDim) return 1U << instruction.operands[0].value;
  for (const Operand& operand : instruction.operands) {
    if (operand.kind == kind::kDimMask) return operand.value;
  }
  return kAllDims;
}

Timing timingOfWrite(const Instruction& instruction, const OperandSpec& spec, Register reg) {
  Timing timing = instruction.form->timing;
  if (spec.role == Role::Advanced)
    timing.latency = spec.kinds == kind::kAD ? kAdvancedAddressLatency : kAdvancedScalarLatency;
  if (spec.spelling == Spelling::Hidden || spec.role == Role::Counter || reg == kLfsr || reg == kScalarLfsr)
    timing = {timing.reader, kStateLatency};
  return timing;
}

void addRegisterAccesses(const Instruction& instruction, uint8_t index, RegisterGroup group, Accesses& accesses) {
  const OperandSpec& spec = instruction.form->operands[index];
  const bool isWritten = spec.role == Role::Result || spec.role == Role::Accumulator || spec.role == Role::Counter ||
                         (spec.role == Role::Advanced && instruction.has(Option::Increment));
  for (unsigned member = 0; member < group.count; ++member) {
    const Register reg = canonical(group.first + member);
    const uint8_t dims = reg.file == RegisterFile::Index ? dimsOf(instruction) : kAllDims;
    if (spec.role != Role::Result) accesses.reads.push_back({reg, index, spec.role, dims, instruction.form->timing});
    if (isWritten && reg != kAlways && reg != kAllBytes)
      accesses.writes.push_back({reg, index, spec.role, dims, timingOfWrite(instruction, spec, reg)});
  }
}

void addDescriptorAccess(const Instruction& instruction, uint8_t index, Accesses& accesses) {
  const Role role = instruction.form->operands[index].role;
  if (role != Role::Tensor && (role != Role::MmioAddress || !instruction.has(Option::Mmio))) return;
  auto& list = instruction.operation() == Operation::StoreLocal ? accesses.writes : accesses.reads;
  list.push_back(
      {{RegisterFile::Descriptor, 0}, index, role, kAllDims, {instruction.form->timing.reader, kMmioLatency}});
}

bool isFused(Datapath datapath) {
  return datapath == Datapath::Fused || datapath == Datapath::FusedF16 || datapath == Datapath::FusedWideBf16;
}

// The distances that differ from latency less lateness because of where a result comes from, or what it goes into.
std::optional<int> forwarded(const Access& write, const Access& read) {
  const Datapath from = write.timing.datapath;
  const Reader reader = read.timing.reader;
  const bool isLookup = from == Datapath::Lookup || from == Datapath::LookupCoefficients;
  const bool isAddend = read.role == Role::Addend || read.role == Role::Accumulator;
  if (read.reg.file == RegisterFile::Scalar && reader != Reader::ScalarAlu)
    return reader == Reader::LocalVectorStore && isFused(from) ? std::optional{kFusedToLocalStoreAddress}
                                                               : std::nullopt;
  if (isAddend && isFused(from) && from == read.timing.datapath) return kFusedToAddend;
  if (isLookup && (reader == Reader::TensorStore || reader == Reader::LocalVectorStore))
    return from == Datapath::Lookup ? kLookupToStore : kCoefficientsToStore;
  const bool isLate = read.role == Role::LateSource || (isAddend && read.timing.datapath == Datapath::IntegerMac);
  if (isLate && !isLookup && write.timing.latency > kLeastToLateSource) return write.timing.latency - 1;
  return std::nullopt;
}

}  // namespace

Accesses accessesOf(const Instruction& instruction) {
  Accesses accesses;
  const Register guard = instruction.predicate.reg;
  if (guard != kAlways) accesses.reads.push_back({guard, 0, Role::Guard, kAllDims, instruction.form->timing});
  for (size_t i = 0; i < instruction.operands.size(); ++i) {
    if (const auto group = instruction.registersOf(i)) addRegisterAccesses(instruction, i, *group, accesses);
    addDescriptorAccess(instruction, i, accesses);
  }
  return accesses;
}

unsigned stallFreeDistance(const Access& write, const Access& read) {
  if (read.role == Role::RoundingMode) return kToRoundingMode;
  const int latency = write.timing.latency;
  const int bundles = forwarded(write, read).value_or(std::max(1, latency - latenessOf(read, latency)));
  if (read.reg.file != RegisterFile::Scalar) return bundles;
  if (read.timing.reader == Reader::ScalarStore) return std::max(bundles, kToScalarStore);
  return read.role == Role::LoopStep ? std::max(bundles, kToLoopStep) : bundles;
}

unsigned distance(const Access& write, const Access& read) {
  return std::min(stallFreeDistance(write, read), kMaxDistance);
}

}  // namespace opentpc::isa

#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace opentpc::isa {

constexpr unsigned kDims = 5;  // of a tensor, and so the lanes of an index register
constexpr unsigned kAllDims = (1U << kDims) - 1;
constexpr unsigned kVectorBytes = 256;
constexpr unsigned kVectorLanes = kVectorBytes / sizeof(uint32_t);
constexpr unsigned kMaxTensors = 16;
constexpr unsigned kMaxScalarArguments = 32;
constexpr unsigned kMaxLoopDepth = 4;
constexpr unsigned kFirstLoopCounter = 32;  // S32 counts the outermost loop

enum class RegisterFile : uint8_t {
  Scalar,           // S
  Vector,           // V
  Index,            // I
  ScalarPredicate,  // SP
  VectorPredicate,  // VP
  Address,          // AD
  Hardware,         // named one by one, below
  Descriptor,       // of a tensor, and after those the control registers; reached only through MMIO
};

// How many numbered registers each file has, in the order of RegisterFile.
constexpr std::array<uint8_t, 8> kRegisterCounts = {36, 40, 32, 16, 16, 8, 32, kMaxTensors + 1};
constexpr unsigned registerCount(RegisterFile file) { return kRegisterCounts[static_cast<size_t>(file)]; }

struct Register {
  RegisterFile file;
  uint8_t number;

  constexpr Register operator+(unsigned offset) const { return {file, static_cast<uint8_t>(number + offset)}; }
  auto operator<=>(const Register&) const = default;
};

constexpr Register kAlways{RegisterFile::ScalarPredicate, 0};
constexpr Register kAllBytes{RegisterFile::VectorPredicate, 0};

constexpr Register kScalarLfsr{RegisterFile::Scalar, 40};
constexpr Register kScalarLfsrNoChange{RegisterFile::Scalar, 41};
constexpr Register kLfsr{RegisterFile::Vector, 40};
constexpr Register kLfsrNoChange{RegisterFile::Vector, 41};
constexpr Register kLaneId32{RegisterFile::Vector, 42};
constexpr Register kLaneId16{RegisterFile::Vector, 43};
constexpr Register kLaneId8{RegisterFile::Vector, 44};

constexpr Register kControlRegisters{RegisterFile::Descriptor, kMaxTensors};

constexpr Register kPc{RegisterFile::Hardware, 0};
constexpr Register kDivStep{RegisterFile::Hardware, 1};
constexpr Register kScalarCarry{RegisterFile::Hardware, 2};
constexpr Register kVectorCarry{RegisterFile::Hardware, 3};
constexpr Register kFirstMask{RegisterFile::Hardware, 4};
constexpr unsigned kMaskRegisters = 4;
constexpr Register kLoadTensorId{RegisterFile::Hardware, 8};
constexpr Register kStoreTensorId{RegisterFile::Hardware, 9};
constexpr Register kStoreRmw{RegisterFile::Hardware, 10};
constexpr Register kLoadPartial{RegisterFile::Hardware, 11};
constexpr Register kStorePartial{RegisterFile::Hardware, 12};
constexpr Register kZeroPoint{RegisterFile::Hardware, 13};
constexpr Register kFirstSqueezeCounter{RegisterFile::Hardware, 16};  // low and high word of each of eight

// `count` neighbouring registers under one name: Z2 is S2 and S3, D2 is V2 and V3, A4 is V4 to V7.
struct RegisterGroup {
  Register first;
  uint8_t count = 1;
};

// A random source has two names, of which one advances it. This gives that one.
constexpr Register canonical(Register reg) {
  if (reg == kLfsrNoChange) return kLfsr;
  return reg == kScalarLfsrNoChange ? kScalarLfsr : reg;
}

constexpr RegisterGroup squeezeCounter(unsigned number) { return {kFirstSqueezeCounter + 2 * number, 2}; }

bool exists(Register reg);
std::string nameOf(RegisterGroup group);
inline std::string nameOf(Register reg) { return nameOf(RegisterGroup{reg}); }

// Takes a name in upper case. Gives nothing for one that Gaudi2 lacks, such as S36 or D3.
std::optional<RegisterGroup> findRegister(std::string_view name);

}  // namespace opentpc::isa

#include "opentpc/isa/registers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace opentpc::isa {
namespace {

struct Family {
  std::string_view prefix;
  RegisterFile file;
  uint8_t count;
};

constexpr auto kFamilies = std::to_array<Family>({
    {"S", RegisterFile::Scalar, 1},
    {"Z", RegisterFile::Scalar, 2},
    {"V", RegisterFile::Vector, 1},
    {"D", RegisterFile::Vector, 2},
    {"A", RegisterFile::Vector, 4},
    {"I", RegisterFile::Index, 1},
    {"SP", RegisterFile::ScalarPredicate, 1},
    {"VP", RegisterFile::VectorPredicate, 1},
    {"AD", RegisterFile::Address, 1},
});

struct Named {
  std::string_view name;
  Register reg;
};

constexpr auto kNamed = std::to_array<Named>({
    {"S_LFSR", kScalarLfsr},
    {"S_LFSR_NO_CHANGE", kScalarLfsrNoChange},
    {"LFSR", kLfsr},
    {"LFSR_NO_CHANGE", kLfsrNoChange},
    {"V_LANE_ID_32", kLaneId32},
    {"V_LANE_ID_16", kLaneId16},
    {"V_LANE_ID_8", kLaneId8},
    {"PC", kPc},
    {"DIV_STEP", kDivStep},
    {"S_CARRY", kScalarCarry},
    {"V_CARRY", kVectorCarry},
    {"M0", kFirstMask},
    {"M1", kFirstMask + 1},
    {"M2", kFirstMask + 2},
    {"M3", kFirstMask + 3},
    {"LD_TNSR_ID_REG", kLoadTensorId},
    {"ST_TNSR_ID_REG", kStoreTensorId},
    {"ST_RMW_REG", kStoreRmw},
    {"LD_PARTIAL_REG", kLoadPartial},
    {"ST_PARTIAL_REG", kStorePartial},
    {"ZP_REG", kZeroPoint},
});

bool isSqueezeCounter(Register reg) {
  return reg.file == RegisterFile::Hardware && reg >= kFirstSqueezeCounter && reg.number < registerCount(reg.file);
}

std::optional<RegisterGroup> findNumbered(std::string_view name) {
  const size_t digits = name.find_first_of("0123456789");
  if (digits == std::string_view::npos) return std::nullopt;
  const auto* family = std::ranges::find(kFamilies, name.substr(0, digits), &Family::prefix);
  uint8_t number = 0;
  const auto [end, error] = std::from_chars(name.begin() + digits, name.end(), number);
  if (family == kFamilies.end() || error != std::errc{} || end != name.end()) return std::nullopt;
  if (number >= registerCount(family->file) || number % family->count != 0) return std::nullopt;
  return RegisterGroup{{family->file, number}, family->count};
}

}  // namespace

bool exists(Register reg) {
  if (reg.file != RegisterFile::Hardware && reg.number < registerCount(reg.file)) return true;
  return isSqueezeCounter(reg) || std::ranges::find(kNamed, reg, &Named::reg) != kNamed.end();
}

std::string nameOf(RegisterGroup group) {
  const Register reg = group.first;
  if (const auto* named = std::ranges::find(kNamed, reg, &Named::reg); named != kNamed.end()) {
    return std::string(named->name);
  }
  if (isSqueezeCounter(reg)) {
    const int word = reg.number - kFirstSqueezeCounter.number;
    if (group.count == 2) return fmt::format("SQZ_CNTR{}", word / 2);
    return fmt::format("SQZ_CNTR{}_{}", word / 2, word % 2 == 0 ? "LO" : "HI");
  }
  for (const Family& family : kFamilies) {
    if (family.file == reg.file && family.count == group.count) return fmt::format("{}{}", family.prefix, reg.number);
  }
  if (reg == kControlRegisters) return "the control registers";
  return fmt::format("the descriptor of tensor {}", reg.number);
}

std::optional<RegisterGroup> findRegister(std::string_view name) {
  if (const auto group = findNumbered(name)) return group;
  if (const auto* named = std::ranges::find(kNamed, name, &Named::name); named != kNamed.end()) {
    return RegisterGroup{named->reg};
  }
  for (Register reg = kFirstSqueezeCounter; name.starts_with("SQZ") && isSqueezeCounter(reg); reg = reg + 1) {
    if (nameOf(reg) == name) return RegisterGroup{reg};
    if (nameOf({reg, 2}) == name) return RegisterGroup{reg, 2};
  }
  return std::nullopt;
}

}  // namespace opentpc::isa

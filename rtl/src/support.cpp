#include "support.h"

#include <fmt/format.h>

#include <algorithm>

#include "opentpc/rtl/engines.h"

namespace opentpc::rtl {
namespace {

using isa::Option;

// Listed rather than taken from the table, so that a new row is refused until the RTL has it.
// clang-format off
constexpr auto kMnemonics = std::to_array<std::string_view>({
    "abs", "add", "and", "ash", "cache_invalidate", "cmp_eq", "cmp_geq", "cmp_grt", "cmp_leq", "cmp_less", "cmp_neq",
    "convert", "dbg", "gen_addr", "halt", "jmpa", "jmpr", "ld_g", "ld_l", "ld_l_v", "ld_tnsr", "loop", "mac", "madd",
    "max", "min", "mov", "mov_dg", "mov_g", "mov_irf_dim", "mul", "nearbyint", "not", "or", "prmt_indx", "sel_eq",
    "sel_geq", "sel_grt", "sel_leq", "sel_less", "sel_neq", "set_indx", "shl", "shr", "shuffle", "st_g", "st_l",
    "st_l_v", "st_tnsr", "sub", "xor",
});
// clang-format on

bool isWordType(isa::Type type) {
  return type == isa::Type::F32 || type == isa::Type::I32 || type == isa::Type::U32 || type == isa::Type::B;
}

bool isRandomSource(const isa::Operand& operand) {
  constexpr std::array kSources = {isa::kLfsr, isa::kLfsrNoChange, isa::kScalarLfsr, isa::kScalarLfsrNoChange};
  return operand.isRegister() && std::ranges::count(kSources, operand.reg) > 0;
}

bool roundsStochastically(const isa::Instruction& instruction) {
  const auto rounding = static_cast<isa::Rounding>(instruction.option(Option::Rounding));
  return rounding == isa::Rounding::Stochastic || rounding == isa::Rounding::StochasticNormal;
}

}  // namespace

bool supports(const isa::Instruction& instruction) {
  const bool hasType =
      instruction.operation() == isa::Operation::Move || isWordType(instruction.type.value_or(isa::Type::I32));
  return std::ranges::count(kMnemonics, instruction.form->mnemonic) > 0 && hasType &&
         isWordType(static_cast<isa::Type>(instruction.option(Option::TargetType))) &&
         !roundsStochastically(instruction) && instruction.option(Option::WideProduct) <= 1 &&
         std::ranges::none_of(instruction.operands, isRandomSource);
}

void checkSupported(const isa::Kernel& kernel) {
  for (const isa::Bundle& bundle : kernel.bundles) {
    for (const auto& instruction : bundle.slots) {
      if (instruction && !supports(*instruction)) {
        throw isa::InputError({kernel.path, instruction->position},
                              fmt::format("the RTL does not have '{}'", isa::print(*instruction)));
      }
    }
  }
}

void checkSupported(const isa::Target& target) {
  // The parameters of the core's modules.
  const auto check = [](std::string_view key, uint32_t value, uint32_t most) {
    if (value > most)
      throw isa::InputError({}, fmt::format("{} is {}, but the RTL is built for at most {}", key, value, most));
  };
  check("scalar_local_bytes", target.scalarLocalBytes, 16384);
  check("vector_local_bytes", target.vectorLocalBytes, 81920);
  check("queue", target.queue, 4096);
  check("jump_penalty", target.jumpPenalty, 255);
}

}  // namespace opentpc::rtl

#include <fmt/format.h>

#include <algorithm>

#include "opentpc/isa/kernel.h"
#include "text/literals.h"

namespace opentpc::isa {
namespace {

void appendSwitch(std::string& text, const SwitchSpec& spec, uint8_t value) {
  if (value == spec.whenAbsent && !spec.alwaysPrinted) return;
  text += ' ';
  if (!spec.keys.empty() && !spec.printsBare) text += fmt::format("{}=", spec.keys.front());
  const auto word = std::ranges::find(spec.words, value, &SwitchSpec::Word::value);
  text += word == spec.words.end() ? std::to_string(value) : std::string(word->text);
}

std::string spell(const Operand& operand, bool inDecimal, std::string_view label) {
  if (operand.isRegister()) return nameOf(operand.group());
  if (operand.kind == kind::kDimMask) return fmt::format("b{:05b}", operand.value);
  if (operand.kind == kind::kCondition) return std::string(kConditionSymbols[operand.value]);
  const auto value = static_cast<int32_t>(operand.value);
  if (operand.kind == kind::kLabel) return label.empty() ? fmt::format(".{:+}", value) : std::string(label);
  if (inDecimal) return std::to_string(value);
  // Small negative numbers read best with a sign, and bit patterns without.
  constexpr int32_t kMostNegativeWithSign = -0x10000;
  return value >= kMostNegativeWithSign ? fmt::format("{:#x}", value) : fmt::format("{:#x}", operand.value);
}

}  // namespace

std::string print(const Instruction& instruction, std::string_view label) {
  const Form& form = *instruction.form;
  std::string text(form.mnemonic);
  if (instruction.type) text += fmt::format(".{}", nameOf(*instruction.type));
  for (const SwitchSpec& spec : form.switches) appendSwitch(text, spec, instruction.option(spec.option));

  std::string_view separator = " ";
  for (size_t i = 0; i < form.operands.size(); ++i) {
    const OperandSpec& spec = form.operands[i];
    const Operand& operand = instruction.operands[i];
    const bool goesWithoutSaying = operand.kind == kind::kNumber && operand.value == spec.whenAbsent;
    if (operand.kind == 0 || spec.spelling == Spelling::Hidden || goesWithoutSaying) continue;
    text += separator;
    text += spell(operand, form.operation == Operation::Loop, label);
    separator = spec.spelling == Spelling::Leading ? " " : ", ";
  }
  if (instruction.predicate != Predicate{}) {
    text +=
        fmt::format("{}{}{}", separator, instruction.predicate.negated ? "!" : "", nameOf(instruction.predicate.reg));
  }
  return text;
}

std::string print(const Bundle& bundle, std::string_view label) {
  if (bundle[Slot::Spu] && bundle[Slot::Spu]->operation() == Operation::Loop) return print(*bundle[Slot::Spu], label);
  std::string text;
  for (const auto& instruction : bundle.slots) {
    if (!text.empty()) text += "; ";
    text += instruction ? print(*instruction, label) : "nop";
  }
  return text;
}

}  // namespace opentpc::isa

#include "record/write_text.h"

#include <fmt/compile.h>

namespace opentpc::sim {
namespace {

using namespace std::string_view_literals;

void appendLanes(fmt::memory_buffer& text, const RegisterWrite& write) {
  for (unsigned dim = 0; dim < isa::kDims; ++dim) {
    text.append(dim == 0 ? " ["sv : ", "sv);
    if (write.written[dim] == 0) {
      text.push_back('.');
    } else {
      fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), static_cast<int32_t>(write.value[dim]));
    }
  }
  text.push_back(']');
}

// Equal neighbours are written once, with their count.
void appendWords(fmt::memory_buffer& text, const RegisterWrite& write) {
  const unsigned words = wordsOf(write.reg);
  const auto keyOf = [&](unsigned word) {
    return std::pair{write.value[word] & write.written[word], write.written[word]};
  };
  for (unsigned word = 0, end = 0; word < words; word = end) {
    while (end < words && keyOf(end) == keyOf(word)) ++end;
    std::array<char, 9> digits = {' '};
    for (unsigned digit = 0; digit < 8; ++digit) {
      const unsigned shift = 28 - 4 * digit;
      digits[1 + digit] =
          ((write.written[word] >> shift) & 1U) != 0 ? "0123456789abcdef"[(write.value[word] >> shift) & 0xFU] : '.';
    }
    text.append(digits);
    if (end - word > 1) fmt::format_to(fmt::appender(text), FMT_COMPILE(" x{}"), end - word);
  }
}

}  // namespace

void appendWrite(fmt::memory_buffer& text, const RegisterWrite& write) {
  text.append(isa::nameOf(write.reg));
  text.append(" ="sv);
  if (write.reg.file == isa::RegisterFile::Index) {
    appendLanes(text, write);
  } else if (write.reg.file == isa::RegisterFile::Address) {
    fmt::format_to(fmt::appender(text), FMT_COMPILE(" {:#x}"), write.value[0] | uint64_t{write.value[1]} << 32U);
  } else if (write.reg.file == isa::RegisterFile::ScalarPredicate || write.reg == isa::kScalarCarry) {
    text.append(write.value[0] != 0 ? " 1"sv : " 0"sv);
  } else if (wordsOf(write.reg) == 1) {
    fmt::format_to(fmt::appender(text), FMT_COMPILE(" {:#010x}"), write.value[0]);
  } else {
    appendWords(text, write);
  }
}

}  // namespace opentpc::sim

#include "printf_records.h"

#include <fmt/printf.h>

#include <bit>
#include <string_view>

#include "element.h"

namespace opentpc::driver {
namespace {

// A record is this word, a value word, and a NUL-terminated format padded to whole words.
constexpr uint32_t kRecordMark = 0xCDCDCDCD;
constexpr size_t kWordBytes = sizeof(uint32_t);
constexpr size_t kHeaderBytes = 2 * kWordBytes;

// `head` is a conversion up to its letter. One that is unknown or absurdly wide is printed as it is written.
std::string formatConversion(std::string_view head, char letter, uint32_t value) {
  constexpr size_t kMaxHeadBytes = 6;
  std::string conversion = std::string(head) + letter;
  const auto isOneOf = [&](std::string_view letters) {
    return head.size() <= kMaxHeadBytes && letters.find(letter) != std::string_view::npos;
  };
  try {
    if (letter == '%') return "%";
    if (isOneOf("aAeEfFgG")) return fmt::sprintf(conversion, std::bit_cast<float>(value));
    if (isOneOf("cdi")) return fmt::sprintf(conversion, static_cast<int32_t>(value));
    if (isOneOf("ouxX")) return fmt::sprintf(conversion, value);
  } catch (const fmt::format_error&) {
    return conversion;
  }
  return conversion;
}

std::string formatRecord(std::string_view format, uint32_t value) {
  std::string text;
  while (true) {
    const size_t percent = format.find('%');
    const size_t letter = format.find_first_not_of("0123456789.+-# hl", percent + 1);
    if (percent == std::string_view::npos || letter == std::string_view::npos) return text += format;
    text += format.substr(0, percent);
    text += formatConversion(format.substr(percent, letter - percent), format[letter], value);
    format.remove_prefix(letter + 1);
  }
}

}  // namespace

std::string formatPrintfRecords(std::span<const std::byte> tensor) {
  std::string text;
  while (tensor.size() > kHeaderBytes && loadElement<uint32_t>(tensor.data(), 0) == kRecordMark) {
    std::string_view format(reinterpret_cast<const char*>(&tensor[kHeaderBytes]), tensor.size() - kHeaderBytes);
    format = format.substr(0, format.find('\0'));
    text += formatRecord(format, loadElement<uint32_t>(tensor.data(), 1));
    tensor = tensor.subspan(std::min(kHeaderBytes + (format.size() / kWordBytes + 1) * kWordBytes, tensor.size()));
  }
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

}  // namespace opentpc::driver

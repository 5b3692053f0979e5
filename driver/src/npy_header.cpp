#include "npy_header.h"

#include <fmt/format.h>

#include <string_view>

#include "fail.h"
#include "opentpc/driver/word.h"
#include "text.h"

namespace opentpc::driver {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxHeaderBytes = 1U << 20U;

[[noreturn]] void failDamaged(const isa::Location& where) { fail(where, "the .npy header is damaged or cut short"); }

std::string readText(const ByteReader& read, size_t bytes) {
  std::string text(bytes, '\0');
  text.resize(read(std::as_writable_bytes(std::span(text))));
  return text;
}

// The header is a Python dictionary. Gives it from the start of a key's value.
std::string_view findValue(std::string_view header, std::string_view key, const isa::Location& where) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) failDamaged(where);
  return trim(header.substr(colon + 1));
}

// What stands between the first character of `text` and the next `closer`.
std::string_view enclosed(std::string_view text, std::string_view opener, std::string_view closer,
                          const isa::Location& where) {
  const size_t end = text.find_first_of(closer, 1);
  if (text.find_first_of(opener) != 0 || end == std::string_view::npos) failDamaged(where);
  return text.substr(1, end - 1);
}

Shape parseShape(std::string_view tuple, const isa::Location& where) {
  std::vector<Word> extents = Word{std::string(tuple)}.split(",");
  if (extents.back().text.empty()) extents.pop_back();
  Shape shape;
  for (const Word& extent : extents) {
    const auto value = parseUnsigned<int64_t>(trim(extent.text, "L"), 10);  // Python 2 wrote 3L
    if (!value) failDamaged(where);
    shape.push_back(*value);
  }
  return shape;
}

std::string readDictionary(const ByteReader& read, const isa::Location& where) {
  if (readText(read, kMagic.size()) != kMagic) fail(where, "this is not a .npy file; write it with numpy.save");
  const std::string version = readText(read, 2);
  if (version.size() < 2) failDamaged(where);
  if (version[0] < 1 || version[0] > 3) fail(where, "unknown .npy version {:d}.{:d}", version[0], version[1]);

  uint32_t length = 0;
  const size_t lengthBytes = version[0] == 1 ? 2 : 4;
  if (read(std::as_writable_bytes(std::span(&length, 1)).first(lengthBytes)) < lengthBytes || length > kMaxHeaderBytes)
    failDamaged(where);
  std::string dictionary = readText(read, length);
  if (dictionary.size() < length) failDamaged(where);
  return dictionary;
}

}  // namespace

NpyHeader readNpyHeader(const ByteReader& read, const isa::Location& where) {
  const std::string dictionary = readDictionary(read, where);

  const std::string_view descriptor = findValue(dictionary, "descr", where);
  if (descriptor.starts_with('[')) fail(where, "the array holds records, not numbers; save one field of it");
  const std::string_view type = enclosed(descriptor, "'\"", "'\"", where);

  const std::string_view order = findValue(dictionary, "fortran_order", where);
  if (!order.starts_with("True") && !order.starts_with("False")) failDamaged(where);

  return {.type = std::string(trim(type, "<>|=")),
          .bigEndian = type.starts_with('>'),
          .fortranOrder = order.starts_with("True"),
          .shape = parseShape(enclosed(findValue(dictionary, "shape", where), "(", ")", where), where)};
}

std::string formatNpyHeader(std::string_view type, const Shape& shape) {
  std::string dictionary =
      fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': ({}{}), }}", type.ends_with('1') ? '|' : '<',
                  type, fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  constexpr size_t kAlignment = 64;
  constexpr size_t kPrefixBytes = kMagic.size() + 4;
  dictionary.append(kAlignment - 1 - (kPrefixBytes + dictionary.size()) % kAlignment, ' ') += '\n';
  const std::string prefix = {1, 0, static_cast<char>(dictionary.size()), static_cast<char>(dictionary.size() >> 8U)};
  return std::string(kMagic) + prefix + dictionary;
}

}  // namespace opentpc::driver

#include "text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "fail.h"

namespace opentpc::driver {

std::string toLower(std::string_view text) { return llvm::StringRef(text).lower(); }

std::string_view trim(std::string_view text, std::string_view blanks) { return llvm::StringRef(text).trim(blanks); }

void failUnknown(const Word& word, std::span<const std::string_view> names, std::string_view kind) {
  if (names.empty()) fail(word.where, "unknown {} '{}'", kind, word.text);
  const auto distance = [&](std::string_view name) {
    return llvm::StringRef(word.text).edit_distance_insensitive(name);
  };
  const std::string_view nearest = std::ranges::min(names, {}, distance);
  constexpr size_t kMaxListed = 12;
  std::vector<std::string> notes;
  if (names.size() <= kMaxListed) notes.push_back(fmt::format("known here: {}", fmt::join(names, ", ")));
  throw isa::InputError(word.where, fmt::format("unknown {} '{}'; did you mean '{}'?", kind, word.text, nearest),
                        notes);
}

size_t lookUp(const Word& word, std::span<const std::string_view> names, std::string_view kind) {
  const auto found = std::ranges::find(names, word.text);
  if (found == names.end()) failUnknown(word, names, kind);
  return static_cast<size_t>(found - names.begin());
}

}  // namespace opentpc::driver

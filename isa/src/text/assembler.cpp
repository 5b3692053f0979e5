#include <fmt/format.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <algorithm>

#include "opentpc/isa/bundle_format.h"
#include "opentpc/isa/encoding.h"
#include "opentpc/isa/object.h"
#include "text/bundler.h"
#include "text/comments.h"
#include "text/literals.h"
#include "text/statement_parser.h"

namespace opentpc::isa {
namespace {

using llvm::StringRef;

// They say nothing about the code.
constexpr auto kIgnoredDirectives = std::to_array<std::string_view>(
    {".file", ".globl", ".global", ".p2align", ".type", ".size", ".ident", ".addrsig", ".addrsig_sym", ".loc"});

bool isLabelCharacter(char c) { return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$'; }

// Finds the bundles and labels, then encodes the bundles: the distance to a label decides what may share a bundle.
class Assembler {
 public:
  explicit Assembler(const std::string& path) : object_{.path = path} {}

  Object run(StringRef text) && {
    while (!text.empty()) {
      std::tie(line_, text) = text.split('\n');
      ++lineNumber_;
      readLine(line_.trim());
    }
    if (inBlock_)
      throw InputError(bundles_.back().pieces.empty() ? Location{object_.path} : locate(bundles_.back().pieces.front()),
                       "a '}' is missing after this bundle");
    if (!metadataBytes_.empty())
      object_.metadata.emplace(std::as_bytes(std::span(metadataBytes_)), Location{object_.path});
    if (object_.metadata) object_.metadata->checkCore({object_.path});
    for (size_t i = 0; i < bundles_.size(); ++i) emit(i);
    return std::move(object_);
  }

 private:
  enum class Section : uint8_t { Code, Metadata, CommandLine, Other };

  struct Piece {
    StringRef text;
    Position position;
  };

  struct WrittenBundle {
    llvm::SmallVector<Piece, kSlots.size()> pieces;
    bool isInOrder = false;
  };

  Piece pieceOf(StringRef text) const {
    return {text, {lineNumber_, 1 + static_cast<int>(text.data() - line_.data())}};
  }
  Location locate(const Piece& piece) const { return {object_.path, piece.position}; }
  [[noreturn]] void fail(StringRef at, std::string_view message) const {
    throw InputError(locate(pieceOf(at)), message);
  }

  void readLine(StringRef text) {
    if (section_ == Section::Metadata && readMetadataField(text)) return;
    text = readLabels(text);
    if (text.starts_with(".")) {
      readDirective(text);
    } else if (!text.empty() && section_ == Section::Code) {
      readCode(text);
    } else if (!text.empty()) {
      fail(text, "instructions belong in the .text section");
    }
  }

  StringRef readLabels(StringRef text) {
    for (StringRef name = text.take_while(isLabelCharacter); !name.empty() && text.substr(name.size()).starts_with(":");
         name = text.take_while(isLabelCharacter)) {
      if (inBlock_) fail(name, "a label cannot stand inside a bundle");
      if (section_ == Section::Code && !labels_.try_emplace(name, bundles_.size()).second)
        fail(name, fmt::format("the label '{}' is defined twice", name.str()));
      text = text.substr(name.size() + 1).ltrim();
    }
    return text;
  }

  void readDirective(StringRef text) {
    const auto [written, rest] = llvm::getToken(text);
    const std::string directive = written.lower();
    if (directive == ".text" || directive == ".data") {
      enterSection(directive);
    } else if (directive == ".section") {
      enterSection(rest.split(',').first.trim().trim('"'));
    } else if (section_ == Section::Metadata && (directive == ".ascii" || directive == ".asciz")) {
      const auto bytes = parseString(rest.trim());
      if (!bytes) fail(rest.trim(), "this is not a well-formed string");
      metadataBytes_ += *bytes;
      if (directive == ".asciz") metadataBytes_ += '\0';
    } else if (section_ == Section::CommandLine) {
      object_.hasWideIndices |= asksForWideIndices(parseString(rest.trim()).value_or(""));
    } else if (section_ != Section::Other && !llvm::is_contained(kIgnoredDirectives, directive)) {
      fail(text, fmt::format("the directive {} is not supported", directive));
    }
  }

  void enterSection(StringRef name) {
    section_ = name == ".text" ? Section::Code : Section::Other;
    if (name == ".tpc_metadata") section_ = Section::Metadata;
    if (name == StringRef(kCommandLineSection)) section_ = Section::CommandLine;
  }

  // A line such as `march: DW 4`.
  bool readMetadataField(StringRef text) {
    const auto [name, rest] = text.split(':');
    const auto [size, number] = llvm::getToken(rest);
    if (text.starts_with(".") || !llvm::is_contained({"DB", "DW", "DD"}, size.upper())) return false;
    const auto value = parseInteger(number.trim());
    if (!object_.metadata) object_.metadata.emplace();
    if (!value || !object_.metadata->set(name.trim(), *value))
      fail(text, "this is no metadata field, or its value does not fit");
    return true;
  }

  void readCode(StringRef text) {
    const bool opens = text.starts_with("{");
    const bool closes = text.ends_with("}");
    if (opens ? inBlock_ : closes && !inBlock_) fail(text, "the braces do not match here");
    if (opens || !inBlock_) bundles_.emplace_back();
    if (bundles_.size() > kMaxCodeBytes / kBundleBytes)
      fail(text, fmt::format("a kernel has at most {} bundles", kMaxCodeBytes / kBundleBytes));
    inBlock_ = (inBlock_ || opens) && !closes;

    llvm::SmallVector<StringRef> parts;
    text.drop_front(opens ? 1 : 0).drop_back(closes ? 1 : 0).split(parts, ';');
    WrittenBundle& bundle = bundles_.back();
    const size_t piecesBefore = bundle.pieces.size();
    for (const StringRef part : parts) {
      if (!part.trim().empty()) bundle.pieces.push_back(pieceOf(part.trim()));
    }
    bundle.isInOrder |= bundle.pieces.size() > piecesBefore + 1;
    if (!inBlock_ && bundle.pieces.empty()) fail(text, "this bundle is empty: write nop");
  }

  void emit(size_t index) {
    const WrittenBundle& written = bundles_[index];
    std::vector<Statement> statements;
    for (const Piece& piece : written.pieces)
      statements.push_back(resolve(parseStatement(piece.text, locate(piece)), index));
    const Bundle bundle = written.isInOrder ? bundleInOrder(statements) : bundleInAnyOrder(statements);
    const EncodedBundle bytes = encode(bundle);
    object_.code.insert(object_.code.end(), bytes.begin(), bytes.end());
    auto& positions = object_.positions.emplace_back();
    for (size_t slot = 0; slot < kSlots.size(); ++slot) {
      positions[slot] = bundle.slots[slot] ? bundle.slots[slot]->position : written.pieces.front().position;
    }
  }

  Statement resolve(ParsedStatement parsed, size_t bundle) const {
    Statement& statement = parsed.statement;
    if (parsed.label.empty()) return std::move(statement);
    const auto label = labels_.find(parsed.label);
    if (label == labels_.end())
      throw InputError(statement.where, fmt::format("the label '{}' is not defined", parsed.label));
    const int64_t bundles = static_cast<int64_t>(label->second) - static_cast<int64_t>(bundle);
    constexpr int64_t kLongestLoop = (int64_t{1} << format::kLoopEnd.width) / kBundleBytes;
    if (statement.mnemonic == "loop" && (bundles < kShortestLoop || bundles > kLongestLoop)) {
      throw InputError(
          statement.where,
          fmt::format("a loop's label must follow its delay slot and a body of 1 to {} bundles", kLongestLoop - 2));
    }
    std::ranges::find(statement.operands, kind::kLabel, &Operand::kind)->value =
        static_cast<uint32_t>(bundles * kBundleBytes);
    return std::move(statement);
  }

  Object object_;
  StringRef line_;
  int lineNumber_ = 0;
  Section section_ = Section::Code;
  bool inBlock_ = false;
  std::vector<WrittenBundle> bundles_;
  llvm::StringMap<size_t> labels_;
  std::string metadataBytes_;
};

}  // namespace

Object assemble(std::string_view source, const std::string& path) {
  return Assembler(path).run(withoutComments(source, path));
}

}  // namespace opentpc::isa

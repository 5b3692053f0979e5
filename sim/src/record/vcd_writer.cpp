#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "record/wave_writer.h"

namespace opentpc::sim {
namespace {

// IEEE 1364's value change dump. It has no text, so text is a vector of characters, to be shown as ASCII.
class VcdWriter final : public WaveWriter {
 public:
  explicit VcdWriter(std::ostream& out) : out_(out) { write("$version opentpc $end\n$timescale 1ns $end\n"); }
  ~VcdWriter() override {
    endDeclarations();
    writeOut();
  }
  VcdWriter(const VcdWriter&) = delete;
  VcdWriter& operator=(const VcdWriter&) = delete;

  void enterScope(std::string_view name) override { write(fmt::format("$scope module {} $end\n", name)); }
  void leaveScope() override { write("$upscope $end\n"); }

  Signal declare(std::string_view name, unsigned bits) override {
    std::string code;
    for (size_t rest = codes_.size(); code.empty() || rest > 0; rest /= kCodeCharacters)
      code += static_cast<char>('%' + rest % kCodeCharacters);
    write(fmt::format("$var wire {} {} {} $end\n", bits, code, withRange(name, bits)));
    codes_.push_back(code + '\n');
    return codes_.size() - 1;
  }

  Signal declareText(std::string_view name) override { return declare(name, 8 * kLongestText); }

  void setTime(uint64_t time) override {
    endDeclarations();
    if (text_.size() > kBufferBytes) writeOut();
    fmt::format_to(fmt::appender(text_), FMT_COMPILE("#{}\n"), time);
  }

  void change(Signal signal, std::string_view digits) override {
    if (digits.size() == 1) {
      write(digits);
    } else {
      write("b");
      write(digits.substr(std::min(digits.find('1'), digits.size() - 1)));
      write(" ");
    }
    write(codes_[signal]);
  }

  void changeText(Signal signal, std::string_view text) override {
    digits_.assign("00");
    for (const char character : text.substr(0, kLongestText)) appendDigits(digits_, static_cast<uint8_t>(character), 8);
    change(signal, digits_);
  }

 private:
  static constexpr size_t kBufferBytes = 1U << 16U;
  static constexpr size_t kCodeCharacters = '~' - '%' + 1;  // no '$' or '#', which simple readers trip over
  static constexpr unsigned kLongestText = 128;

  void write(std::string_view text) { text_.append(text); }

  void endDeclarations() {
    if (std::exchange(isDeclaring_, false)) write("$enddefinitions $end\n");
  }

  void writeOut() {
    out_.write(text_.data(), static_cast<std::streamsize>(text_.size()));
    text_.clear();
  }

  std::ostream& out_;
  fmt::memory_buffer text_;
  std::vector<std::string> codes_;  // each with its line end
  std::string digits_;
  bool isDeclaring_ = true;
};

}  // namespace

std::unique_ptr<WaveWriter> makeVcdWriter(std::ostream& out) { return std::make_unique<VcdWriter>(out); }

}  // namespace opentpc::sim

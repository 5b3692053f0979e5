#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>

namespace opentpc::sim {

// A waveform file. All declarations come before the first time. Destroying the writer completes the file.
class WaveWriter {
 public:
  using Signal = uint32_t;

  virtual ~WaveWriter() = default;

  virtual void enterScope(std::string_view name) = 0;
  virtual void leaveScope() = 0;
  virtual Signal declare(std::string_view name, unsigned bits) = 0;
  virtual Signal declareText(std::string_view name) = 0;

  // One unit is one cycle. It never goes back.
  virtual void setTime(uint64_t time) = 0;

  // `digits` has a '0' or '1' for each bit, the most significant first.
  virtual void change(Signal signal, std::string_view digits) = 0;
  virtual void changeText(Signal signal, std::string_view text) = 0;
};

// The low `bits` of a word, as WaveWriter::change takes them.
inline void appendDigits(std::string& digits, uint32_t word, unsigned bits) {
  // Spreads a byte's bits over eight characters, the most significant first.
  const auto spread = [](uint64_t byte) {
    return (((byte * 0x8040'2010'0804'0201U) >> 7U) & 0x0101'0101'0101'0101U) | 0x3030'3030'3030'3030U;
  };
  const std::array<uint64_t, 4> characters = {spread(word >> 24U), spread((word >> 16U) & 0xFFU),
                                              spread((word >> 8U) & 0xFFU), spread(word & 0xFFU)};
  digits.append(reinterpret_cast<const char*>(characters.data()) + (32 - bits), bits);
}

// "i3_0 [31:0]", as viewers expect a vector's name.
inline std::string withRange(std::string_view name, unsigned bits) {
  return std::string(name) + (bits > 1 ? " [" + std::to_string(bits - 1) + ":0]" : "");
}

std::unique_ptr<WaveWriter> makeVcdWriter(std::ostream& out);
std::unique_ptr<WaveWriter> makeFstWriter(std::ostream& out);

}  // namespace opentpc::sim

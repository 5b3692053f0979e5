#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "sim/harness.h"

// Runs vector instructions over arrays of elements.
namespace opentpc::test {

// Elements of one width, each in the low bits of a word of its own.
struct Elements {
  unsigned bits;
  Words values;

  Words packed() const {
    Words words((values.size() * bits + 31) / 32);
    for (size_t i = 0; i < values.size(); ++i)
      words[i * bits / 32] |= (values[i] & (~0U >> (32 - bits))) << (i * bits % 32);
    return words;
  }
};

inline Words unpacked(const Words& words, unsigned bits, size_t count) {
  Words values;
  for (size_t i = 0; i < count; ++i) values.push_back((words[i * bits / 32] >> (i * bits % 32)) & (~0U >> (32 - bits)));
  return values;
}

// Loads each vector of the inputs into V0, V1 and so on, runs `lines`, and gives what V8 and the next registers hold.
// `prologue` runs once.
inline std::vector<Words> mapVectors(const std::string& lines, const std::vector<Words>& inputs, size_t results = 1,
                                     const std::string& prologue = "nop") {
  const auto words = static_cast<int64_t>(inputs.front().size());
  Launch setup{.limits = {}};
  std::string loads;
  std::string stores;
  for (const Words& input : inputs) {
    loads += fmt::format("ld_tnsr V{0}, {0}, I0\n", setup.tensors.size());
    setup.tensors.push_back({{words}, input});
  }
  for (size_t i = 0; i < results; ++i) {
    stores += fmt::format("st_tnsr {}, I0, V{}\n", setup.tensors.size(), 8 + i);
    setup.tensors.push_back({{words}});
  }
  setup.target.latency = 1;
  const Outcome outcome = run(fmt::format("{}loop 0, {}, 64, <, end\nnop\n{}{}{}{}add.i32 b00001 I0, 64, I0\nend: halt",
                                          spaced(prologue), words, loads, nops(3), spaced(lines), stores),
                              setup);
  EXPECT_EQ(outcome.error, "") << lines;
  return {outcome.tensors.end() - static_cast<ptrdiff_t>(results), outcome.tensors.end()};
}

// The same for elements, with a result of `bits`. A wider result is gathered from the registers that it fills.
inline Words mapElements(const std::string& lines, const std::vector<Elements>& inputs, unsigned bits,
                         const std::string& prologue = "nop") {
  std::vector<Words> packed(inputs.size());
  std::ranges::transform(inputs, packed.begin(), &Elements::packed);
  const size_t count = inputs.front().values.size();
  const size_t registers = std::max(bits / inputs.front().bits, 1U);
  const std::vector<Words> results = mapVectors(lines, packed, registers, prologue);
  // A narrower result is in the first lane of each of the source's elements.
  if (registers == 1) {
    Words values = unpacked(results[0], inputs.front().bits, count);
    for (uint32_t& value : values) value &= ~0U >> (32 - bits);
    return values;
  }
  Words values(count);
  for (size_t r = 0; r < registers; ++r) {
    const Words part = unpacked(results[r], bits, (count + registers - 1 - r) / registers);
    for (size_t j = 0; j < part.size(); ++j) values[registers * j + r] = part[j];
  }
  return values;
}

}  // namespace opentpc::test

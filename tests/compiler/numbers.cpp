#include "compiler/numbers.h"

#include <fmt/format.h>
#include <llvm/ADT/APFloat.h>

#include <array>
#include <cmath>
#include <cstring>
#include <numbers>

#include "compiler/graph.h"

namespace opentpc::compiler::test {
namespace {

using llvm::APFloat;

constexpr size_t kRandomPairs = 4000;
constexpr unsigned kLongDoubleBits = 80;

const llvm::fltSemantics& semanticsOf(const Type& type) {
  if (type.width() == 16) return type.name() == "bf16" ? APFloat::BFloat() : APFloat::IEEEhalf();
  return type.width() == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

llvm::APInt convertedBits(APFloat value, const llvm::fltSemantics& to) {
  bool isInexact = false;
  value.convert(to, APFloat::rmNearestTiesToEven, &isInexact);
  return value.bitcastToAPInt();
}

Numbers edgesOf(const Type& type) {
  Numbers edges;
  const auto add = [&](uint64_t bits) {
    edges.insert(edges.end(), {type.decode(bits), type.nearest(-type.decode(bits))});
  };
  const uint64_t top = uint64_t{1} << (type.width() - 1);
  for (const uint64_t bits : {uint64_t{0}, uint64_t{1}, uint64_t{2}, uint64_t{3}, top - 1, top}) add(bits);
  for (const long double value : {31.0L, 32.0L, 63.0L, 64.0L, 0x1p31L, 0x1p32L, 0x1p53L, 0x1p63L})
    for (const int step : {-1, 0}) add(type.encode(value) + step);
  if (!type.isFloat()) {
    add(0x1010001);           // just above a tie of bf16, and on it once it is an f32
    add(0x1000001000000001);  // the same for f32, through an f64
    return edges;
  }
  const long double smallest =
      type.decode(APFloat::getSmallestNormalized(semanticsOf(type)).bitcastToAPInt().getZExtValue());
  for (const long double value : {smallest, 0.5L, 1.0L, 0x1p52L, HUGE_VALL})
    for (const int step : {-1, 0, 1}) add(type.encode(value) + step);
  // The last is the f64 nearest to a multiple of pi / 2.
  for (const long double value : {1.5L, 2.5L, 3.0L, std::numbers::pi_v<long double>, 709.7L, 745.0L, 65520.0L,
                                  1 + 0x1p-11L + 0x1p-40L, 0x1p64L, 6381956970095103 * 0x1p797L})
    add(type.encode(value));
  return edges;
}

// Any bits at all, a modest size, or few digits, which make ties.
long double sampleOf(const Type& type, std::mt19937_64& random) {
  const auto bits = static_cast<int64_t>(random());
  const uint64_t kind = random() % 3;
  if (kind == 0) return type.decode(bits);
  const int64_t digits = kind == 1 && type.isFloat() ? bits : bits >> (random() % 64);
  if (!type.isFloat()) return type.decode(digits);
  return type.nearest(
      std::ldexp(static_cast<long double>(digits), kind == 1 ? static_cast<int>(random() % 15) - 70 : -1));
}

// The type of the array that holds it.
Type storedAs(const Type& type) {
  if (type.isFloat()) return type;
  return fmt::format("{}i{}", type.isSigned() ? "" : "u", std::max(8U, std::bit_ceil<unsigned>(type.width()))).c_str();
}

}  // namespace

Type::Type(const char* name) : name_(name), width_(std::stoi(name_.substr(name_.find_first_of("123456789")))) {}

uint64_t Type::encode(long double value) const {
  if (!isFloat()) return static_cast<uint64_t>(static_cast<__int128_t>(value)) << (64 - width_) >> (64 - width_);
  std::array<uint64_t, 2> words{};
  std::memcpy(words.data(), &value, kLongDoubleBits / 8);
  return convertedBits({APFloat::x87DoubleExtended(), llvm::APInt(kLongDoubleBits, words)}, semanticsOf(*this))
      .getZExtValue();
}

long double Type::decode(uint64_t bits) const {
  const llvm::APInt own = llvm::APInt(64, bits).trunc(width_);
  if (isFloat()) return convertedBits({semanticsOf(*this), own}, APFloat::IEEEdouble()).bitsToDouble();
  return isSigned() ? static_cast<long double>(own.getSExtValue()) : own.getZExtValue();
}

long double Type::flushed(long double value) const {
  const bool flushes = isFloat() && (width_ == 32 || name_ == "bf16");
  return flushes && std::abs(value) < 0x1p-126L ? std::copysign(0.0L, value) : value;
}

std::ostream& operator<<(std::ostream& out, const Type& type) { return out << type.name(); }

std::vector<Numbers> evaluate(const std::string& source, const std::vector<Column>& inputs,
                              const std::vector<Type>& results) {
  std::vector<Bits> words;
  for (const auto& [type, values] : inputs) {
    const Type stored = storedAs(type);
    Bits& input = words.emplace_back();
    for (const long double value : values) {
      const uint64_t bits = stored.encode(value);
      input.push_back(bits);
      if (type.width() > 32) input.push_back(bits >> 32U);
    }
  }
  words = run(source, words).outputs;
  std::vector<Numbers> outputs;
  for (const Type& type : results) {
    const Bits& output = words.at(outputs.size());
    Numbers& values = outputs.emplace_back();
    const Type stored = storedAs(type);
    for (size_t i = 0; i < output.size(); i += type.width() > 32 ? 2 : 1)
      values.push_back(stored.decode(output[i] | (type.width() > 32 ? uint64_t{output[i + 1]} << 32U : 0)));
  }
  return outputs;
}

Numbers evaluateOp(const std::string& op, const std::vector<Column>& operands, const Type& result) {
  const std::string count = std::to_string(operands[0].values.size() / operands[0].type.parts());
  std::vector<std::string> names;
  std::vector<std::string> types;
  std::vector<std::string> parameters;
  for (const Column& operand : operands) {
    names.push_back(fmt::format("%x{}", names.size()));
    types.push_back(operand.type.tensor(count));
    parameters.push_back(names.back() + ": " + types.back());
  }
  const std::string source = fmt::format(
      "func.func @main({0}) -> {1} {{\n  %y = \"{2}\"({3}) : ({4}) -> {1}\n  return %y : {1}\n}}\n",
      fmt::join(parameters, ", "), result.tensor(count), op, fmt::join(names, ", "), fmt::join(types, ", "));
  return evaluate(source, operands, {result})[0];
}

std::vector<Column> operandsOf(const Type& type) {
  std::vector<Column> columns(2, {type, {}});
  const auto add = [&](long double a, long double b) {
    columns[0].values.push_back(a);
    columns[1].values.push_back(b);
  };
  const Numbers edges = edgesOf(type);
  for (const long double a : edges)
    for (const long double b : edges) add(a, b);
  std::mt19937_64 random(1);
  for (uint64_t bits = 0; bits < (type.width() <= 16 ? 1U << std::min(16, 2 * type.width()) : kRandomPairs); ++bits) {
    const long double a = type.width() <= 16 ? type.decode(bits) : sampleOf(type, random);
    add(a, type.width() <= 8 ? type.decode(bits >> type.width()) : sampleOf(type, random));
  }
  return columns;
}

bool isSame(long double a, long double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace opentpc::compiler::test

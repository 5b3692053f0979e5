#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

// Tests of the element types state values as long doubles, which hold every number of every type.
namespace opentpc::compiler::test {

using Numbers = std::vector<long double>;

// A type by its MLIR name. In Numbers, a complex element is its two parts.
class Type {
 public:
  Type(const char* name);

  const std::string& name() const { return name_; }
  int width() const { return width_; }  // of a part
  size_t parts() const { return name_.starts_with("complex") ? 2 : 1; }
  bool isFloat() const { return name_.find('f') != std::string::npos; }
  bool isSigned() const { return name_[0] == 'i' && width_ > 1; }

  uint64_t encode(long double value) const;  // rounds a float to nearest, and wraps an integer
  long double decode(uint64_t bits) const;
  long double nearest(long double value) const { return decode(encode(value)); }

  // As the core's arithmetic sees it: an f32 or bf16 denormal is zero.
  long double flushed(long double value) const;

  std::string tensor(const std::string& shape) const { return "tensor<" + shape + "x" + name_ + ">"; }

 private:
  std::string name_;
  int width_;
};

std::ostream& operator<<(std::ostream& out, const Type& type);

struct Column {
  Type type;
  Numbers values;
};

// Runs a whole function.
std::vector<Numbers> evaluate(const std::string& source, const std::vector<Column>& inputs,
                              const std::vector<Type>& results);

// Runs one elementwise op, such as "pphlo.add".
Numbers evaluateOp(const std::string& op, const std::vector<Column>& operands, const Type& result);

// Two columns: every pair of edge values, then every value of a narrow type, or else random ones.
std::vector<Column> operandsOf(const Type& type);

// Tells the zeros apart, and takes all NaNs as one.
bool isSame(long double a, long double b);

}  // namespace opentpc::compiler::test

#pragma once

#include <random>
#include <string>
#include <vector>

#include "compiler/reference.h"
#include "opentpc/compiler/compiler.h"

namespace opentpc::compiler::test {

using Shape = std::vector<int64_t>;

constexpr isa::Target kTarget{.cores = 24,
                              .scalarLocalBytes = 16384,
                              .vectorLocalBytes = 81920,
                              .bytesPerCycle = 1173,
                              .latency = 200,
                              .queue = 256,
                              .jumpPenalty = 4,
                              .sramBytesPerCycle = 4096};

struct Outcome {
  std::vector<Bits> outputs;
  uint64_t cycles = 0;
};

// Compiles and simulates. The test fails if the two engines differ, and a hazard throws. A wide element is its
// words.
Outcome run(const std::string& source, const std::vector<Bits>& inputs, const isa::Target& target = kTarget);

// A value of a Graph, with the elements that it should have.
struct Tensor {
  std::string name;
  ElementType type;
  Shape shape;
  Bits bits;
  bool isSecret = false;

  std::string typeText() const;
};

using Tensors = std::vector<Tensor>;

// Writes a PPHlo function op by op, and evaluates each op in plain C++ on the way.
class Graph {
 public:
  explicit Graph(unsigned seed = 1) : random_(seed) {}

  int64_t pick(int64_t count) { return static_cast<int64_t>(random_() % count); }

  Tensor input(ElementType type, const Shape& shape, Bits bits);
  Tensor constant(ElementType type, const Shape& shape, Bits bits);  // a single element makes a splat

  // Small whole numbers, whose float sums and products are exact in any order.
  Tensor input(ElementType type, const Shape& shape);

  Tensor apply(const ExactOp& op, const Tensor& a, const Tensor& b);
  Tensor apply(const std::string& name, const Tensor& a, const Tensor& b) { return apply(exactOp(name, a.type), a, b); }
  Tensor select(const Tensor& predicate, const Tensor& ifTrue, const Tensor& ifFalse);
  Tensor broadcast(const Tensor& x, const Shape& shape, const Shape& dimensions);
  Tensor transpose(const Tensor& x, const Shape& permutation);
  Tensor slice(const Tensor& x, const Shape& starts, const Shape& steps, const Shape& limits);
  Tensor reshape(const Tensor& x, const Shape& shape);
  Tensor reduce(const std::string& name, const Tensor& x, const Tensor& initial, const Shape& dimensions);
  Tensor dot(const Tensor& a, const Tensor& b, ElementType type);

  // An op that has no method here. `text` stands between its name and its type.
  Tensor add(const std::string& name, const std::string& text, const std::vector<Tensor>& operands, Tensor result);

  // Any op at all. `text` stands before its type, and the results get their names.
  Tensors define(const std::string& text, const Tensors& operands, Tensors results);

  // The text of a region with such arguments, whose ops `body` writes.
  std::string region(Tensors arguments, const std::function<Tensors(const Tensors&)>& body);

  std::string source(const std::vector<Tensor>& results) const;
  Outcome run(const std::vector<Tensor>& results, const isa::Target& target = kTarget) const;

  // Expects the bits of each result, but for those of a NaN or a denormal.
  void check(const std::vector<Tensor>& results, const isa::Target& target = kTarget) const;

 private:
  std::string newName() { return "%v" + std::to_string(values_++); }

  std::mt19937 random_;
  std::vector<Tensor> inputs_;
  std::string body_;
  size_t values_ = 0;
};

isa::Target withCores(uint32_t cores);
int64_t countOf(const Shape& shape);
Shape dimensionsOf(const Shape& shape);
std::string list(const Shape& numbers);
std::string namesOf(const Tensors& tensors);

// Visits the indices of a shape in row-major order.
void forEachIndex(const Shape& shape, const std::function<void(const Shape&)>& visit);

}  // namespace opentpc::compiler::test

#include "compiler/graph.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "opentpc/rtl/engines.h"
#include "opentpc/sim/simulate.h"

namespace opentpc::compiler::test {
namespace {

Outcome simulate(const isa::Program& program, const std::vector<Bits>& inputs, const isa::Target& target,
                 const sim::Engine& engine) {
  std::vector<std::vector<std::byte>> memory;
  for (const isa::Buffer& buffer : program.buffers) memory.emplace_back(buffer.contents).resize(buffer.bytes());
  for (size_t input = 0; input < inputs.size(); ++input) {
    const size_t buffer = program.inputs.at(input);
    const size_t width = isa::sizeOf(isa::descriptorTypeOf(program.buffers[buffer].type));
    for (size_t i = 0; i < inputs[input].size(); ++i)
      std::memcpy(&memory[buffer].at(i * width), &inputs[input][i], width);
  }
  const std::vector<std::span<std::byte>> spans(memory.begin(), memory.end());
  Outcome outcome{.cycles = sim::simulate(program, spans, target, engine, {}).cycles.total()};
  for (const size_t buffer : program.outputs) {
    const size_t width = isa::sizeOf(isa::descriptorTypeOf(program.buffers[buffer].type));
    Bits& bits = outcome.outputs.emplace_back(program.buffers[buffer].bytes() / width);
    for (size_t i = 0; i < bits.size(); ++i) std::memcpy(&bits[i], &memory[buffer][i * width], width);
  }
  return outcome;
}

std::string declare(const Tensor& x) { return x.name + ": " + x.typeText(); }

std::string join(const std::vector<Tensor>& tensors, const std::function<std::string(const Tensor&)>& spell) {
  std::string text;
  for (const Tensor& tensor : tensors) text += (text.empty() ? "" : ", ") + spell(tensor);
  return text;
}

// The element whose coordinate in each dimension is coordinate(dimension).
uint32_t elementOf(const Tensor& x, const std::function<int64_t(size_t)>& coordinate) {
  int64_t position = 0;
  for (size_t dim = 0; dim < x.shape.size(); ++dim) position = position * x.shape[dim] + coordinate(dim);
  return x.bits.at(position);
}

Tensor rearranged(const Tensor& x, const Shape& shape, const std::function<int64_t(const Shape&, size_t)>& source) {
  Tensor result{.type = x.type, .shape = shape};
  forEachIndex(shape, [&](const Shape& index) {
    result.bits.push_back(elementOf(x, [&](size_t dim) { return source(index, dim); }));
  });
  return result;
}

Tensor transposed(const Tensor& x, const Shape& permutation) {
  Shape shape;
  for (const int64_t dim : permutation) shape.push_back(x.shape[dim]);
  return rearranged(x, shape, [&](const Shape& index, size_t dim) {
    return index[std::ranges::find(permutation, dim) - permutation.begin()];
  });
}

uint32_t canonical(uint32_t bits, ElementType type) {
  if (type != ElementType::F32) return bits;
  return std::isnan(floatOf(bits)) ? ~0U : bitsOf(flushed(floatOf(bits)));
}

void expectRtlHasAllOf(const isa::Kernel& kernel) {
  for (const isa::Bundle& bundle : kernel.bundles) {
    for (const auto& instruction : bundle.slots)
      EXPECT_TRUE(!instruction || rtl::supports(*instruction)) << isa::print(*instruction);
  }
}

}  // namespace

isa::Target withCores(uint32_t cores) {
  isa::Target target = kTarget;
  target.cores = cores;
  return target;
}

Shape dimensionsOf(const Shape& shape) {
  Shape dimensions(shape.size());
  std::iota(dimensions.begin(), dimensions.end(), 0);
  return dimensions;
}

std::string list(const Shape& numbers) { return fmt::format("[{}]", fmt::join(numbers, ", ")); }

void forEachIndex(const Shape& shape, const std::function<void(const Shape&)>& visit) {
  Shape index(shape.size());
  for (int64_t left = countOf(shape); left > 0; --left) {
    visit(index);
    for (size_t dim = shape.size(); dim-- > 0;) {
      if (++index[dim] < shape[dim]) break;
      index[dim] = 0;
    }
  }
}

std::string namesOf(const Tensors& tensors) { return join(tensors, &Tensor::name); }

int64_t countOf(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

Outcome run(const std::string& source, const std::vector<Bits>& inputs, const isa::Target& target) {
  const isa::Program program = compile(source, "test.mlir", target).program;
  for (const isa::Kernel& kernel : program.kernels) expectRtlHasAllOf(kernel);
  Outcome fast = simulate(program, inputs, target, *sim::makeFastEngine(sim::OnHazard::Stop));
  const Outcome step = simulate(program, inputs, target, *sim::makeStepEngine(sim::OnHazard::Stop));
  EXPECT_EQ(fast.cycles, step.cycles);
  EXPECT_TRUE(fast.outputs == step.outputs);
  return fast;
}

std::string Tensor::typeText() const {
  std::string text = "tensor<";
  for (const int64_t size : shape) text += fmt::format("{}x", size);
  std::string element(type == ElementType::U32 ? "ui32" : isa::nameOf(type));
  if (type == ElementType::Bool) element = "i1";
  return text + (isSecret ? "!pphlo.secret<" + element + '>' : element) + '>';
}

Tensor Graph::input(ElementType type, const Shape& shape, Bits bits) {
  return inputs_.emplace_back(newName(), type, shape, std::move(bits));
}

Tensor Graph::input(ElementType type, const Shape& shape) {
  Bits bits(countOf(shape));
  for (uint32_t& element : bits)
    element = type == ElementType::Bool ? pick(2) : convertBits(pick(19) - 9, ElementType::I32, type);
  return input(type, shape, bits);
}

Tensor Graph::constant(ElementType type, const Shape& shape, Bits bits) {
  std::string text;
  if (bits.size() == 1) {
    text = fmt::format("{:#x}", bits[0]);
    bits = Bits(countOf(shape), bits[0]);
  } else {
    text = fmt::format("[{:#x}]", fmt::join(bits, ", "));
  }
  Tensor result{newName(), type, shape, std::move(bits)};
  body_ += fmt::format("  {} = pphlo.constant dense<{}> : {}\n", result.name, text, result.typeText());
  return result;
}

Tensor Graph::add(const std::string& name, const std::string& text, const std::vector<Tensor>& operands,
                  Tensor result) {
  result.isSecret = std::ranges::any_of(operands, &Tensor::isSecret);
  return define(fmt::format("pphlo.{} {}", name, text.empty() ? namesOf(operands) : text), operands, {result})[0];
}

Tensors Graph::define(const std::string& text, const Tensors& operands, Tensors results) {
  for (Tensor& result : results) result.name = newName();
  body_ += fmt::format("  {} = {} : ({}) -> ({})\n", namesOf(results), text, join(operands, &Tensor::typeText),
                       join(results, &Tensor::typeText));
  return results;
}

std::string Graph::region(Tensors arguments, const std::function<Tensors(const Tensors&)>& body) {
  for (Tensor& argument : arguments) argument.name = newName();
  std::string outside = std::exchange(body_, {});
  const Tensors results = body(arguments);
  return fmt::format("{{\n^bb0({}):\n{}  pphlo.return {} : {}\n}}", join(arguments, declare),
                     std::exchange(body_, std::move(outside)), namesOf(results), join(results, &Tensor::typeText));
}

Tensor Graph::apply(const ExactOp& op, const Tensor& a, const Tensor& b) {
  Tensor result{.type = op.resultType, .shape = a.shape};
  std::ranges::transform(a.bits, b.bits, std::back_inserter(result.bits), op.compute);
  return add(op.name, "", op.arity == 1 ? std::vector{a} : std::vector{a, b}, result);
}

Tensor Graph::select(const Tensor& predicate, const Tensor& ifTrue, const Tensor& ifFalse) {
  Tensor result = ifTrue;
  for (size_t i = 0; i < result.bits.size(); ++i)
    if (predicate.bits[predicate.shape.empty() ? 0 : i] == 0) result.bits[i] = ifFalse.bits[i];
  return add("select", "", {predicate, ifTrue, ifFalse}, result);
}

Tensor Graph::broadcast(const Tensor& x, const Shape& shape, const Shape& dimensions) {
  return add(
      "broadcast", x.name + ", dims = " + list(dimensions), {x},
      rearranged(x, shape, [&](const Shape& index, size_t dim) { return index[dimensions[dim]] % x.shape[dim]; }));
}

Tensor Graph::transpose(const Tensor& x, const Shape& permutation) {
  return add("transpose", x.name + ", dims = " + list(permutation), {x}, transposed(x, permutation));
}

Tensor Graph::slice(const Tensor& x, const Shape& starts, const Shape& steps, const Shape& limits) {
  Shape shape;
  std::vector<std::string> ranges;
  for (size_t dim = 0; dim < starts.size(); ++dim) {
    shape.push_back((limits[dim] - starts[dim] + steps[dim] - 1) / steps[dim]);
    ranges.push_back(fmt::format("{}:{}:{}", starts[dim], steps[dim], limits[dim]));
  }
  return add(
      "slice", fmt::format("{} [{}]", x.name, fmt::join(ranges, ", ")), {x},
      rearranged(x, shape, [&](const Shape& index, size_t dim) { return starts[dim] + index[dim] * steps[dim]; }));
}

Tensor Graph::reshape(const Tensor& x, const Shape& shape) {
  return add("reshape", "", {x}, {.type = x.type, .shape = shape, .bits = x.bits});
}

Tensor Graph::reduce(const std::string& name, const Tensor& x, const Tensor& initial, const Shape& dimensions) {
  Tensor result{.type = x.type};
  Shape order = dimensions;
  for (int64_t dim = 0; dim < std::ssize(x.shape); ++dim) {
    if (std::ranges::count(dimensions, dim) != 0) continue;
    order.push_back(dim);
    result.shape.push_back(x.shape[dim]);
  }
  result.bits.assign(countOf(result.shape), initial.bits[0]);
  const ExactOp& op = exactOp(name, x.type);
  const Bits elements = transposed(x, order).bits;
  for (size_t i = 0; i < elements.size(); ++i) {
    uint32_t& folded = result.bits[i % result.bits.size()];
    folded = op.compute(folded, elements[i]);
  }
  return add("reduce",
             fmt::format("({} init: {}) applies pphlo.{} across dimensions = {}", x.name, initial.name, name,
                         list(dimensions)),
             {x, initial}, result);
}

Tensor Graph::dot(const Tensor& a, const Tensor& b, ElementType type) {
  Tensor result{.type = type, .shape = {a.shape.begin(), a.shape.end() - 1}};
  result.shape.insert(result.shape.end(), b.shape.begin() + 1, b.shape.end());
  result.bits.resize(countOf(result.shape));
  const size_t depth = b.shape[0];
  const size_t columns = b.shape.size() == 2 ? b.shape[1] : 1;
  const ExactOp& plus = exactOp("add", type);
  const ExactOp& times = exactOp("multiply", type);
  for (size_t i = 0; i < result.bits.size(); ++i)
    for (size_t k = 0; k < depth; ++k)
      result.bits[i] =
          plus.compute(result.bits[i], times.compute(convertBits(a.bits[i / columns * depth + k], a.type, type),
                                                     convertBits(b.bits[k * columns + i % columns], b.type, type)));
  return add("dot", "", {a, b}, result);
}

std::string Graph::source(const std::vector<Tensor>& results) const {
  const std::string types = join(results, &Tensor::typeText);
  return fmt::format("func.func @main({}) -> ({}) {{\n{}  return {} : {}\n}}\n", join(inputs_, declare), types, body_,
                     join(results, &Tensor::name), types);
}

Outcome Graph::run(const std::vector<Tensor>& results, const isa::Target& target) const {
  std::vector<Bits> inputs;
  std::ranges::transform(inputs_, std::back_inserter(inputs), &Tensor::bits);
  return test::run(source(results), inputs, target);
}

void Graph::check(const std::vector<Tensor>& results, const isa::Target& target) const {
  const std::vector<Bits> outputs = run(results, target).outputs;
  for (size_t output = 0; output < results.size(); ++output) {
    const Tensor& expected = results[output];
    const Bits& got = outputs.at(output);
    ASSERT_EQ(got.size(), expected.bits.size());
    for (size_t i = 0; i < got.size(); ++i)
      ASSERT_EQ(canonical(got[i], expected.type), canonical(expected.bits[i], expected.type))
          << "element " << i << " of " << expected.name << " in\n"
          << source(results);
  }
}

}  // namespace opentpc::compiler::test

#include <gtest/gtest.h>

#include <algorithm>

#include "compiler/structural_ops.h"

namespace opentpc::compiler::test {
namespace {

using enum ElementType;

// Grows a graph of ops whose results are exact, so that any difference from the reference is a fault.
class RandomGraph {
 public:
  explicit RandomGraph(unsigned seed) : graph_(seed) {}

  void check() {
    Shape shape;
    for (int64_t rank = graph_.pick(7); rank > 0 && countOf(shape) < 300; --rank) shape.push_back(size());
    values_ = {graph_.input(oneOf<ElementType>({F32, I32, U32, Bool}), shape)};
    for (int step = 0; step < 14; ++step) {
      const Tensor x = graph_.pick(3) == 0 ? oneOf(values_) : values_.back();
      values_.push_back(x.shape.empty() || x.bits.size() > 1000 || flip() ? grow(x) : restructure(x));
    }
    graph_.check({values_.back(), oneOf(values_), oneOf(values_)}, withCores(oneOf<uint32_t>({1, 3, 24})));
  }

 private:
  template <typename T>
  T oneOf(const std::vector<T>& choices) {
    return choices[graph_.pick(std::ssize(choices))];
  }

  int64_t size() { return oneOf<int64_t>({1, 2, 2, 3, 3, 4, 5, 7, 63, 64, 65, 130}); }

  Tensor like(const Tensor& x, ElementType type) {
    std::vector<Tensor> known = values_;
    std::erase_if(known, [&](const Tensor& other) { return other.type != type || other.shape != x.shape; });
    return known.empty() || graph_.pick(3) == 0 ? graph_.input(type, x.shape) : oneOf(known);
  }

  Shape shuffled(Shape numbers) {
    for (int64_t left = std::ssize(numbers); left > 1; --left) std::swap(numbers[left - 1], numbers[graph_.pick(left)]);
    return numbers;
  }

  Tensor elementwise(const Tensor& x) {
    std::vector<ExactOp> ops = exactOps();
    std::erase_if(ops, [&](const ExactOp& op) { return op.operandType != x.type; });
    const ExactOp op = oneOf(ops);
    return graph_.apply(op, x, like(x, x.type));
  }

  Tensor broadcast(const Tensor& x) {
    Shape shape = x.shape;
    Shape dimensions = dimensionsOf(shape);
    const int64_t added = graph_.pick(std::ssize(shape) + 1);
    shape.insert(shape.begin() + added, x.bits.size() < 300 ? size() : 1);
    for (int64_t& dim : dimensions) dim += dim >= added ? 1 : 0;
    return graph_.broadcast(x, shape, dimensions);
  }

  Tensor slice(const Tensor& x) {
    Shape starts;
    Shape steps;
    for (const int64_t extent : x.shape) {
      starts.push_back(graph_.pick(extent / 3 + 1));
      steps.push_back(oneOf<int64_t>({1, 1, 1, 2, 3}));
    }
    return graph_.slice(x, starts, steps, x.shape);
  }

  Tensor reshape(const Tensor& x) {
    Shape shape = shuffled(x.shape);
    if (shape.size() > 1) {
      shape[shape.size() - 2] *= shape.back();
      shape.pop_back();
    }
    return graph_.reshape(x, shape);
  }

  Tensor reduce(const Tensor& x) {
    Shape dimensions = shuffled(dimensionsOf(x.shape));
    dimensions.resize(std::min<size_t>(dimensions.size(), 1 + graph_.pick(2)));
    const std::string name = x.type == F32 ? "maximum" : oneOf<const char*>({"add", "multiply", "minimum", "xor"});
    return graph_.reduce(name, x, graph_.input(x.type, {}), dimensions);
  }

  Tensor dot(const Tensor& x) {
    if (x.type == F32 || x.shape.empty() || x.shape.size() > 2 || x.bits.size() > 1000) return elementwise(x);
    return graph_.dot(x, graph_.input(x.type, {x.shape.back(), size()}), x.type);
  }

  Tensor grow(const Tensor& x) {
    switch (graph_.pick(12)) {
      case 0:
        return broadcast(x);
      case 1:
        return graph_.transpose(x, shuffled(dimensionsOf(x.shape)));
      case 2:
        return slice(x);
      case 3:
        return reshape(x);
      case 4:
        return reduce(x);
      case 5:
        return dot(x);
      case 6: {
        const Tensor predicate = like(x, Bool);
        return graph_.select(predicate, x, like(x, x.type));
      }
      default:
        return elementwise(x);
    }
  }

  bool flip() { return graph_.pick(2) == 0; }
  int64_t dimensionOf(const Tensor& x) { return graph_.pick(std::ssize(x.shape)); }
  Tensor perhapsSecret(const Tensor& x) { return flip() ? x : retyped(graph_, x, x.type, /*isSecret=*/true); }
  Tensor asInteger(const Tensor& x) { return graph_.apply(conversion(x.type, I32), x, x); }

  static ExactOp conversion(ElementType from, ElementType to) {
    return {"convert", from, 1, to, [=](uint32_t a, uint32_t /*b*/) { return convertBits(a, from, to); }};
  }

  // A number from `least` to `most` for each dimension, and `least` for most dimensions of a high rank.
  Shape numbers(const Tensor& x, int64_t least, int64_t most) {
    Shape drawn(x.shape.size(), least);
    for (int times = 0; times < 3; ++times) drawn[dimensionOf(x)] = least + graph_.pick(most - least + 1);
    return drawn;
  }

  Shape someDimensions(const Tensor& x) {
    Shape dimensions = shuffled(dimensionsOf(x.shape));
    dimensions.resize(1 + dimensionOf(x));
    return dimensions;
  }

  Shape sizesWithin(const Tensor& x) {
    Shape sizes = x.shape;
    for (int64_t& size : sizes) size = oneOf<int64_t>({1, size, 1 + graph_.pick(size)});
    return sizes;
  }

  // Some are out of range.
  Tensor indices(const Shape& shape, int64_t extent) {
    Bits bits(countOf(shape));
    for (uint32_t& index : bits) index = graph_.pick(extent + 2) - 1;
    const Tensor drawn = graph_.input(oneOf<ElementType>({I32, I32, U32}), shape, bits);
    return perhapsSecret(drawn.type == I32 && flip() ? retyped(graph_, drawn, I64, /*isSecret=*/false) : drawn);
  }

  Tensors startsIn(const Tensor& x) {
    Tensors starts;
    for (const int64_t extent : x.shape) starts.push_back(indices({}, extent));
    return starts;
  }

  // Only moves elements, so it works on the types that the reference has no arithmetic for. `other` makes operands.
  Tensor moveElements(const Tensor& x, const std::function<Tensor(const Shape&)>& other) {
    const int64_t dimension = dimensionOf(x);
    const Shape sizes = sizesWithin(x);
    switch (graph_.pick(6)) {
      case 0:
        return reverse(graph_, x, someDimensions(x));
      case 1: {
        Shape shape = x.shape;
        shape[dimension] = sizes[dimension];
        return concatenate(graph_, other(shape), x, dimension);
      }
      case 2: {
        Shape low = numbers(x, 0, 2);
        Shape high = numbers(x, 0, 2);
        (flip() ? low : high)[dimension] = 1 - sizes[dimension];
        const Shape gaps = numbers(x, 0, 1);
        return pad(graph_, x, other({}), low, high, gaps);
      }
      case 3:
        return dynamicSlice(graph_, x, startsIn(x), sizes);
      case 4: {
        const Tensor update = other(sizes);
        return dynamicUpdate(graph_, x, update, startsIn(x));
      }
      default: {
        const Shape dimensions = someDimensions(x);
        return gather(graph_, x, indices({1 + graph_.pick(5), std::ssize(dimensions)}, x.shape[dimension]), dimensions,
                      sizes);
      }
    }
  }

  Tensor moveInAnyType(const Tensor& x) {
    ElementType type = x.type;
    if (x.type == I32) type = oneOf<ElementType>({I32, I64, F64});
    if (x.type == Bool) type = oneOf<ElementType>({Bool, I8, I16, F16});
    const auto widened = [&](const Tensor& y) { return retyped(graph_, y, type, y.isSecret); };
    const Tensor result =
        moveElements(widened(x), [&](const Shape& shape) { return widened(graph_.input(x.type, shape)); });
    return retyped(graph_, result, x.type, result.isSecret && flip());
  }

  Tensor pool(const Tensor& x) {
    const int64_t kind = graph_.pick(3);
    Window window{numbers(x, 1, 3), numbers(x, 1, 3), {}, {}, numbers(x, 1, kind == 0 ? 2 : 1)};
    for (size_t dim = 0; dim < x.shape.size(); ++dim) {
      const int64_t span = (window.sizes[dim] - 1) * window.dilations[dim] + 1;
      window.low.push_back(graph_.pick(span));
      window.high.push_back(std::max(graph_.pick(span), span - window.low.back() - x.shape[dim]));
    }
    if (kind == 0)
      return flip() ? reduceWindow(graph_, "add", x, graph_.constant(I32, {}, {0}), window)
                    : reduceWindow(graph_, "minimum", x, graph_.input(I32, {}), window);
    if (kind == 1) {
      const Tensor source = graph_.input(I32, window.positionsIn(x.shape));
      return selectAndScatter(graph_, x, source, graph_.input(I32, {}), window);
    }
    const Tensors found = argmax(graph_, x, window);
    return maxpoolScatter(graph_, found[1], found[0], window, x.shape);
  }

  Tensor contract(const Tensor& x) {
    if (x.shape.size() < 2) return graph_.apply("add", x, iota(graph_, I32, x.shape, 0));
    if (flip()) return batchedDot(graph_, x, graph_.input(I32, {x.shape[0], x.shape[1], 1 + graph_.pick(4)}));
    const int64_t grouped = graph_.pick(2);
    int64_t groups = 1 + graph_.pick(4);
    if (x.shape[grouped] % groups != 0) groups = x.shape[grouped];
    Shape kernel = sizesWithin(x);
    kernel[0] = groups * (1 + graph_.pick(3));
    kernel[1] = x.shape[1] / (grouped == 1 ? groups : 1);
    const Shape strides = numbers(x, 1, 2);
    return convolution(graph_, x, graph_.input(I32, kernel), {strides.begin() + 2, strides.end()},
                       grouped == 1 ? groups : 1, grouped == 0 ? groups : 1);
  }

  Tensor sorted(const Tensor& x) {
    const auto op = oneOf<SortOp>({SortOp::WithRegion, SortOp::Simple, SortOp::TopK});
    const bool ascends = flip();
    if (op == SortOp::TopK) return oneOf(sort(graph_, op, {x}, std::ssize(x.shape) - 1, ascends));
    const Tensors operands = {x, like(x, F32)};
    return oneOf(sort(graph_, op, operands, dimensionOf(x), ascends));
  }

  Tensor branched(const Tensor& x) {
    const Branch write = [&] {
      if (graph_.pick(4) == 0) return flip() ? x : branched(x);
      return flip() ? looped(x) : graph_.apply("subtract", like(x, x.type), x);
    };
    if (flip()) return branch(graph_, perhapsSecret(graph_.input(Bool, {})), {write, write});
    return branch(graph_, indices({}, 3), {write, write, write});
  }

  Tensor looped(const Tensor& x) {
    const Shape sizes = sizesWithin(x);
    const Shape dimensions = someDimensions(x);
    const int64_t first = graph_.pick(5);
    const int64_t second = graph_.pick(5);
    const auto body = [&](const Tensor& counter, const Tensors& y) {
      const Tensors starts(sizes.size(), counter);
      const Tensor updated = dynamicUpdate(graph_, y[0], dynamicSlice(graph_, y[1], starts, sizes), starts);
      const Tensors choices = {y[0], y[1], updated, reverse(graph_, y[0], dimensions),
                               graph_.apply("subtract", updated, y[0])};
      return Tensors{choices[first], choices[second]};
    };
    Tensors initial = {x, like(x, x.type)};
    const bool isSecret = std::ranges::any_of(initial, &Tensor::isSecret);
    for (Tensor& value : initial) value = retyped(graph_, value, value.type, isSecret);
    const Tensor count = graph_.input(I32, {}, {static_cast<uint32_t>(graph_.pick(4))});
    return oneOf(repeat(graph_, count, initial, body));
  }

  Tensor restructure(const Tensor& x) {
    switch (graph_.pick(10)) {
      case 0:
        return pool(asInteger(x));
      case 1:
        return contract(asInteger(x));
      case 2:
        return sorted(asInteger(x));
      case 3:
        return branched(x);
      case 4:
        return looped(x);
      default:
        return moveInAnyType(x);
    }
  }

  Graph graph_;
  std::vector<Tensor> values_;
};

void checkSeeds(unsigned first, unsigned count) {
  for (unsigned seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    EXPECT_NO_THROW(RandomGraph(seed).check());
  }
}

TEST(RandomGraphs, MatchTheReference) { checkSeeds(0, 100); }

// Takes minutes: ask for it with --gtest_also_run_disabled_tests.
TEST(RandomGraphs, DISABLED_TwoThousandMatchTheReference) { checkSeeds(100, 2000); }

}  // namespace
}  // namespace opentpc::compiler::test

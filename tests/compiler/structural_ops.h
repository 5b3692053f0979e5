#pragma once

#include <string>
#include <vector>

#include "compiler/graph.h"

// The structural ops of a Graph. Each works out its result element by element, as StableHLO words it.
namespace opentpc::compiler::test {

struct Window {
  Shape sizes;
  Shape strides;
  Shape low;
  Shape high;
  Shape dilations;  // those of select_and_scatter and maxpool_scatter must be 1

  Shape positionsIn(const Shape& shape) const;
};

// The bits stay as they are, so the values must fit both types.
Tensor retyped(Graph& graph, const Tensor& x, ElementType type, bool isSecret);

Tensor iota(Graph& graph, ElementType type, const Shape& shape, int64_t dimension);
Tensor reverse(Graph& graph, const Tensor& x, const Shape& dimensions);
Tensor concatenate(Graph& graph, const Tensor& a, const Tensor& b, int64_t dimension);
Tensor pad(Graph& graph, const Tensor& x, const Tensor& fill, const Shape& low, const Shape& high, const Shape& gaps);
Tensor dynamicSlice(Graph& graph, const Tensor& x, const Tensors& starts, const Shape& sizes);
Tensor dynamicUpdate(Graph& graph, const Tensor& x, const Tensor& update, const Tensors& starts);

// Each row of `starts` has an entry for each of `dimensions`. The rows become the result's last dimension.
Tensor gather(Graph& graph, const Tensor& x, const Tensor& starts, const Shape& dimensions, const Shape& sizes);

// Along the first dimension of both, and contracting the second.
Tensor batchedDot(Graph& graph, const Tensor& a, const Tensor& b);

// [b, f, space...] x [o, i, space...] -> [b, f, space...]
Tensor convolution(Graph& graph, const Tensor& x, const Tensor& kernel, const Shape& strides, int64_t featureGroups,
                   int64_t batchGroups);

// These take integers.
Tensor reduceWindow(Graph& graph, const std::string& name, const Tensor& x, const Tensor& init, const Window& window);
Tensors argmax(Graph& graph, const Tensor& x, const Window& window);
Tensor maxpoolScatter(Graph& graph, const Tensor& mask, const Tensor& update, const Window& window, const Shape& shape);
Tensor selectAndScatter(Graph& graph, const Tensor& x, const Tensor& source, const Tensor& init, const Window& window);

// Stable, by the first tensor. SPU's three ways to write a sort; top-k sorts the last dimension, and adds the indices.
enum class SortOp : uint8_t { WithRegion, Simple, TopK };
Tensors sort(Graph& graph, SortOp op, Tensors x, int64_t dimension, bool ascends);

using Branch = std::function<Tensor()>;
Tensor branch(Graph& graph, const Tensor& selector, const std::vector<Branch>& branches);  // `if` on an i1

// Runs `body` with a counter from 0 up to `count`. It must write the same ops whenever it is called.
Tensors repeat(Graph& graph, const Tensor& count, Tensors values,
               const std::function<Tensors(const Tensor& counter, const Tensors& values)>& body);

}  // namespace opentpc::compiler::test

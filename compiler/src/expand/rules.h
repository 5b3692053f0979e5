#pragma once

#include "expand/builder.h"

// Each rule writes simpler ops, and gives the values that replace its op's results.
namespace opentpc::compiler::expand {

// contractions.cpp
Tensors rewrite(Builder& b, pphlo::DotOp op);
Tensors rewrite(Builder& b, pphlo::DotGeneralOp op);
Tensors rewrite(Builder& b, pphlo::ConvolutionOp op);

// folds.cpp
Tensors rewrite(Builder& b, pphlo::ReduceOp op);
Tensors rewrite(Builder& b, pphlo::ReduceWindowOp op);
Tensors rewrite(Builder& b, pphlo::ArgmaxOp op);
Tensors rewrite(Builder& b, pphlo::MaxpoolScatterOp op);
Tensors rewrite(Builder& b, pphlo::SelectAndScatterOp op);

// indexing.cpp
Tensors rewrite(Builder& b, pphlo::DynamicSliceOp op);
Tensors rewrite(Builder& b, pphlo::DynamicUpdateSliceOp op);
Tensors rewrite(Builder& b, pphlo::GatherOp op);

// sorting.cpp
Tensors rewrite(Builder& b, pphlo::SortOp op);
Tensors rewrite(Builder& b, pphlo::SimpleSortOp op);
Tensors rewriteTopK(Builder& b, pphlo::CustomCallOp op);

}  // namespace opentpc::compiler::expand

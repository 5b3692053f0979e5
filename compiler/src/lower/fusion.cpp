#include "lower/fusion.h"

#include <algorithm>

#include "lower/elementwise.h"
#include "lower/primitives.h"
#include "opentpc/isa/registers.h"
#include "pphlo/reader.h"

namespace opentpc::compiler {
namespace {

// Keeps an unrolled loop within a hardware loop's reach, and its live values within local memory.
constexpr unsigned kMaxCost = 240;

// Visibility aside, which the code does not depend on: all of it is data-oblivious.
bool changesNothing(mlir::Operation* op) {
  if (!mlir::isa<pphlo::ConvertOp, pphlo::ReshapeOp, pphlo::BroadcastOp, pphlo::TransposeOp, pphlo::SliceOp>(op))
    return false;
  const mlir::Value from = op->getOperand(0);
  const mlir::Value to = op->getResult(0);
  if (mlir::isa<pphlo::BroadcastOp, pphlo::TransposeOp>(op) && pphlo::shapeOf(to).size() > 1) return false;
  return pphlo::shapeOf(from) == pphlo::shapeOf(to) &&
         pphlo::baseTypeOf(from.getType()) == pphlo::baseTypeOf(to.getType());
}

// The operands that a kernel reads element by element.
mlir::OperandRange elementwiseOperands(mlir::Operation* op) {
  if (auto reduce = mlir::dyn_cast<pphlo::ReduceOp>(op)) return reduce.getInputs();
  return op->getOperands().take_front(isElementwise(op) ? op->getNumOperands() : 0);
}

size_t tensorsAmong(llvm::ArrayRef<mlir::Value> values) {
  return llvm::count_if(values, [](mlir::Value value) {
    auto constant = value.getDefiningOp<pphlo::ConstantOp>();
    return !constant || !constant.getValue().isSplat();
  });
}

// A group as it grows from its root backward.
struct Growing {
  Group group;
  size_t otherTensors;  // that its kernel needs besides the group's inputs
  unsigned cost;

  explicit Growing(mlir::Operation* root)
      : group{.root = root}, otherTensors(root->getNumResults()), cost(isElementwise(root) ? costOf(root) : 0) {
    const mlir::OperandRange operands = elementwiseOperands(root);
    group.inputs.insert(operands.begin(), operands.end());
    if (auto reduce = mlir::dyn_cast<pphlo::ReduceOp>(root))
      otherTensors += tensorsAmong(llvm::to_vector(reduce.getInitValues())) + capturesOf(reduce).size();
  }

  bool absorb(mlir::Operation* op) {
    llvm::SetVector<mlir::Value> inputs = group.inputs;
    inputs.remove(op->getResult(0));
    inputs.insert(op->operand_begin(), op->operand_end());
    if (cost + costOf(op) > kMaxCost || tensorsAmong(inputs.getArrayRef()) + otherTensors > isa::kMaxTensors)
      return false;
    cost += costOf(op);
    group.inputs = std::move(inputs);
    group.fused.push_back(op);
    return true;
  }
};

// The one group that uses all of the op's result, element by element.
std::optional<size_t> soleConsumer(mlir::Operation* op, const llvm::DenseMap<mlir::Operation*, size_t>& groupOf) {
  std::optional<size_t> consumer;
  for (mlir::OpOperand& use : op->getUses()) {
    mlir::Operation* user = use.getOwner();
    const auto found = groupOf.find(user);
    if (found == groupOf.end() || consumer.value_or(found->second) != found->second ||
        use.getOperandNumber() >= elementwiseOperands(user).size())
      return std::nullopt;
    if (isElementwise(user) && pphlo::shapeOf(user->getResult(0)) != pphlo::shapeOf(use.get())) return std::nullopt;
    consumer = found->second;
  }
  return consumer;
}

}  // namespace

void simplify(mlir::Block& block) {
  for (mlir::Operation& op : llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(block)))) {
    if (changesNothing(&op)) op.getResult(0).replaceAllUsesWith(op.getOperand(0));
    if (op.use_empty() && mlir::isMemoryEffectFree(&op)) {
      op.erase();
      continue;
    }
    for (mlir::Region& region : op.getRegions()) simplify(region.front());
  }
}

std::vector<Group> fuse(mlir::Block& block) {
  std::vector<Growing> growing;
  llvm::DenseMap<mlir::Operation*, size_t> groupOf;
  for (mlir::Operation& op : llvm::reverse(block.without_terminator())) {
    std::optional<size_t> group = isElementwise(&op) ? soleConsumer(&op, groupOf) : std::nullopt;
    if (!group || !growing[*group].absorb(&op)) {
      group = growing.size();
      growing.emplace_back(&op);
    }
    groupOf[&op] = *group;
  }

  std::vector<Group> groups;
  for (Growing& grown : llvm::reverse(growing)) {
    std::ranges::reverse(grown.group.fused);
    groups.push_back(std::move(grown.group));
  }
  return groups;
}

bool fitsOneKernel(pphlo::ReduceOp op) {
  int64_t words = 0;
  for (const mlir::Value result : op.getResults()) words += isa::wordsOf(pphlo::elementTypeOf(result));
  // A second pass reads as many tensors as there are results.
  return words <= Primitives::kAccumulators && op.getNumResults() + Growing(op).otherTensors <= isa::kMaxTensors;
}

llvm::SetVector<mlir::Value> capturesOf(pphlo::ReduceOp op) {
  llvm::SetVector<mlir::Value> captures;
  for (mlir::Operation& inner : op.getBody().front())
    for (mlir::Value operand : inner.getOperands())
      if (operand.getParentRegion() != &op.getBody()) captures.insert(operand);
  return captures;
}

}  // namespace opentpc::compiler

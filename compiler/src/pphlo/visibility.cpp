#include "pphlo/visibility.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>

namespace opentpc::compiler::pphlo {
namespace {

using mlir::Operation;
using mlir::Value;
using mlir::ValueRange;

ValueRange returnedBy(mlir::Region& region) { return region.front().getTerminator()->getOperands(); }

bool reveals(ConvertOp op) { return isSecret(op.getOperand().getType()) && !isSecret(op.getType()); }

// Which values are secret if which others are.
class Flows {
 public:
  void add(Operation* op) {
    llvm::TypeSwitch<Operation*>(op)
        .Case<ReduceOp, ReduceWindowOp>([&](auto fold) { addFold(op, fold.getInputs(), fold.getInitValues()); })
        .Case<IfOp, CaseOp>([&](auto /*branching*/) { addBranches(op); })
        .Case<WhileOp, SortOp, SimpleSortOp, SelectAndScatterOp>([&](auto typed) { this->addOp(typed); })
        .Case([&](ConvertOp convert) {
          if (!reveals(convert)) all(op->getOperands(), op->getResults());
        })
        .Case([&](BroadcastAsOp /*unchanged*/) { each(op->getOperands(), op->getResults()); })
        .Default([&](Operation* /*plain*/) { all(op->getOperands(), op->getResults()); });
  }

  // In program order of their ops.
  const std::vector<std::pair<Value, Value>>& edges() const { return edges_; }

 private:
  void each(ValueRange from, ValueRange to) {
    for (const auto [source, target] : llvm::zip(from, to)) edges_.emplace_back(source, target);
  }

  void all(ValueRange from, ValueRange to) {
    for (const Value source : from)
      for (const Value target : to) edges_.emplace_back(source, target);
  }

  // Any of the values may meet any other on either side of the body.
  void addFold(mlir::Region& body, ValueRange inputs, ValueRange inits, ValueRange results) {
    const ValueRange arguments = body.getArguments();
    for (const ValueRange source : {inputs, inits, returnedBy(body)})
      for (const ValueRange target : {results, arguments, arguments.drop_front(results.size())}) each(source, target);
  }

  void addFold(Operation* op, ValueRange inputs, ValueRange inits) {
    addFold(op->getRegion(0), inputs, inits, op->getResults());
  }

  void addBranches(Operation* op) {
    all(op->getOperands(), op->getResults());
    for (mlir::Region& branch : op->getRegions()) each(returnedBy(branch), op->getResults());
  }

  // A loop value has one visibility wherever it is named.
  void addOp(WhileOp op) {
    each(op.getInitial(), op.getResults());
    each(returnedBy(op.getBody()), op.getResults());
    for (mlir::Region& region : op->getRegions()) {
      each(op.getResults(), region.getArguments());
      each(region.getArguments(), op.getResults());
    }
  }

  void addOp(SortOp op) {
    const ValueRange arguments = op.getComparator().getArguments();
    each(op.getInputs(), op.getResults());
    for (const auto [index, input] : llvm::enumerate(op.getInputs())) all(input, arguments.slice(2 * index, 2));
    all(returnedBy(op.getComparator()), op.getResults());
    all(returnedBy(op.getComparator()), arguments);
  }

  void addOp(SimpleSortOp op) {
    each(op.getInputs(), op.getResults());
    all(op.getInputs().take_front(op.getNumKeys()), op.getResults());
  }

  void addOp(SelectAndScatterOp op) {
    all(op.getOperand(), op.getSelect().getArguments());
    for (const ValueRange target : {ValueRange(op.getSelect().getArguments()), ValueRange(op->getResults()),
                                    ValueRange(op.getScatter().getArguments())})
      all(returnedBy(op.getSelect()), target);
    addFold(op.getScatter(), op.getSource(), op.getInitValue(), op->getResults());
  }

  std::vector<std::pair<Value, Value>> edges_;
};

mlir::LogicalResult checkDeclared(const Flows& flows) {
  for (const auto& [source, target] : flows.edges()) {
    Operation* op = target.getDefiningOp();
    if (op && !mlir::isa<WhileOp>(op) && isSecret(source.getType()) && !isSecret(target.getType()))
      return op->emitOpError("depends on a secret, so its result must be secret");
  }
  return mlir::success();
}

void promote(const Flows& flows) {
  llvm::DenseMap<Value, llvm::SmallVector<Value, 2>> targets;
  std::vector<Value> reached;
  for (const auto& [source, target] : flows.edges()) {
    targets[source].push_back(target);
    if (isSecret(source.getType())) reached.push_back(target);
  }
  while (!reached.empty()) {
    const Value value = reached.back();
    reached.pop_back();
    if (isSecret(value.getType())) continue;
    makeSecret(value);
    llvm::append_range(reached, targets[value]);
  }
}

mlir::LogicalResult finishLoop(WhileOp op) {
  if (isSecret(returnedBy(op.getCond()).front().getType()))
    return op.emitOpError("has a secret condition, which the number of passes would reveal");
  mlir::OpBuilder builder(op);
  for (auto [operand, type] : llvm::zip(op->getOpOperands(), op.getResultTypes()))
    if (operand.get().getType() != type) operand.set(builder.create<ConvertOp>(op.getLoc(), type, operand.get()));
  return mlir::success();
}

mlir::LogicalResult checkResults(mlir::func::ReturnOp op) {
  for (const auto [index, value, declared] : llvm::enumerate(op.getOperands(), op.getParentOp().getResultTypes()))
    if (value.getType() != declared)
      return op.emitError() << "result " << index << " depends on a secret, but is declared public";
  return mlir::success();
}

}  // namespace

mlir::LogicalResult inferVisibility(mlir::ModuleOp module) {
  Flows flows;
  module->walk([&](Operation* op) {
    if (!mlir::isa<IsFiniteOp>(op)) flows.add(op);
  });
  if (failed(checkDeclared(flows))) return mlir::failure();
  promote(flows);
  if (module->walk([](mlir::func::ReturnOp op) { return mlir::WalkResult(checkResults(op)); }).wasInterrupted())
    return mlir::failure();

  // SPU declares `is_finite` public, since it has no infinities. Here it tells of its operand like any other op.
  module->walk([&](IsFiniteOp op) { flows.add(op); });
  promote(flows);
  module->walk([](mlir::func::ReturnOp op) {
    mlir::func::FuncOp function = op.getParentOp();
    function.setType(function.getFunctionType().clone(function.getArgumentTypes(), op.getOperandTypes()));
  });
  return mlir::failure(module->walk([](WhileOp op) { return mlir::WalkResult(finishLoop(op)); }).wasInterrupted());
}

}  // namespace opentpc::compiler::pphlo

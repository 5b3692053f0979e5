#include "table/table.h"

namespace opentpc::isa {
namespace {

std::vector<Form> buildTable() {
  table::Rows rows;
  table::addArithmetic(rows);
  table::addProducts(rows);
  table::addConversions(rows);
  table::addFloatHelpers(rows);
  table::addCrossLane(rows);
  table::addIndex(rows);
  table::addMoves(rows);
  table::addMemory(rows);
  table::addTensorAccesses(rows);
  table::addControl(rows);
  for (Form& form : rows) form.opcode = findOpcode(form.slot, form.mnemonic).value();
  return rows;
}

}  // namespace

std::span<const Form> allForms() {
  static const std::vector<Form> kForms = buildTable();
  return kForms;
}

}  // namespace opentpc::isa

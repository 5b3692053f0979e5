#include "table/table.h"

// Loops, jumps and the end of a kernel.
namespace opentpc::isa::table {

void addControl(Rows& rows) {
  const auto ofLoop = [](Kinds kinds, Role role = Role::Source) {
    return OperandSpec{.role = role, .kinds = kinds, .coding = Coding::None};
  };
  OperandSpec once = ofLoop(kNumber);
  once.limit = 1;
  once.whenAbsent = 0;
  rows.push_back({Spu,
                  "loop",
                  Operation::Loop,
                  kUntyped,
                  {ofLoop(kScalarOrNumber), ofLoop(kScalarOrNumber), ofLoop(kScalarOrNumber, Role::LoopStep),
                   ofLoop(kCondition), ofLoop(kLabel), once},
                  {},
                  {Reader::Loop}});

  rows.push_back({Spu, "jmpr", Operation::JumpRelative, kUntyped, {srcA(kS | kLabel)}, {}, {ScalarAlu}});
  rows.push_back({Spu, "jmpa", Operation::JumpAbsolute, kUntyped, {srcA(kS | kLabel)}, {}, {ScalarAlu}});

  for (const Slot slot : {Spu, Vpu}) {
    rows.push_back({.slot = slot, .mnemonic = "halt", .operation = Operation::Halt, .types = kUntyped, .guards = 0});
    rows.push_back({.slot = slot, .mnemonic = "dbg", .operation = Operation::NoEffect, .types = kUntyped, .guards = 0});
  }
}

}  // namespace opentpc::isa::table

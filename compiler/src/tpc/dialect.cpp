#include "tpc/dialect.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/DialectImplementation.h>

#include "tpc/dialect.cpp.inc"
#include "tpc/enum.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "tpc/typedef.cpp.inc"
#define GET_OP_CLASSES
#include "tpc/op.cpp.inc"

namespace opentpc::compiler::tpc {

void TpcDialect::initialize() {
  addTypes<VectorType, ScalarType, CoordsType, PredicateType>();
  addOperations<
#define GET_OP_LIST
#include "tpc/op.cpp.inc"
      >();
}

}  // namespace opentpc::compiler::tpc

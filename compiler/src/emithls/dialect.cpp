#include "emithls/dialect.h"

#include "emithls/dialect.cpp.inc"
#define GET_OP_CLASSES
#include "emithls/op.cpp.inc"

namespace opentpc::compiler::emithls {

void EmitHlsDialect::initialize() { addOperations<ArithMulOp>(); }

}  // namespace opentpc::compiler::emithls

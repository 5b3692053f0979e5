#pragma once

#include "mlir.h"
#include "tpc/enums.h"

// Generated code, in the order that it needs.
#include "tpc/dialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "tpc/typedef.h.inc"
#define GET_OP_CLASSES
#include "tpc/op.h.inc"

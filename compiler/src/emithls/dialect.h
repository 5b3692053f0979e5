#pragma once

#include "mlir.h"

// The generated code needs the header above.
#include "emithls/dialect.h.inc"
#define GET_OP_CLASSES
#include "emithls/op.h.inc"

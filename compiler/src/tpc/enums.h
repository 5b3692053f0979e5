#pragma once

#include <mlir/IR/BuiltinAttributes.h>

#include "tpc/enum.h.inc"

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def EmitHls_Dialect : Dialect {
  let name = "emithls";
  let cppNamespace = "::opentpc::compiler::emithls";
  let summary = "the product of EmitHLS, a dialect for high-level synthesis";
}

def EmitHls_ArithMulOp : Op<EmitHls_Dialect, "arith.mul", [Pure, SameOperandsAndResultType]> {
  let summary = "a product of scalars, or of tensors element by element; an integer wraps at its own width";
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

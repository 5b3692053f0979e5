// x + (-y) becomes x - y.
pdl.pattern @subtract : benefit(1) {
  %x = pdl.operand
  %y = pdl.operand
  %negated_type = pdl.type
  %type = pdl.type
  %negate = pdl.operation "pphlo.negate"(%y : !pdl.value) -> (%negated_type : !pdl.type)
  %negated = pdl.result 0 of %negate
  %add = pdl.operation "pphlo.add"(%x, %negated : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  pdl.rewrite %add {
    %subtract = pdl.operation "pphlo.subtract"(%x, %y : !pdl.value, !pdl.value) -> (%type : !pdl.type)
    pdl.replace %add with %subtract
  }
}

#include "opentpc/isa/instruction.h"

namespace opentpc::isa {
namespace {

Kinds kindOf(RegisterGroup group) {
  switch (group.first.file) {
    case RegisterFile::Scalar:
      return group.count == 2 ? kind::kZ : kind::kS;
    case RegisterFile::Vector:
      if (group.count == 1) return kind::kV;
      return group.count == 2 ? kind::kD : kind::kA;
    case RegisterFile::Index:
      return kind::kI;
    case RegisterFile::ScalarPredicate:
      return kind::kSP;
    case RegisterFile::VectorPredicate:
      return kind::kVP;
    case RegisterFile::Address:
      return kind::kAD;
    default:
      return kind::kHardware;
  }
}

}  // namespace

Operand Operand::of(RegisterGroup group) { return {.kind = kindOf(group), .reg = group.first}; }

RegisterGroup Operand::group() const {
  if (kind == kind::kA) return {reg, 4};
  if (kind == kind::kZ || kind == kind::kD) return {reg, 2};
  return {reg};
}

}  // namespace opentpc::isa

#include "table/table.h"

// Operations that move data between the lanes of a vector.
namespace opentpc::isa::table {

void addCrossLane(Rows& rows) {
  using enum Option;
  const OperandSpec byteMask{.role = Role::Source, .kinds = kNumber, .coding = Coding::LongOnly};
  const std::vector operands = {result(kV), srcA(kV), byteMask};
  const auto inSrcB = [](uint8_t shift, uint8_t width) { return Bits{Field::SrcB, shift, width}; };
  const auto inSrcC = [](uint8_t shift, uint8_t width) { return Bits{Field::SrcC, shift, width}; };

  rows.push_back({Vpu,
                  "shuffle",
                  Operation::Shuffle,
                  kWords,
                  {result(kV), srcA(kV), srcB(kVectorOrBroadcast)},
                  {},
                  {VectorAlu, 5},
                  kAnyPredicate});
  rows.push_back({Vpu,
                  "mov_g",
                  Operation::MoveGroup,
                  kUntyped,
                  operands,
                  {number(GroupEnable, {"g_en", "group_en"}, inSrcB(0, 2)),
                   number(DualGroupEnable, {"dg_en", "dual_group_en"}, inSrcB(2, 4))},
                  {VectorAlu, 5},
                  kAnyPredicate});
  rows.push_back({Vpu,
                  "mov_dg",
                  Operation::MoveDualGroup,
                  kUntyped,
                  operands,
                  {number(SourceDualGroup, {"src", "src_dual_group"}, inSrcB(0, 2)),
                   number(DestDualGroup, {"dst", "dst_dual_group"}, inSrcB(2, 2)),
                   number(WriteLowerGroup, {"wr_lg", "wr_lower_group"}, inSrcB(4, 1)),
                   number(WriteUpperGroup, {"wr_ug", "wr_upper_group"}, inSrcB(5, 1))},
                  {VectorAlu, 6},
                  kAnyPredicate});
  rows.push_back({Vpu,
                  "mov_dg",
                  Operation::MoveAllDualGroups,
                  kUntyped,
                  operands,
                  {variant(AllDualGroups, "all", switchBits(0, 2)), number(Source0, {"sdg0"}, inSrcB(0, 2)),
                   number(Source1, {"sdg1"}, inSrcB(2, 2)), number(Source2, {"sdg2"}, inSrcB(4, 2)),
                   number(Source3, {"sdg3"}, inSrcB(6, 2)), number(Enable0, {"weg0"}, inSrcC(0, 2)),
                   number(Enable1, {"weg1"}, inSrcC(2, 2)), number(Enable2, {"weg2"}, inSrcC(4, 2)),
                   number(Enable3, {"weg3"}, inSrcC(6, 2))},
                  {VectorAlu, 6},
                  kAnyPredicate});
}

}  // namespace opentpc::isa::table

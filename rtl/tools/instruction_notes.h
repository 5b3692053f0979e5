#pragma once

#include <array>
#include <string_view>

#include "opentpc/isa/form.h"

// What the instruction reference says of each operation, in the order in which it lists them.
namespace opentpc::rtl {

struct InstructionNote {
  isa::Operation operation;
  std::string_view known;   // stated by the vendor, or needed for its compiled code to work
  std::string_view chosen;  // nothing public decides it
};

// clang-format off
inline constexpr auto kInstructionNotes = std::to_array<InstructionNote>({
    {isa::Operation::Add, "a + b. Integers wrap, or saturate with `st`; `carry` adds the carry register. `x2` does two f32 sums.",
     "The carry is that of the unsigned sum, whatever the type. IRF operations set none."},
    {isa::Operation::Sub, "a - b, or b - a with `neg`; otherwise as `add`.", ""},
    {isa::Operation::Mul, "a * b. Narrow integers, and floats with `acc_fp32`, widen into a pair or quad. A vector of words gives low, then high "
          "words; `double_and_round32` gives (2ab + 2^31) >> 32.",
     "`keep_rs` and `keep_rs_for_add` do not run."},
    {isa::Operation::Mac, "Adds a * b to its result, or subtracts with `neg`. Floats round once. `zp` adds a * ZP_REG; on bytes `x2` adds a second product.",
     "`st` saturates the whole sum, once."},
    {isa::Operation::Madd, "As `mac`, with an addend of its own.", ""},
    {isa::Operation::Msac, "((a * b) * 2^c + result) * 2^d, or with `normalize_c` (a * b + result * 2^c) * 2^d.",
     "Each scaling rounds down, or half up with `rhu`, and the result saturates. A positive exponent counts as 0."},
    {isa::Operation::Divide, "The unsigned quotient, the remainder, or both.",
     "Division by zero gives all ones and a, with a warning. A reader 7 to 11 bundles behind stalls."},
    {isa::Operation::Max, "The larger.", "NaN if either is; -0 is below +0."},
    {isa::Operation::Min, "The smaller.", "As `max`."},
    {isa::Operation::Abs, "The magnitude. The lowest integer gives the highest, unless `no_sat`.", ""},
    {isa::Operation::And, "Bitwise; `andn` is a & ~b.", ""},
    {isa::Operation::Or, "Bitwise.", ""},
    {isa::Operation::Xor, "Bitwise.", ""},
    {isa::Operation::Not, "Bitwise.", ""},
    {isa::Operation::Shl, "A logical shift, for every type.", "The count is the signed low byte; a negative one shifts the other way."},
    {isa::Operation::Shr, "A logical shift, for every type.", "As `shl`."},
    {isa::Operation::Ash, "a * 2^b, for the signed low byte of b: saturated, and rounded down or with `rhu` half up.", "`rhaz_rs` does not run."},
    {isa::Operation::CountBits, "How many bits equal `set`.", ""},
    {isa::Operation::FindFirst, "The first bit that equals `set`, from either end.", "Its index from the lowest bit, or the width if there is none."},
    {isa::Operation::ReverseBits, "The element's bits in reverse.", ""},
    {isa::Operation::Compare, "Sets a predicate, in all bytes of the element. `mask_eq_zero` tests (a & b) == 0.",
     "With a NaN only `neq` holds, and -0 equals +0. On several IRF lanes it holds if it holds in all."},
    {isa::Operation::Select, "c if a and b compare so, and otherwise d.", ""},
    {isa::Operation::SelectPair, "The pair (c, a) if a and b compare so, and otherwise (d, b).", ""},
    {isa::Operation::Convert, "To another type, by the rounding named or else by CONV_ROUND_CSR. With `all_lanes`, narrow element r * j + k pairs with "
              "element j of wide register k; without, only one of every r takes part. `clip_fp` turns infinity into the largest normal.",
     "An integer saturates, and takes NaN as 0. `convert.i64` takes the low word first."},
    {isa::Operation::ConvertInteger, "a * 2^b, rounded and saturated into a narrower integer. Lanes are as for `convert`.",
     "b is the low byte of the element in the result's place, or for a single lane in the source's."},
    {isa::Operation::NearbyInt, "Rounds to a whole float; `cnvrt` also gives it as an integer.", ""},
    {isa::Operation::ExtractExponent, "The exponent field, less the bias unless `biased`.", "`pre_log` does not run."},
    {isa::Operation::FormFloat, "The exponent of a, the sign of b and the mantissa of c.", "`special_func` does not run."},
    {isa::Operation::Classify, "A one-hot class, from bit 0: -inf, -normal, -denormal, -0, +0, +denormal, +normal, +inf, signalling NaN, quiet NaN. A byte "
               "has one class of zeros and one of NaNs. With `limit`, a magnitude from b up counts as infinite.",
     "With `limit`, an exponent field up to that of c counts as zero."},
    {isa::Operation::SpecialValue, "Where the `fclass` masks settle the function's value, that value; other elements keep theirs.",
     "The values are IEEE's, with denormals as zeros."},
    {isa::Operation::LookupEntry, "The index of a's interval in a table, and the start of that interval.", "`log`, `opt` and `exp0` do not run."},
    {isa::Operation::Lookup, "The one-word entry at each index.",
     "Only a user's table (`lut_ptr`) and `BV32` run, without `upper_half`. An index wraps at the table's size. Lookups always hit."},
    {isa::Operation::LookupConstant, "c0 of the three-word entry at each index.",
     "As `lookup`, and also the built-in tables 0, 1, 2, 128, 129, 130 and 256, which hold our own fits, and 140, 141 and 287."},
    {isa::Operation::LookupSlopes, "c1 and c2 of the three-word entry at each index.", "As `lookup_1c`."},
    {isa::Operation::Move, "A copy or a broadcast. A scalar predicate takes bit 0. Between V and VP, the low four bits of each word.",
     "A write to PC does not run."},
    {isa::Operation::MoveFlavor, "Fills one 32-bit section of a vector predicate, or with 8 all of them.", ""},
    {isa::Operation::MoveDim, "One lane of an index register; with `both`, sign-extended to a pair.", ""},
    {isa::Operation::SetIndex, "A scalar into the lanes of the dimmask. `high` sets bits 43:32 in 44-bit mode.",
     "In 44-bit mode the scalar is sign-extended; otherwise `high` does nothing."},
    {isa::Operation::PermuteIndex, "Lane d takes the lane that bits 3d to 3d+2 of the scalar name.", "Lanes 5 to 7 give 0, with a warning."},
    {isa::Operation::Shuffle, "Within each dual group. In a control byte, bit 7 writes, bit 5 picks the group and the low bits the element.",
     "Each byte follows its own control byte."},
    {isa::Operation::Pack, "Every second or fourth element of group g makes a run, which both groups get as their runs g and g + 2.", ""},
    {isa::Operation::Unpack, "Elements of one group go to every second or fourth place of the dual group, with zeros between.", ""},
    {isa::Operation::MoveGroup, "Swaps the groups of each dual group, under the enables and a byte mask.", ""},
    {isa::Operation::MoveDualGroup, "Copies one dual group to another.", ""},
    {isa::Operation::MoveAllDualGroups, "Each dual group takes one of its choice.", ""},
    {isa::Operation::PackDualGroups, "Joins the packed starts of the four dual groups.", ""},
    {isa::Operation::UnpackDualGroups, "The reverse of `mov_dg pack`.", "It does not run."},
    {isa::Operation::GenerateAddress, "The address of a tensor's element.", "One that is out of range has bit 63 set, so that it survives a spill."},
    {isa::Operation::LoadGlobal, "One element, to a scalar, a predicate, every lane of a vector or the lanes of a dimmask; the pad value if out of range.",
     "A narrow element is zero-extended. With `bv64` the lanes of a dimmask take the two words in turn."},
    {isa::Operation::StoreGlobal, "One element, unless it is out of range.", ""},
    {isa::Operation::LoadLocal, "A word of scalar local memory, or with `mmio` of the configuration space.", "`lock` does nothing."},
    {isa::Operation::StoreLocal, "The reverse of `ld_l`.", ""},
    {isa::Operation::LoadLocalVector, "A vector or a predicate from vector local memory.", "A half lies at the same place in memory as in the register."},
    {isa::Operation::StoreLocalVector, "The reverse of `ld_l_v`.", ""},
    {isa::Operation::LoadTensor, "A row of a tensor from the coordinates on; elements that are out of range read the pad value. `partial` takes only some "
                 "lanes, and `unpack` widens each element with zeros.",
     "A half starts at the coordinates too. A `direct` address has its low word first, and its elements are words."},
    {isa::Operation::StoreTensor, "The reverse of `ld_tnsr`; elements that are out of range are dropped. Read-modify-write adds, subtracts, takes the "
                  "minimum or the maximum, or adds and clamps at 0.",
     "In read-modify-write, integers wrap and floats round to nearest."},
    {isa::Operation::StoreSqueezed, "Appends the bytes that the predicate picks, at the position in a squeeze counter.",
     "The counter counts bytes from the coordinates, and is not reset between kernels."},
    {isa::Operation::StoreTensorScalar, "One element or a counter's low word, or with `bv64` eight bytes, in order with the vector stores.", ""},
    {isa::Operation::Semaphore, "Counts the semaphore up or down once all older stores are visible.",
     "It stalls until the vector pipe and the port are idle, with or without `vpu`."},
    {isa::Operation::Loop, "A hardware loop, with one delay slot. It may run no pass at all.", "The counter can be read in the very next bundle."},
    {isa::Operation::JumpRelative, "A jump with no delay slot.", ""},
    {isa::Operation::JumpAbsolute, "A jump with no delay slot.", "A register holds an offset from the first bundle. A label is reached."},
    {isa::Operation::Halt, "Ends the kernel.", "In either slot."},
    {isa::Operation::NoEffect, "Hints to caches and tools.", "They do nothing."},
});
// clang-format on

}  // namespace opentpc::rtl

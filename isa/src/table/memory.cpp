#include "table/table.h"

// Loads, stores and address generation.
namespace opentpc::isa::table {
namespace {

using enum Operation;

constexpr Bits bitOfSrcB(uint8_t shift) { return {Field::SrcB, shift, 1}; }

// A tensor's number, or the register that holds it, which is encoded as `registerCode`.
constexpr OperandSpec tensor(Register reg, uint8_t registerCode, Bits registerFlag) {
  return {.role = Role::Tensor,
          .kinds = kNumber | kHardware,
          .bits = {Field::SrcB, 0, 5},
          .coding = Coding::Number,
          .hardware = hardwareSet(reg),
          .bias = static_cast<int8_t>(registerCode - reg.number),
          .registerFlag = registerFlag};
}

// A hardware register that is written among the operands when a switch calls for it.
constexpr OperandSpec setting(Register reg, Option option) {
  return {.role = Role::Source,
          .kinds = kHardware,
          .coding = Coding::None,
          .hardware = hardwareSet(reg),
          .onlyWith = option};
}

void addAddressGeneration(Rows& rows) {
  const SwitchSpec type{
      .option = Option::AddressType,
      .bits = switchBits(0, 4),
      .words = {{"int8", 0}, {"int16", 1}, {"int32", 2},  {"uint8", 3},   {"uint16", 4},   {"uint32", 5},
                {"bf16", 6}, {"fp32", 7},  {"fp16", 8},   {"fp8_152", 9}, {"fp8_143", 10}, {"int64", 11},
                {"i8", 0},   {"i16", 1},   {"i32", 2},    {"u8", 3},      {"u16", 4},      {"u32", 5},
                {"f32", 7},  {"f16", 8},   {"f8_152", 9}, {"f8_143", 10}, {"i64", 11}},
      .keys = {"dt"},
      .alwaysPrinted = true};
  for (const auto& [slot, reg] : {std::pair{Load, kLoadTensorId}, {Store, kStoreTensorId}}) {
    rows.push_back({slot,
                    "gen_addr",
                    GenerateAddress,
                    kUntyped,
                    {result(kAD), tensor(reg, reg.number, switchBits(5)), srcA(kI)},
                    {type, flag(Option::OverrideType, "dt_override", switchBits(4))},
                    {AddressUnit, 7}});
  }
}

void addScalarGlobal(Rows& rows) {
  const SwitchSpec increment{
      .option = Option::Increment,
      .bits = switchBits(0, 3),
      .words = {{"inc_1", 1}, {"inc_2", 2}, {"inc_4", 3}, {"inc_8", 4}, {"1", 1}, {"2", 2}, {"4", 3}, {"8", 4}},
      .keys = {"auto_inc"},
      .printsBare = true};
  const SwitchSpec bv64 = flag(Option::Bv64, "bv64", switchBits(4));
  const SwitchSpec l0cs = flag(Option::CacheL0, "l0cs", switchBits(5));
  const SwitchSpec evict = flag(Option::EvictHint, "ev_hint", switchBits(6));
  const SwitchSpec exclusive = flag(Option::Exclusive, "exc", bitOfSrcB(1));
  const SwitchSpec prefetch = flag(Option::Prefetch, "pd", bitOfSrcB(7));
  const SwitchSpec partial = flag(Option::Partial, "partial", bitOfSrcB(0));
  const std::vector plain = {increment, l0cs, evict, exclusive, prefetch};
  const OperandSpec address = srcA(kAD, Role::Advanced);

  rows.push_back({Load,
                  "ld_g",
                  LoadGlobal,
                  kUntyped,
                  {result(kS), address},
                  {increment, bv64, l0cs, evict, exclusive, prefetch},
                  {ScalarLoad, 4}});
  rows.push_back({Load, "ld_g", LoadGlobal, kUntyped, {result(kSP), address}, plain, {ScalarLoad, 4}});
  rows.push_back({Load,
                  "ld_g",
                  LoadGlobal,
                  kUntyped,
                  {dimMask(Field::SrcB, switchBits(3)), result(kI), address},
                  {increment, bv64, l0cs, evict, exclusive},
                  {ScalarLoad, 4}});
  rows.push_back({Load,
                  "ld_g",
                  LoadGlobal,
                  kUntyped,
                  {result(kV), address, setting(kLoadPartial, Option::Partial)},
                  {increment, l0cs, evict, exclusive, prefetch, partial},
                  {BroadcastLoad, 4},
                  kAnyPredicate});
  rows.push_back(
      {Load, "ld_g", LoadGlobal, kUntyped, {result(kVP), address}, plain, {BroadcastLoad, 4}, kAnyPredicate});
  rows.push_back({Store, "st_g", StoreGlobal, kUntyped, {address, srcC(kS | kSP)}, plain, {ScalarStore}});
}

void addLocal(Rows& rows) {
  const SwitchSpec mmio = flag(Option::Mmio, "mmio", bitOfSrcB(0));
  const OperandSpec word = srcA(kScalarOrNumber, Role::MmioAddress);
  rows.push_back({Load,
                  "ld_l",
                  LoadLocal,
                  kUntyped,
                  {result(kS | kSP), word},
                  {mmio, flag(Option::Lock, "lock", bitOfSrcB(1))},
                  {ScalarLoad, 4}});
  rows.push_back({Store,
                  "st_l",
                  StoreLocal,
                  kUntyped,
                  {word, srcC(kS | kSP)},
                  {mmio, flag(Option::Lock, "unlock", bitOfSrcB(1))},
                  {ScalarStore}});

  const SwitchSpec increment{Option::Increment,
                             switchBits(0, 2),
                             {{"1", 1}, {"2", 2}, {"4", 3}, {"inc_1", 1}, {"inc_2", 2}, {"inc_4", 3}},
                             {"auto_inc"}};
  const OperandSpec vector = srcA(kScalarOrNumber, Role::Advanced);
  rows.push_back({Load,
                  "ld_l_v",
                  LoadLocalVector,
                  kUntyped,
                  {result(kV | kVP), vector},
                  {increment},
                  {LocalVectorLoad, 4},
                  kAnyPredicate});
  rows.push_back({Store,
                  "st_l_v",
                  StoreLocalVector,
                  kUntyped,
                  {vector, srcC(kV | kVP)},
                  {increment},
                  {LocalVectorStore},
                  kAnyPredicate});
}

void addTensorLoads(Rows& rows, Slot slot) {
  const SwitchSpec shape{Option::PackShape,
                         switchBits(1, 2),
                         {{"UNPCK_16_TO_32", 0}, {"UNPCK_8_TO_16", 1}, {"UNPCK_8_TO_32", 2}, {"UNPCK_4_TO_8", 3}}};
  std::vector switches = {flag(Option::Partial, "partial", switchBits(0)), shape,
                          flag(Option::Pack, "unpack", switchBits(4)), flag(Option::CacheL0, "l0cs", switchBits(5))};
  const OperandSpec data = result(kV | kVP);
  const OperandSpec partial = setting(kLoadPartial, Option::Partial);

  rows.push_back({slot,
                  "ld_tnsr",
                  LoadTensor,
                  kUntyped,
                  {data, tensor(kLoadTensorId, 0, switchBits(3)), srcA(kI), partial},
                  switches,
                  {TensorLoad, 4},
                  kAnyPredicate});
  switches.push_back(variant(Option::Direct, "direct", switchBits(6)));
  rows.push_back({slot,
                  "ld_tnsr",
                  LoadTensor,
                  kUntyped,
                  {data, srcA(kS), srcB(kS), partial},
                  switches,
                  {TensorLoad, 4},
                  kAnyPredicate});
}

void addTensorStores(Rows& rows) {
  const SwitchSpec shape{Option::PackShape,
                         switchBits(4, 2),
                         {{"PCK_32_TO_16", 0}, {"PCK_16_TO_8", 1}, {"PCK_32_TO_8", 2}, {"PCK_8_TO_4", 3}}};
  std::vector switches = {flag(Option::Partial, "partial", switchBits(0)), flag(Option::Rmw, "rmw_sel", switchBits(1)),
                          flag(Option::Pack, "pack", switchBits(2)), shape};
  const OperandSpec data = srcC(kV | kVP);
  const OperandSpec rmw = setting(kStoreRmw, Option::Rmw);
  const OperandSpec partial = setting(kStorePartial, Option::Partial);

  rows.push_back({Store,
                  "st_tnsr",
                  StoreTensor,
                  kUntyped,
                  {tensor(kStoreTensorId, kStoreTensorId.number, switchBits(3)), srcA(kI), data, rmw, partial},
                  switches,
                  {TensorStore}});
  switches.push_back(variant(Option::Direct, "direct", switchBits(6)));
  rows.push_back(
      {Store, "st_tnsr", StoreTensor, kUntyped, {srcA(kS), srcB(kS), data, rmw, partial}, switches, {TensorStore}});
}

}  // namespace

void addMemory(Rows& rows) {
  addAddressGeneration(rows);
  addScalarGlobal(rows);
  addLocal(rows);
  for (const Slot slot : {Load, Store}) addTensorLoads(rows, slot);
  addTensorStores(rows);
  rows.push_back(
      {Store,
       "cache_invalidate",
       NoEffect,
       kUntyped,
       {},
       {flag(Option::StoreBuffer, "sb", switchBits(0)), flag(Option::DataCache, "d", switchBits(1)),
        flag(Option::LookupCache, "lu", switchBits(2)), flag(Option::ResetLookupCache, "rst_lu", switchBits(3)),
        flag(Option::ResetPrefetcher, "rst_d_pref", switchBits(4))},
       {ScalarAlu}});
}

}  // namespace opentpc::isa::table

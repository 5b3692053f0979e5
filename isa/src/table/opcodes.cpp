#include "opentpc/isa/form.h"

namespace opentpc::isa {
namespace {

constexpr uint8_t kNo = 0xFF;

struct Row {
  std::string_view mnemonic;
  std::array<uint8_t, kSlots.size()> opcodes;  // LOAD, SPU, VPU, STORE
};

constexpr Row alu(std::string_view mnemonic, uint8_t opcode) { return {mnemonic, {kNo, opcode, opcode, kNo}}; }
constexpr Row memory(std::string_view mnemonic, uint8_t opcode) { return {mnemonic, {opcode, kNo, kNo, opcode}}; }
constexpr Row load(std::string_view mnemonic, uint8_t opcode) { return {mnemonic, {opcode, kNo, kNo, kNo}}; }
constexpr Row spu(std::string_view mnemonic, uint8_t opcode) { return {mnemonic, {kNo, opcode, kNo, kNo}}; }
constexpr Row vpu(std::string_view mnemonic, uint8_t opcode) { return {mnemonic, {kNo, kNo, opcode, kNo}}; }
constexpr Row store(std::string_view mnemonic, uint8_t opcode) { return {mnemonic, {kNo, kNo, kNo, opcode}}; }

// clang-format off
constexpr auto kRows = std::to_array<Row>({
    {"nop", {31, 63, 63, 31}}, {"mov", {5, 8, 8, kNo}}, {"set_indx", {4, 39, kNo, 4}},

    alu("mac", 0), alu("mul", 1), alu("add", 2), alu("sub", 3), alu("convert_int16", 4), alu("max", 5), alu("min", 6),
    alu("abs", 7), alu("cmp_eq", 9), alu("cmp_neq", 10), alu("cmp_less", 11), alu("cmp_leq", 12), alu("cmp_grt", 13),
    alu("cmp_geq", 14), alu("or", 15), alu("and", 16), alu("xor", 17), alu("not", 18), alu("shr", 19), alu("shl", 20),
    alu("ash", 21), alu("convert", 22), alu("convert_int32", 23), alu("convert_uint32", 24), alu("popcnt", 25),
    alu("find_first", 26), alu("nearbyint", 27), alu("convert_uint16", 28), alu("extract_exp", 29), alu("fclass", 30),
    alu("brev", 31), alu("halt", 32), alu("calc_fp_special", 52), alu("convert_int8", 53), alu("convert_uint8", 54),
    alu("dbg", 62),

    spu("loop", 34), spu("jmpr", 36), spu("jmpa", 37), spu("mov_irf_dim", 38), spu("udiv", 40),

    vpu("sel_eq", 34), vpu("sel_neq", 35), vpu("sel_less", 36), vpu("sel_leq", 37), vpu("sel_grt", 38),
    vpu("sel_geq", 39), vpu("sel2_less", 40), vpu("sel2_leq", 41), vpu("sel2_grt", 42), vpu("sel2_geq", 43),
    vpu("shuffle", 44), vpu("pack", 45), vpu("unpack", 46), vpu("get_lut_entry_and_interval_start", 47),
    vpu("form_fp_num", 48), vpu("mov_dg", 49), vpu("mov_g", 50), vpu("msac", 51), vpu("madd", 55),

    memory("gen_addr", 0), memory("prmt_indx", 3), memory("ld_tnsr", 17), memory("ld_tnsr_low", 18),
    memory("ld_tnsr_high", 19), memory("event", 24),

    load("lookup", 6), load("lookup_2c", 7), load("lookup_1c", 9), load("ld_l", 11), load("ld_g", 12),
    load("prefetch", 13), load("ld_l_v", 14), load("ld_l_v_low", 15), load("ld_l_v_high", 16),

    store("st_l", 5), store("st_g", 6), store("st_l_v", 7), store("st_l_v_low", 8), store("st_l_v_high", 9),
    store("aso", 10), store("st_tnsr", 11), store("st_tnsr_low", 12), store("st_tnsr_high", 13),
    store("cache_flush", 20), store("cache_invalidate", 21), store("st_tnsr_sqz", 22), store("st_tnsr_s", 23),
});
// clang-format on

}  // namespace

std::optional<uint8_t> findOpcode(Slot slot, std::string_view mnemonic) {
  for (const Row& row : kRows) {
    const uint8_t opcode = row.opcodes[static_cast<size_t>(slot)];
    if (opcode != kNo && row.mnemonic == mnemonic) return opcode;
  }
  return std::nullopt;
}

std::optional<std::string_view> findMnemonic(Slot slot, uint8_t opcode) {
  for (const Row& row : kRows) {
    if (row.opcodes[static_cast<size_t>(slot)] == opcode) return row.mnemonic;
  }
  return std::nullopt;
}

}  // namespace opentpc::isa

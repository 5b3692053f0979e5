#pragma once

#include <array>
#include <cstdint>

#include "opentpc/isa/index_lanes.h"
#include "opentpc/isa/lanes.h"

// The vendor's IRF intrinsics for host code, over the functions that the simulator runs. Each takes effect when
// `predicate != polarity`, on the lanes of `dimmask`; all else comes from `income`.
// NOLINTBEGIN(readability-identifier-naming): the names are the vendor's.
namespace opentpc::intrinsics {

struct int5 : std::array<int32_t, isa::kDims> {
  constexpr int5() : int5(0) {}
  constexpr int5(int32_t all) : int5(all, all, all, all, all) {}  // implicit, as a scalar operand is in TPC-C
  constexpr int5(int32_t d0, int32_t d1, int32_t d2, int32_t d3, int32_t d4) : array{d0, d1, d2, d3, d4} {}
};

constexpr int SW_NO_SAT = 1;

namespace detail {

template <int32_t (*kOperation)(int32_t)>
int5 unary(const int5& a, int dimmask, int /*switches*/, const int5& income, bool predicate, bool polarity) {
  return isa::irf::isEnabled(predicate, polarity) ? isa::irf::masked<kOperation>(dimmask, income, a) : income;
}

template <int32_t (*kOperation)(int32_t, int32_t)>
int5 binary(const int5& a, const int5& b, int dimmask, int /*switches*/, const int5& income, bool predicate,
            bool polarity) {
  return isa::irf::isEnabled(predicate, polarity) ? isa::irf::masked<kOperation>(dimmask, income, a, b) : income;
}

}  // namespace detail

inline int5 i_i32_add(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::add>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_sub(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::sub>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_mul(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::mul>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_and(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::bitAnd>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_or(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                     bool polarity = false) {
  return detail::binary<isa::lane::bitOr>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_xor(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::bitXor>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_min(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::min>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_max(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::max>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_shr(int5 a, int5 b, int dimmask, int switches, int5 income, bool predicate = true,
                      bool polarity = false) {
  return detail::binary<isa::lane::shr>(a, b, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_abs(int5 a, int dimmask, int switches, int5 income, bool predicate = true, bool polarity = false) {
  const auto abs = (switches & SW_NO_SAT) != 0 ? detail::unary<isa::lane::abs<int32_t, false>>
                                               : detail::unary<isa::lane::abs<int32_t, true>>;
  return abs(a, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_not(int5 a, int dimmask, int switches, int5 income, bool predicate = true, bool polarity = false) {
  return detail::unary<isa::lane::bitNot>(a, dimmask, switches, income, predicate, polarity);
}

inline int5 i_i32_mov(int5 a, int dimmask, int switches, int5 income, bool predicate = true, bool polarity = false) {
  return detail::unary<isa::lane::copy>(a, dimmask, switches, income, predicate, polarity);
}

// Throws std::out_of_range unless `dim` is 0 to 4.
inline int32_t mov_irf_dim(int5 src, int dim, int /*switches*/, int32_t income = {}, bool predicate = true,
                           bool polarity = false) {
  const int32_t lane = src.at(dim);
  return isa::irf::isEnabled(predicate, polarity) ? lane : income;
}

// Lane d gets the lane of `ndx` that bits 3d to 3d+2 of `prmt_type` name; 0x4688 changes nothing.
inline int5 prmt_indx(int5 ndx, int prmt_type, int /*switches*/, int5 income = {}, bool predicate = true,
                      bool polarity = false) {
  return isa::irf::isEnabled(predicate, polarity) ? isa::irf::permuted(ndx, prmt_type) : income;
}

inline int5 set_indx(int32_t value, int5 ndx, int dimmask, int switches, bool predicate = true, bool polarity = false) {
  return i_i32_mov(value, dimmask, switches, ndx, predicate, polarity);
}

}  // namespace opentpc::intrinsics
// NOLINTEND(readability-identifier-naming)

#pragma once

#include <array>
#include <cstdint>

// The structs of core/tpc_probe_pkg.sv, whose last field is the first here.
namespace opentpc::rtl::probe {

// As tpc_pkg's kind_e.
enum class Kind : uint8_t { None, Scalar, Vector, Index, Predicate, VectorPredicate, Address, Hardware };

struct Tag {
  Kind kind;
  uint8_t number;
  uint8_t slot;
  uint8_t latency;
};

struct ScalarWrite {
  Tag tag;
  uint32_t writtenWords;
  std::array<uint32_t, 5> value;
};

struct VectorWrite {
  Tag tag;
  std::array<uint32_t, 8> writtenBytes;
  std::array<uint32_t, 64> value;
};

template <size_t kWords>
struct LocalAccess {
  uint32_t happens;
  uint32_t address;
  std::array<uint32_t, kWords> value;
};

struct ScalarPipe {
  uint32_t enabledSlots;
  std::array<uint8_t, 4> dimMasks;
  std::array<ScalarWrite, 19> writes;
  std::array<LocalAccess<1>, 2> localAccesses;  // load, store
};

struct VectorPipe {
  std::array<VectorWrite, 4> writes;
  std::array<LocalAccess<64>, 2> localAccesses;
};

struct Control {
  uint32_t activity;  // as sim::Activity
  uint32_t pc;
  uint32_t vectorHasBundle;
  uint32_t vectorIssues;
};

struct Cycle {
  Control control;
  ScalarPipe scalar;  // only if it issues
  VectorPipe vector;  // likewise
};

}  // namespace opentpc::rtl::probe

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "opentpc/sim/engine.h"

namespace opentpc::sim {

inline std::optional<unsigned> printfTensorOf(const isa::Kernel& kernel) {
  return kernel.metadata ? kernel.metadata->printfTensor() : std::nullopt;
}

// What one call of printf leaves in the kernel's printf tensor.
struct PrintfRecord {
  std::string_view format;
  uint32_t value;

  // Takes the record that `log` starts with, if any, off its front.
  static std::optional<PrintfRecord> take(std::span<const std::byte>& log);
};

// Every box prints from the first row of its tensor. This makes the tensor start after the records so far.
void skipPrintfRecords(BoundTensor& tensor);

}  // namespace opentpc::sim

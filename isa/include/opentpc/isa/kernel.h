#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "opentpc/isa/instruction.h"
#include "opentpc/isa/object.h"

namespace opentpc::isa {

// Decoded bundles, ready to run.
struct Kernel {
  std::string path;
  std::vector<std::byte> code;
  std::vector<Bundle> bundles;
  std::vector<uint32_t> addresses;  // of each bundle, then of the end of the code
  std::vector<Position> positions;  // of each bundle: in the source, or else in the disassembly
  std::optional<Metadata> metadata;
  bool hasWideIndices = false;  // its IRF lanes have 44 bits
  bool usesLookups = false;     // their tables take most of the vector local memory

  // The end of the code counts as bundles.size().
  std::optional<size_t> bundleAt(int64_t address) const;

  // The bundle that a jump's or a loop's label names.
  std::optional<size_t> labelledBundle(size_t bundle) const;

  Location locate(size_t bundle) const { return {path, positions[bundle]}; }
};

// Throws InputError if the code holds an instruction that the table lacks, or a label that names no bundle.
Kernel load(const Object& object);

// Text that assemble() accepts.
std::string disassemble(const Kernel& kernel);

// In the vendor's spelling. `label` is the name to print for a jump's or a loop's target.
std::string print(const Instruction& instruction, std::string_view label = {});
std::string print(const Bundle& bundle, std::string_view label = {});

// As its line of the disassembly.
std::string printBundle(const Kernel& kernel, size_t bundle);

}  // namespace opentpc::isa

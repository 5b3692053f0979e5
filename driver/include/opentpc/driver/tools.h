#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// The toolchain, from file to file. All functions throw isa::InputError.
namespace opentpc::driver {

enum class Container : uint8_t {
  Elf,
  Raw,  // the bundles alone
};

void assembleFile(const std::filesystem::path& source, const std::filesystem::path& object, Container container);
std::string disassembleFile(const std::filesystem::path& object, Container container);

}  // namespace opentpc::driver

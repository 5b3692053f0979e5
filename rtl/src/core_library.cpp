#include "core_library.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "opentpc/rtl/engines.h"

namespace opentpc::rtl {
namespace {

std::filesystem::path& libraryPath() {
  static std::filesystem::path path =
      std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib" / "opentpc" / "core.so";
  return path;
}

Bench* open() {
  if (!hasCore())
    throw isa::InputError({libraryPath()}, "there is no Verilated core here",
                          {"build with -DOPENTPC_RTL=ON, which needs Verilator and SystemC"});
  void* library = dlopen(libraryPath().c_str(), RTLD_NOW);
  void* entry = library ? dlsym(library, "opentpcBench") : nullptr;
  if (!entry) throw isa::InputError({libraryPath()}, fmt::format("this is no Verilated core: {}", dlerror()));
  return reinterpret_cast<decltype(&opentpcBench)>(entry)();
}

}  // namespace

bool hasCore() { return exists(libraryPath()); }

void chooseCore(const std::filesystem::path& library) {
  if (!exists(library)) throw isa::InputError({library}, "there is no such file");
  libraryPath() = absolute(library);
}

Bench& loadBench() {
  static Bench* const kBench = open();
  return *kBench;
}

void writeLineCoverage(const std::filesystem::path& file) { loadBench().writeCoverage(file.c_str()); }

}  // namespace opentpc::rtl

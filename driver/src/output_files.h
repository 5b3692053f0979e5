#pragma once

#include <sys/types.h>

#include <deque>
#include <filesystem>
#include <fstream>
#include <set>
#include <span>
#include <string_view>
#include <utility>

// Files that appear whole or not at all. All functions throw isa::InputError.
namespace opentpc::driver {

// Is written beside its destination, and removed unless it is committed. A device, a pipe or a standard stream is
// written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();

  std::ostream& open();
  void close();
  void write(std::string_view contents);  // opens and closes
  void commit();                          // does nothing if it was never opened

 private:
  void check(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path destination_;  // `path_` with links followed
  std::filesystem::path draft_;        // empty if written directly
  std::ofstream stream_;
  bool pending_ = false;
};

// The files that one command writes.
class OutputFiles {
 public:
  explicit OutputFiles(std::span<const std::filesystem::path> inputs);

  // Makes the file's folder. Refuses a path that is an input's, is taken, or cannot be written.
  OutputFile& add(const std::filesystem::path& path);

  // Replaces nothing unless all that were opened have been written.
  void commit();

 private:
  std::set<std::pair<dev_t, ino_t>> inputs_;
  std::set<std::filesystem::path> taken_;
  std::deque<OutputFile> files_;
};

}  // namespace opentpc::driver

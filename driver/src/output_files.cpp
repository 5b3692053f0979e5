#include "output_files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <iostream>
#include <optional>
#include <system_error>

#include "fail.h"

namespace opentpc::driver {
namespace fs = std::filesystem;
namespace {

std::optional<std::pair<dev_t, ino_t>> identify(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

// Replacing the file that a standard stream is redirected to would lose what else is in it.
std::ostream* findStandardStream(const fs::path& path) {
  const auto identity = identify(path);
  if (identity && identity == identify("/dev/stdout")) return &std::cout;
  if (identity && identity == identify("/dev/stderr")) return &std::cerr;
  return nullptr;
}

[[noreturn]] void failToWrite(const fs::path& path, const std::error_code& error) {
  fail({path}, "cannot write this file: {}", error.message());
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path), destination_(path) {
  try {
    if (fs::is_other(path)) return;
    if (fs::is_directory(path) || !path.has_filename()) failToWrite(path, make_error_code(std::errc::is_a_directory));
    destination_ = fs::weakly_canonical(fs::absolute(path));
    fs::create_directories(destination_.parent_path());
  } catch (const fs::filesystem_error& error) {
    failToWrite(path, error.code());
  }
  check(access(destination_.parent_path().c_str(), W_OK) == 0);
  check(access(destination_.c_str(), W_OK) == 0 || errno == ENOENT);

  static std::atomic<unsigned> drafts = 0;
  draft_ = destination_.parent_path() / fmt::format(".opentpc-{}-{}.tmp", getpid(), drafts++);
}

OutputFile::~OutputFile() {
  if (pending_) std::remove(draft_.c_str());
}

std::ostream& OutputFile::open() {
  if (std::ostream* standard = findStandardStream(path_)) return *standard;
  stream_.open(draft_.empty() ? destination_ : draft_, std::ios::binary);
  check(stream_.is_open());
  pending_ = !draft_.empty();
  return stream_;
}

void OutputFile::close() {
  if (!stream_.is_open()) return;
  stream_.close();
  check(!stream_.fail());
}

void OutputFile::write(std::string_view contents) {
  open() << contents;
  close();
}

void OutputFile::commit() {
  if (pending_) check(std::rename(draft_.c_str(), destination_.c_str()) == 0);
  pending_ = false;
}

void OutputFile::check(bool succeeded) const {
  if (!succeeded) failToWrite(path_, {errno, std::generic_category()});
}

OutputFiles::OutputFiles(std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs)
    if (const auto identity = identify(input)) inputs_.insert(*identity);
}

OutputFile& OutputFiles::add(const fs::path& path) {
  OutputFile& file = files_.emplace_back(path);
  if (fs::is_other(path)) return file;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path));
  if (const auto identity = identify(resolved); identity && inputs_.contains(*identity))
    fail({path}, "this file is an input, and will not be overwritten; write somewhere else");
  if (!taken_.insert(resolved).second) fail({path}, "two outputs would be written to this file");
  return file;
}

void OutputFiles::commit() {
  for (OutputFile& file : files_) file.close();
  for (OutputFile& file : files_) file.commit();
}

}  // namespace opentpc::driver

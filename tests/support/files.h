#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace opentpc::test {

inline std::filesystem::path dataPath(const std::string& name) {
  return std::filesystem::path(OPENTPC_SOURCE_DIR) / "tests" / "data" / name;
}

inline std::string readText(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  in.exceptions(std::ios::failbit);
  return {std::istreambuf_iterator<char>(in), {}};
}

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream in(text);
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

// The rows of a tab-separated file of tests/data, without its header.
inline std::vector<std::vector<std::string>> readTable(const std::string& name) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line : split(readText(dataPath(name)), '\n')) rows.push_back(split(line, '\t'));
  rows.erase(rows.begin());
  return rows;
}

}  // namespace opentpc::test

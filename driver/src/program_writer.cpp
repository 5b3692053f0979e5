#include <fmt/format.h>

#include <span>

#include "opentpc/driver/array_file.h"
#include "program_file.h"

namespace opentpc::driver {
namespace {

std::string constantFile(size_t buffer) { return fmt::format("constant{}.npy", buffer); }

std::vector<std::string> nameBuffers(const isa::Program& program) {
  std::vector<std::string> names(program.buffers.size());
  for (size_t i = 0; i < names.size(); ++i)
    names[i] = fmt::format("{}{}", program.buffers[i].contents.empty() ? "temp" : "constant", i);
  for (size_t i = 0; i < program.outputs.size(); ++i) names[program.outputs[i]] = fmt::format("out{}", i);
  for (size_t i = 0; i < program.inputs.size(); ++i) names[program.inputs[i]] = fmt::format("in{}", i);
  return names;
}

std::string formatNames(const std::vector<size_t>& buffers, const std::vector<std::string>& names) {
  std::vector<std::string_view> chosen;
  chosen.reserve(buffers.size());
  for (const size_t buffer : buffers) chosen.emplace_back(names[buffer]);
  return fmt::format("[{}]", fmt::join(chosen, ", "));
}

// Leaves out the last dimensions where they have the value that the reader would give them.
std::string formatExtents(std::span<const uint32_t> extents, uint32_t implied) {
  while (extents.size() > 1 && extents.back() == implied) extents = extents.first(extents.size() - 1);
  return fmt::format("[{}]", fmt::join(extents, ", "));
}

std::string formatTensor(const isa::Tensor& tensor, const std::string& buffer) {
  std::string text = "{buffer: " + buffer;
  if (tensor.offset != 0) text += fmt::format(", offset: {}", tensor.offset);
  text += fmt::format(", sizes: {}, strides: {}", formatExtents(tensor.sizes, 1), formatExtents(tensor.strides, 0));
  if (tensor.pad != 0) text += fmt::format(", pad_bits: {:#x}", tensor.pad);
  return text + '}';
}

std::string formatLaunch(const isa::Launch& launch, const std::string& kernel, const std::vector<std::string>& names) {
  std::string text = fmt::format("  - kernel: {:?}\n    description: {:?}\n    index_space: {}\n", kernel,
                                 launch.description, formatExtents(launch.indexSpace, 1));
  if (!launch.scalars.empty())
    text += fmt::format("    scalars: [{{u32: {}}}]\n", fmt::join(launch.scalars, "}, {u32: "));
  text += "    tensors:\n";
  for (const isa::Tensor& tensor : launch.tensors)
    text += "      - " + formatTensor(tensor, names[tensor.buffer]) + '\n';
  return text;
}

}  // namespace

std::string formatDeclaration(const isa::Buffer& buffer) {
  return fmt::format("dtype: {}, shape: [{}]", isa::nameOf(buffer.type), fmt::join(buffer.shape, ", "));
}

std::string formatProgram(const isa::Program& program) {
  const std::vector<std::string> names = nameBuffers(program);
  std::string text = fmt::format("format: {}\nbuffers:\n", kProgramFormat);
  for (size_t i = 0; i < names.size(); ++i) {
    const isa::Buffer& buffer = program.buffers[i];
    text += fmt::format("  {}: {{{}{}}}\n", names[i], formatDeclaration(buffer),
                        buffer.contents.empty() ? "" : ", file: " + constantFile(i));
  }
  text += fmt::format("inputs: {}\noutputs: {}\nlaunches:\n", formatNames(program.inputs, names),
                      formatNames(program.outputs, names));
  for (const isa::Launch& launch : program.launches)
    text += formatLaunch(launch, program.kernels[launch.kernel].path, names);
  return text;
}

void writeConstants(const isa::Program& program, const std::filesystem::path& folder, OutputFiles& files) {
  for (size_t i = 0; i < program.buffers.size(); ++i) {
    const isa::Buffer& buffer = program.buffers[i];
    if (buffer.contents.empty()) continue;
    OutputFile& file = files.add(folder / constantFile(i));
    writeNpy(file.open(), buffer.type, buffer.shape, buffer.contents);
    file.close();
  }
}

}  // namespace opentpc::driver

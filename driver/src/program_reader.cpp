#include <algorithm>
#include <map>

#include "fail.h"
#include "fields.h"
#include "kernel_file.h"
#include "opentpc/driver/array_file.h"
#include "program_file.h"
#include "text.h"
#include "yaml.h"

namespace opentpc::driver {
namespace fs = std::filesystem;
namespace {

class ProgramReader {
 public:
  ProgramReader(fs::path folder, std::vector<fs::path>& sources) : folder_(std::move(folder)), sources_(sources) {}

  isa::Program read(const Yaml& yaml) && {
    const Word format = yaml.at("format").word();
    if (format.toInteger(1, INT32_MAX) > kProgramFormat)
      fail(format.where, "this program is in format {}, which needs a newer opentpc", format.text);
    yaml.allowKeys({"format", "buffers", "inputs", "outputs", "launches"});

    for (const auto& [name, buffer] : yaml.at("buffers").entries()) {
      buffers_[name.text] = program_.buffers.size();
      program_.buffers.push_back(readBuffer(buffer));
    }
    for (const Yaml& input : yaml.itemsAt("inputs")) addInput(input.word());
    for (const Yaml& output : yaml.itemsAt("outputs")) program_.outputs.push_back(findBuffer(output.word()));
    for (const Yaml& launch : yaml.at("launches").items()) program_.launches.push_back(readLaunch(launch));
    return std::move(program_);
  }

 private:
  isa::Buffer readBuffer(const Yaml& yaml) {
    yaml.allowKeys({"dtype", "shape", "file"});
    const std::optional<Yaml> name = yaml.find("file");
    if (!name) return {.type = yaml.at("dtype").word().toType(), .shape = toShape(yaml.at("shape").words())};

    const ArrayFile file = ArrayFile::named(name->word(), folder_);
    sources_.push_back(file.path);
    const Array array = file.read(readDtype(yaml));
    if (const auto shape = readShape(yaml)) checkShape(array, file, *shape, "the buffer");
    return {array.type(), array.shape(), {array.bytes().begin(), array.bytes().end()}};
  }

  size_t findBuffer(const Word& name) const {
    if (const auto found = buffers_.find(name.text); found != buffers_.end()) return found->second;
    std::vector<std::string_view> names;
    names.reserve(buffers_.size());
    for (const auto& [known, index] : buffers_) names.emplace_back(known);
    failUnknown(name, names, "buffer");
  }

  void addInput(const Word& name) {
    const size_t buffer = findBuffer(name);
    if (!program_.buffers[buffer].contents.empty() || std::ranges::count(program_.inputs, buffer) > 0)
      fail(name.where, "buffer '{}' is already filled by a file or another input", name.text);
    program_.inputs.push_back(buffer);
  }

  size_t findKernel(const Word& name) {
    const auto [entry, isNew] = kernels_.try_emplace(name.text, program_.kernels.size());
    if (isNew) program_.kernels.push_back(readKernel(sources_.emplace_back(folder_ / name.text), name.where));
    return entry->second;
  }

  isa::Tensor readTensor(const Yaml& yaml) const {
    if (!yaml.isMapping()) return coverBuffer(program_, findBuffer(yaml.word()), yaml.where());
    yaml.allowKeys({"buffer", "offset", "sizes", "strides", "pad", "pad_bits"});
    const size_t buffer = findBuffer(yaml.at("buffer").word());

    isa::Tensor tensor{.buffer = buffer};
    if (yaml.find("offset") || yaml.find("sizes") || yaml.find("strides")) {
      if (const auto offset = yaml.find("offset")) tensor.offset = offset->word().toInteger(0, kMaxElements);
      tensor.sizes = toExtents(yaml.at("sizes").words(), 1, UINT32_MAX);
      tensor.strides = toExtents(yaml.at("strides").words(), 0, UINT32_MAX);
    } else {
      tensor = coverBuffer(program_, buffer, yaml.where());
    }

    const std::optional<Yaml> pad = yaml.find("pad");
    const std::optional<Yaml> padBits = yaml.find("pad_bits");
    if (pad && padBits) fail(padBits->where(), "give 'pad' or 'pad_bits', not both");
    if (pad) tensor.pad = pad->word().toBits(program_.buffers[buffer].type);
    if (padBits) tensor.pad = padBits->word().toBits(isa::ElementType::U32);
    return tensor;
  }

  isa::Launch readLaunch(const Yaml& yaml) {
    yaml.allowKeys({"kernel", "description", "index_space", "tensors", "scalars"});
    const Word kernel = yaml.at("kernel").word();
    const std::optional<Yaml> description = yaml.find("description");
    isa::Launch launch{.kernel = findKernel(kernel),
                       .indexSpace = readIndexSpace(yaml).value_or(kOneMember),
                       .scalars = readScalars(yaml),
                       .description = description ? description->word().text : kernel.text};
    for (const Yaml& tensor : yaml.itemsAt("tensors")) launch.tensors.push_back(readTensor(tensor));
    checkArguments(launch, program_.kernels[launch.kernel], yaml.where());
    return launch;
  }

  fs::path folder_;
  std::vector<fs::path>& sources_;
  isa::Program program_;
  std::map<std::string, size_t> buffers_;
  std::map<std::string, size_t> kernels_;
};

}  // namespace

isa::Program readProgram(const fs::path& file, const isa::Location& namedAt, std::vector<fs::path>& sources) {
  return ProgramReader(file.parent_path(), sources).read(Yaml::read(file, namedAt));
}

}  // namespace opentpc::driver

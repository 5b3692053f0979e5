#include "step/hazard_message.h"

#include <fmt/format.h>

namespace opentpc::sim {
namespace {

std::string bundles(uint64_t count) { return fmt::format("{} bundle{}", count, count == 1 ? "" : "s"); }

// "S5", or "I6 (lanes 1, 2, 3)".
std::string nameOf(const WriteLog::Conflict& conflict) {
  isa::Register reg = conflict.write->access->reg;
  if (reg.file == isa::RegisterFile::Descriptor)
    reg.number = (conflict.write->place - kDescriptors.first) / kDescriptors.stride;
  if (reg.file != isa::RegisterFile::Index) return isa::nameOf(reg);
  std::vector<unsigned> lanes;
  for (unsigned dim = 0; dim < isa::kDims; ++dim) {
    if (conflict.bytes[dim] != 0) lanes.push_back(dim);
  }
  return fmt::format("{} (lane{} {})", isa::nameOf(reg), lanes.size() == 1 ? "" : "s", fmt::join(lanes, ", "));
}

std::string quoteWriter(const WriteLog::Conflict& conflict) {
  return fmt::format("line {} is: {}", conflict.write->writer->position.line, isa::print(*conflict.write->writer));
}

}  // namespace

HazardMessage describeEarlyRead(const isa::Instruction& reader, const PlacedAccess& read, uint64_t sequence,
                                const WriteLog::Conflict& conflict) {
  const WriteLog::Entry& write = *conflict.write;
  const uint64_t actual = sequence - write.sequence;
  const uint64_t needed = isa::distance(*write.access, read);
  return {fmt::format("hazard: {} is read in line {}, {} after line {} writes it, but the result takes {}; this reads "
                      "the old value",
                      nameOf(conflict), reader.position.line, bundles(actual), write.writer->position.line, needed),
          {quoteWriter(conflict), fmt::format("move the read {} later", bundles(needed - actual))}};
}

HazardMessage describeDoubleWrite(const isa::Instruction& writer, const WriteLog::Conflict& conflict) {
  const isa::Instruction& rival = *conflict.write->writer;
  return {
      fmt::format("hazard: {} is written twice in one bundle, by the {} slot in line {} and by the {} slot in line {}",
                  nameOf(conflict), isa::nameOf(rival.form->slot), rival.position.line, isa::nameOf(writer.form->slot),
                  writer.position.line),
      {"which write the chip keeps is not public: give them different lanes, or different bundles"}};
}

}  // namespace opentpc::sim

#include "check/reporter.h"

#include <fmt/format.h>

#include "check/access.h"
#include "opentpc/isa/shape.h"

namespace opentpc::sim {

bool Reporter::isNew(Check check, const Site& site) {
  if (check != Check::RoundingOrder) ++errorsSeen_;
  return reported_.emplace(check, site.instruction).second;
}

void Reporter::add(Check check, const Site& site, std::string_view message, std::vector<std::string> notes) {
  const isa::Location where{site.kernel.path, site.instruction->position};
  notes.insert(notes.begin(), "in the bundle: " + isa::printBundle(site.kernel, site.bundle));
  if (check == Check::RoundingOrder) {
    findings_.notes.add(isa::formatMessage(where, "note", message, notes));
  } else {
    addError(isa::formatMessage(where, "error", message, notes));
  }
}

void Reporter::addError(std::string message) {
  ++errorsSeen_;
  findings_.errors.add(context.empty() ? std::move(message) : fmt::format("{}\n  note: {}", message, context));
}

std::string Reporter::nameElement(const Task& task, unsigned tensor, uint64_t key) const {
  const isa::Buffer& buffer = program_.buffers[task.tensors[tensor].view.buffer];
  const std::vector<int64_t> index = isa::indexOf(buffer.shape, offsetOf(key) / isa::sizeOf(buffer.type));
  return fmt::format("element [{}] of tensor {}", fmt::join(index, ", "), tensor);
}

std::string quote(const isa::Instruction& instruction) {
  return fmt::format("line {} is: {}", instruction.position.line, isa::print(instruction));
}

}  // namespace opentpc::sim

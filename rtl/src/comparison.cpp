#include "comparison.h"

#include <fmt/format.h>

#include <algorithm>

namespace opentpc::rtl {
namespace {

using Details = std::vector<std::string>;

std::string contrast(std::string_view what, const auto& model, const auto& rtl) {
  return fmt::format("{}: model {}, rtl {}", what, model, rtl);
}

// The writes of one slot on one pipe that set any byte. Descriptors show in the addresses that they lead to.
std::vector<const sim::RegisterWrite*> writesOf(const sim::Execution& execution, isa::Slot slot, bool onVectorPipe) {
  std::vector<const sim::RegisterWrite*> writes;
  for (const sim::RegisterWrite& write : execution.writes) {
    if (write.slot != slot || write.reg.file == isa::RegisterFile::Descriptor ||
        sim::isOnVectorPipe(write.reg) != onVectorPipe)
      continue;
    if (write.setsAnyByte()) writes.push_back(&write);
  }
  std::ranges::stable_sort(writes, {}, &sim::RegisterWrite::reg);
  return writes;
}

std::string describeLane(const sim::RegisterWrite* write, unsigned lane) {
  if (!write || write->written[lane] == 0) return "does not write it";
  const std::string value = fmt::format("{:#010x}", write->value[lane] & write->written[lane]);
  return write->written[lane] == ~0U ? value : fmt::format("{} under the mask {:#010x}", value, write->written[lane]);
}

std::string describeInputs(const sim::Execution& model, isa::Slot slot, const sim::RegisterWrite& write,
                           unsigned lane) {
  std::vector<std::string> inputs;
  for (const sim::RegisterRead& read : model.reads) {
    if (read.slot != slot) continue;
    const unsigned words = sim::wordsOf(read.reg);
    if (words == isa::kVectorLanes && sim::wordsOf(write.reg) == words) {
      inputs.push_back(fmt::format("{} lane {} = {:#010x}", isa::nameOf(read.reg), lane, read.value[lane]));
    } else {
      inputs.push_back(
          fmt::format("{} = {:#010x}", isa::nameOf(read.reg), fmt::join(std::span(read.value).first(words), " ")));
    }
  }
  return fmt::format("its inputs: {}", inputs.empty() ? "no register" : fmt::format("{}", fmt::join(inputs, ", ")));
}

// Either write may be missing.
Details compareWrite(const sim::Execution& execution, const sim::RegisterWrite* model, const sim::RegisterWrite* rtl) {
  const sim::RegisterWrite& either = model ? *model : *rtl;
  const unsigned words = sim::wordsOf(either.reg);
  const auto differs = [&](unsigned lane) {
    if (!model || !rtl) return either.written[lane] != 0;
    return model->written[lane] != rtl->written[lane] ||
           ((model->value[lane] ^ rtl->value[lane]) & model->written[lane]) != 0;
  };
  std::vector<unsigned> lanes;
  for (unsigned lane = 0; lane < words; ++lane) {
    if (differs(lane)) lanes.push_back(lane);
  }
  if (lanes.empty()) {
    if (!model || !rtl || model->latency == rtl->latency) return {};
    return {contrast(fmt::format("the latency of {}", isa::nameOf(either.reg)), model->latency, rtl->latency)};
  }
  const std::string name = isa::nameOf(either.reg) + (words > 1 ? fmt::format(" lane {}", lanes[0]) : "");
  const std::string others =
      words > 1 ? fmt::format("; {} of the other {} lanes agree", words - lanes.size(), words - 1) : "";
  return {contrast(name, describeLane(model, lanes[0]), describeLane(rtl, lanes[0])) + others,
          describeInputs(execution, either.slot, either, lanes[0])};
}

Details compareWrites(const sim::Execution& model, const sim::Execution& rtl, isa::Slot slot, bool onVectorPipe) {
  const auto expected = writesOf(model, slot, onVectorPipe);
  const auto got = writesOf(rtl, slot, onVectorPipe);
  for (size_t i = 0; i < std::max(expected.size(), got.size()); ++i) {
    const sim::RegisterWrite* ofModel = i < expected.size() ? expected[i] : nullptr;
    const sim::RegisterWrite* ofRtl = i < got.size() ? got[i] : nullptr;
    // The lower register is the one that the other side lacks.
    if (ofModel && ofRtl && ofModel->reg != ofRtl->reg) (ofModel->reg < ofRtl->reg ? ofRtl : ofModel) = nullptr;
    if (Details details = compareWrite(model, ofModel, ofRtl); !details.empty()) return details;
  }
  return {};
}

const sim::MemoryAccess* accessOf(const sim::Execution& execution, isa::Slot slot, bool onVectorPipe) {
  const auto access = std::ranges::find_if(
      execution.accesses, [&](const auto& a) { return a.slot == slot && a.isOnVectorPipe == onVectorPipe; });
  return access == execution.accesses.end() ? nullptr : &*access;
}

std::string describe(const sim::MemoryAccess* access) {
  if (!access) return "makes none";
  return fmt::format("{} {} bytes at {} {:#x}", access->isStore ? "stores" : "loads", access->bytes,
                     sim::nameOf(access->space), access->address);
}

Details compareAccess(const sim::MemoryAccess* model, const sim::MemoryAccess* rtl) {
  if (model == nullptr && rtl == nullptr) return {};
  const auto placeOf = [](const sim::MemoryAccess& access) {
    return std::tie(access.isStore, access.space, access.address, access.bytes);
  };
  if (model == nullptr || rtl == nullptr || placeOf(*model) != placeOf(*rtl))
    return {contrast("the memory access", describe(model), describe(rtl))};
  const auto [expected, got] = std::ranges::mismatch(model->data, rtl->data);
  if (expected == model->data.end()) return {};
  return {contrast(fmt::format("it {}, whose word {} is then", describe(model), expected - model->data.begin()),
                   fmt::format("{:#010x}", *expected), fmt::format("{:#010x}", *got))};
}

std::optional<Difference> comparePipe(const sim::Execution* model, const sim::Execution* rtl, bool onVectorPipe) {
  if (!model) return std::nullopt;
  for (const isa::Slot slot : isa::kSlots) {
    Details details = compareAccess(accessOf(*model, slot, onVectorPipe), accessOf(*rtl, slot, onVectorPipe));
    if (details.empty()) details = compareWrites(*model, *rtl, slot, onVectorPipe);
    if (!details.empty()) return Difference{model->bundle, slot, std::move(details)};
  }
  return std::nullopt;
}

// What a pipe does in a cycle, results aside.
struct Step {
  const sim::Execution* execution;
  std::string_view action;

  static Step ofScalarPipe(const sim::Cycle& cycle) { return {cycle.onScalarPipe, sim::nameOf(cycle.activity)}; }
  static Step ofVectorPipe(const sim::Cycle& cycle) {
    if (cycle.awaitingLoad) return {cycle.awaitingLoad, "wait for the load"};
    return {cycle.onVectorPipe, cycle.onVectorPipe ? "issue" : "nothing"};
  }

  std::optional<size_t> bundle() const { return execution ? std::optional{execution->bundle} : std::nullopt; }
  std::string describe(const isa::Kernel& kernel) const {
    return execution ? fmt::format("{} of line {}", action, kernel.positions[execution->bundle].line)
                     : std::string(action);
  }
};

std::optional<Difference> compareStep(const isa::Kernel& kernel, std::string_view pipe, const Step& model,
                                      const Step& rtl) {
  if (model.action == rtl.action && model.bundle() == rtl.bundle()) return std::nullopt;
  return Difference{model.bundle(), std::nullopt, {contrast(pipe, model.describe(kernel), rtl.describe(kernel))}};
}

}  // namespace

std::optional<Difference> compare(const isa::Kernel& kernel, const sim::Cycle& model, const sim::Cycle& rtl) {
  if (auto difference = compareStep(kernel, "the scalar pipe", Step::ofScalarPipe(model), Step::ofScalarPipe(rtl)))
    return difference;
  if (auto difference = compareStep(kernel, "the vector pipe", Step::ofVectorPipe(model), Step::ofVectorPipe(rtl)))
    return difference;
  if (auto difference = comparePipe(model.onVectorPipe, rtl.onVectorPipe, true)) return difference;
  return comparePipe(model.onScalarPipe, rtl.onScalarPipe, false);
}

}  // namespace opentpc::rtl

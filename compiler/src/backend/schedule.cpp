#include <algorithm>
#include <map>
#include <set>

#include "backend/machine.h"
#include "opentpc/isa/latency.h"

namespace opentpc::compiler::backend {
namespace {

using isa::Access;
using isa::Slot;

struct Node {
  struct Edge {
    size_t to;
    unsigned distance;  // 0 lets both share a bundle
  };

  std::vector<isa::Instruction> choices;  // one for each slot that has it, best first
  std::vector<Edge> edges;
  size_t waitingFor = 0;
  size_t earliest = 0;  // bundle
  size_t height = 0;    // bundles from it to the end of the block, on the longest path
};

// An instruction that fits several slots takes the one that the rest of the code wants least.
std::vector<isa::Instruction> choicesFor(const isa::Statement& statement) {
  constexpr std::array kPreference = {Slot::Store, Slot::Load, Slot::Spu, Slot::Vpu};
  std::vector<isa::Instruction> choices = isa::matchAnySlot(statement);
  // In STORE, a tensor load would keep nearly everything out of LOAD.
  std::erase_if(choices, [](const isa::Instruction& choice) {
    return choice.operation() == isa::Operation::LoadTensor && choice.form->slot == Slot::Store;
  });
  std::ranges::sort(choices, {}, [&](const auto& choice) { return std::ranges::find(kPreference, choice.form->slot); });
  return choices;
}

// Orders the instructions that touch the same lanes of a register, or the same spill slot.
class Dependences {
 public:
  explicit Dependences(std::vector<Node>& nodes) : nodes_(nodes) {}

  void add(size_t node) {
    const isa::Instruction& instruction = nodes_[node].choices.front();
    const isa::Accesses accesses = isa::accessesOf(instruction);
    for (const Access& read : accesses.reads) addRead(node, read);
    for (const Access& write : accesses.writes) addWrite(node, write, instruction.predicate == isa::Predicate{});
    if (instruction.operation() == isa::Operation::LoadLocalVector) addSpill(node, instruction.operands[1].value);
    if (instruction.operation() == isa::Operation::StoreLocalVector) addSpill(node, instruction.operands[0].value);
  }

 private:
  struct Touch {
    size_t node;
    Access access;
  };
  struct History {
    std::vector<Touch> reads;
    std::vector<Touch> writes;
  };

  void link(size_t from, size_t to, unsigned distance) {
    if (from == to) return;
    nodes_[from].edges.push_back({to, distance});
    ++nodes_[to].waitingFor;
  }

  void addRead(size_t node, const Access& read) {
    History& history = registers_[read.reg];
    for (const Touch& write : history.writes)
      if (mayOverlap(write.access, read)) link(write.node, node, isa::distance(write.access, read));
    history.reads.push_back({node, read});
  }

  // A bundle reads before it writes, and writes land in program order.
  void addWrite(size_t node, const Access& write, bool isCertain) {
    History& history = registers_[write.reg];
    for (std::vector<Touch>* touches : {&history.reads, &history.writes}) {
      for (Touch& touch : *touches) {
        if (mayOverlap(touch.access, write)) link(touch.node, node, touches == &history.reads ? 0 : 1);
        if (isCertain) touch.access.dims &= ~write.dims;
      }
      std::erase_if(*touches, [](const Touch& touch) { return touch.access.dims == 0; });
    }
    history.writes.push_back({node, write});
  }

  void addSpill(size_t node, uint32_t address) {
    const auto [last, isFirst] = lastAtAddress_.try_emplace(address, node);
    if (!isFirst) link(last->second, node, 1);
    last->second = node;
  }

  std::vector<Node>& nodes_;
  std::map<isa::Register, History> registers_;
  std::map<uint32_t, size_t> lastAtAddress_;
};

std::vector<Node> buildGraph(std::span<const MachineInstruction> instructions) {
  std::vector<Node> nodes;
  nodes.reserve(instructions.size());
  Dependences dependences(nodes);
  for (const MachineInstruction& instruction : instructions) {
    nodes.push_back({.choices = choicesFor(instruction.statement)});
    dependences.add(nodes.size() - 1);
  }
  for (size_t index = nodes.size(); index-- > 0;)
    for (const Node::Edge& edge : nodes[index].edges)
      nodes[index].height = std::max(nodes[index].height, nodes[edge.to].height + edge.distance);
  return nodes;
}

bool place(const Node& node, isa::Bundle& bundle) {
  for (const isa::Instruction& choice : node.choices) {
    std::optional<isa::Instruction>& slot = bundle[choice.form->slot];
    if (slot) continue;
    slot = choice;
    if (canShareBundle(bundle)) return true;
    slot.reset();
  }
  return false;
}

}  // namespace

// List scheduling: each bundle takes what is ready, the longest path first.
std::vector<isa::Bundle> schedule(std::span<const MachineInstruction> instructions) {
  std::vector<Node> nodes = buildGraph(instructions);
  const auto goesFirst = [&](size_t a, size_t b) {
    return std::tie(nodes[b].height, a) < std::tie(nodes[a].height, b);
  };
  std::set<size_t, decltype(goesFirst)> ready(goesFirst);
  for (size_t index = 0; index < nodes.size(); ++index)
    if (nodes[index].waitingFor == 0) ready.insert(index);

  std::vector<isa::Bundle> bundles;
  const auto release = [&](const Node& placed) {
    for (const Node::Edge& edge : placed.edges) {
      Node& next = nodes[edge.to];
      next.earliest = std::max(next.earliest, bundles.size() - 1 + edge.distance);
      if (--next.waitingFor == 0) ready.insert(edge.to);
    }
  };
  while (!ready.empty()) {
    isa::Bundle& bundle = bundles.emplace_back();
    // What a node releases sorts after it, so this one sweep meets those that may join it.
    for (auto candidate = ready.begin(); candidate != ready.end();) {
      const Node& node = nodes[*candidate];
      if (node.earliest < bundles.size() && place(node, bundle)) {
        release(node);
        candidate = ready.erase(candidate);
      } else {
        ++candidate;
      }
    }
  }
  return bundles;
}

}  // namespace opentpc::compiler::backend

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "opentpc/isa/cross_lane.h"
#include "record/focus.h"
#include "record/wave_writer.h"

namespace opentpc::sim {
namespace {

using isa::RegisterFile;
using Signal = WaveWriter::Signal;

std::string lowerCase(std::string_view name) {
  std::string lower(name);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

// The signals of one core. A register changes in the cycle in which its pipe issues the first bundle that the write's
// latency has passed for.
class WaveRecorder final : public Observer {
 public:
  WaveRecorder(std::unique_ptr<WaveWriter> writer, Focus focus) : writer_(std::move(writer)), focus_(focus) {
    focus_.core = focus.core.value_or(0);
    declareSignals();
  }
  ~WaveRecorder() override {
    if (lastShown_) writer_->setTime(*lastShown_ + 1);
  }
  WaveRecorder(const WaveRecorder&) = delete;
  WaveRecorder& operator=(const WaveRecorder&) = delete;

  bool begin(const isa::Kernel& kernel, const Task& task) override {
    if (!includes(focus_, task)) return false;
    kernel_ = &kernel;
    listing_.assign(kernel.bundles.size(), {});
    set(launch_, task.launch);
    for (auto& [reg, shown] : registers_) {
      shown.value = initialValue(task, reg);
      markChanged(shown);
    }
    scalarPipe_.restart();
    vectorPipe_.restart();
    return true;
  }

  void cycle(const Cycle& cycle) override {
    if (cycle.number > focus_.to) return;
    // After HALT nothing is left to wait for, and the last results come out.
    if (cycle.activity == Activity::Issue || cycle.activity == Activity::Drain)
      advance(scalarPipe_, cycle.onScalarPipe, false);
    if (cycle.onVectorPipe) advance(vectorPipe_, cycle.onVectorPipe, true);
    if (cycle.number >= focus_.from) show(cycle);
  }

 private:
  struct Number {
    Signal signal;
    unsigned bits;
    std::optional<uint32_t> shown;
    uint32_t value = 0;
  };

  struct Text {
    Signal signal;
    std::optional<std::string> shown;
  };

  struct ShownRegister {
    isa::Register reg;
    Signal signal;  // of an index register, the first of five
    Words value{};
    std::optional<Words> shown;
    bool isChanged = false;
  };

  struct Pipe {
    Number issues;
    Number line;
    std::vector<std::pair<uint64_t, RegisterWrite>> inFlight;  // with the step in which each lands
    uint64_t steps = 0;

    void restart() {
      inFlight.clear();
      steps = 0;
    }
  };

  // What one slot does to the IRF in this cycle.
  struct Port {
    isa::Slot slot;
    Number writes;
    Number reg;
    Number dimMask;
    Number predicate;
    Number polarity;
  };

  static unsigned bitsOf(isa::Register reg) {
    switch (reg.file) {
      case RegisterFile::ScalarPredicate:
        return 1;
      case RegisterFile::VectorPredicate:
        return isa::kVectorBytes;
      case RegisterFile::Vector:
        return 8 * isa::kVectorBytes;
      case RegisterFile::Address:
        return 64;
      case RegisterFile::Hardware:
        return isa::kDims;
      default:
        return 32;
    }
  }

  Number number(std::string_view name, unsigned bits) { return {writer_->declare(name, bits), bits}; }

  void declareRegisters(isa::Register first, unsigned count) {
    for (unsigned n = 0; n < count; ++n) {
      const isa::Register reg = first + n;
      const std::string name = lowerCase(isa::nameOf(reg));
      const bool hasLanes = reg.file == RegisterFile::Index;
      registers_.emplace(reg, ShownRegister{reg, writer_->declare(hasLanes ? name + "_0" : name, bitsOf(reg))});
      for (unsigned dim = 1; hasLanes && dim < isa::kDims; ++dim)
        writer_->declare(fmt::format("{}_{}", name, dim), bitsOf(reg));
    }
  }

  void declareFile(RegisterFile file) { declareRegisters({file, 0}, isa::registerCount(file)); }

  void declareSignals() {
    writer_->enterScope("tpc");
    launch_ = number("launch", 32);
    activity_ = {writer_->declareText("activity")};
    for (const isa::Slot slot : isa::kSlots)
      instructions_.push_back({writer_->declareText(lowerCase(isa::nameOf(slot)) + "_instruction")});

    writer_->enterScope("irf");
    declareFile(RegisterFile::Index);
    declareRegisters(isa::kFirstMask, isa::kMaskRegisters);
    for (const isa::Slot slot : {isa::Slot::Load, isa::Slot::Spu, isa::Slot::Store}) {
      const std::string name = lowerCase(isa::nameOf(slot));
      ports_.push_back({slot, number(name + "_writes", 1), number(name + "_register", 5),
                        number(name + "_dimmask", isa::kDims), number(name + "_predicate", 1),
                        number(name + "_polarity", 1)});
    }
    writer_->leaveScope();

    writer_->enterScope("scalar");
    scalarPipe_ = {number("issues", 1), number("line", 32)};
    for (const RegisterFile file : {RegisterFile::Scalar, RegisterFile::ScalarPredicate, RegisterFile::Address})
      declareFile(file);
    writer_->leaveScope();

    writer_->enterScope("vector");
    vectorPipe_ = {number("issues", 1), number("line", 32)};
    awaitsLoad_ = number("awaits_load", 1);
    for (const RegisterFile file : {RegisterFile::Vector, RegisterFile::VectorPredicate}) declareFile(file);
    writer_->leaveScope();
    writer_->leaveScope();
  }

  void markChanged(ShownRegister& shown) {
    if (!std::exchange(shown.isChanged, true)) changed_.push_back(&shown);
  }

  void advance(Pipe& pipe, const Execution* execution, bool isVectorPipe) {
    for (auto write = pipe.inFlight.begin(); write != pipe.inFlight.end(); ++write) {
      if (write->first == pipe.steps) land(write->second, std::span(pipe.inFlight.begin(), write));
    }
    std::erase_if(pipe.inFlight, [&](const auto& write) { return write.first == pipe.steps; });
    for (size_t i = 0; execution && i < execution->writes.size(); ++i) {
      const RegisterWrite& write = execution->writes[i];
      if (isOnVectorPipe(write.reg) == isVectorPipe && registers_.contains(write.reg))
        pipe.inFlight.emplace_back(pipe.steps + write.latency, write);
    }
    ++pipe.steps;
  }

  // An older write that lands later has lost these bytes.
  void land(const RegisterWrite& write, std::span<std::pair<uint64_t, RegisterWrite>> older) {
    ShownRegister& shown = registers_.at(write.reg);
    const unsigned words = wordsOf(write.reg);
    for (unsigned word = 0; word < words; ++word)
      shown.value[word] = (shown.value[word] & ~write.written[word]) | (write.value[word] & write.written[word]);
    for (auto& [step, slower] : older) {
      for (unsigned word = 0; slower.reg == write.reg && word < words; ++word)
        slower.written[word] &= ~write.written[word];
    }
    markChanged(shown);
  }

  static void set(Number& number, uint64_t value) { number.value = static_cast<uint32_t>(value); }

  void show(Number& number, uint32_t value) {
    if (std::exchange(number.shown, value) == value) return;
    digits_.clear();
    appendDigits(digits_, value, number.bits);
    writer_->change(number.signal, digits_);
  }

  void show(Text& text, std::string_view value) {
    if (text.shown == value) return;
    text.shown = value;
    writer_->changeText(text.signal, value);
  }

  void show(Pipe& pipe, const Execution* execution) {
    show(pipe.issues, execution ? 1 : 0);
    show(pipe.line, execution ? kernel_->positions[execution->bundle].line : 0);
  }

  void show(Port& port, const Execution* execution) {
    const isa::Instruction* instruction = nullptr;
    std::optional<isa::Register> written;
    if (execution && kernel_->bundles[execution->bundle][port.slot])
      instruction = &*kernel_->bundles[execution->bundle][port.slot];
    for (size_t i = 0; instruction && i < instruction->operands.size(); ++i) {
      if (instruction->form->operands[i].role == isa::Role::Result && instruction->operands[i].kind == isa::kind::kI)
        written = instruction->operands[i].reg;
    }
    const Execution::Slot outcome = written ? execution->slots[static_cast<size_t>(port.slot)] : Execution::Slot{};
    const bool polarity = written && instruction->predicate.negated;
    show(port.writes, outcome.enabled ? 1 : 0);
    show(port.reg, written ? written->number : 0);
    show(port.dimMask, outcome.dimMask);
    show(port.predicate, outcome.enabled != polarity ? 1 : 0);
    show(port.polarity, polarity ? 1 : 0);
  }

  void show(ShownRegister& shown) {
    const unsigned bits = bitsOf(shown.reg);
    if (shown.reg.file == RegisterFile::Index) {
      for (unsigned dim = 0; dim < isa::kDims; ++dim) {
        Number lane{shown.signal + dim, bits, shown.shown ? std::optional{(*shown.shown)[dim]} : std::nullopt};
        show(lane, shown.value[dim]);
      }
    } else if (shown.shown != shown.value) {
      const bool isPredicate = shown.reg.file == RegisterFile::VectorPredicate;
      const unsigned bitsPerWord = isPredicate ? 4 : std::min(bits, 32U);
      digits_.clear();
      for (unsigned word = bits / bitsPerWord; word-- > 0;)
        appendDigits(digits_, isPredicate ? isa::cross_lane::bitsOfBytes(shown.value[word]) : shown.value[word],
                     bitsPerWord);
      writer_->change(shown.signal, digits_);
    }
    shown.shown = shown.value;
    shown.isChanged = false;
  }

  const std::array<std::string, isa::kSlots.size()>& textsOf(size_t bundle) {
    auto& texts = listing_[bundle];
    if (!texts.front().empty()) return texts;
    for (size_t slot = 0; slot < texts.size(); ++slot) {
      const auto& instruction = kernel_->bundles[bundle].slots[slot];
      texts[slot] = instruction ? isa::print(*instruction) : "nop";
    }
    return texts;
  }

  void show(const Cycle& cycle) {
    writer_->setTime(cycle.number);
    lastShown_ = cycle.number;
    show(launch_, launch_.value);
    show(activity_, nameOf(cycle.activity));
    for (size_t slot = 0; slot < instructions_.size(); ++slot) {
      show(instructions_[slot], cycle.onScalarPipe ? std::string_view(textsOf(cycle.onScalarPipe->bundle)[slot]) : "");
    }
    for (Port& port : ports_) show(port, cycle.onScalarPipe);
    show(scalarPipe_, cycle.onScalarPipe);
    show(vectorPipe_, cycle.onVectorPipe);
    show(awaitsLoad_, cycle.awaitingLoad ? 1 : 0);
    for (ShownRegister* shown : changed_) show(*shown);
    changed_.clear();
  }

  std::unique_ptr<WaveWriter> writer_;
  Focus focus_;
  const isa::Kernel* kernel_ = nullptr;
  std::vector<std::array<std::string, isa::kSlots.size()>> listing_;  // of the bundles met so far
  std::optional<uint64_t> lastShown_;
  std::string digits_;

  Number launch_{};
  Text activity_{};
  std::vector<Text> instructions_;
  std::vector<Port> ports_;
  Pipe scalarPipe_{};
  Pipe vectorPipe_{};
  Number awaitsLoad_{};
  std::map<isa::Register, ShownRegister> registers_;
  std::vector<ShownRegister*> changed_;
};

}  // namespace

std::unique_ptr<Observer> makeVcdRecorder(std::ostream& out, const Focus& focus) {
  return std::make_unique<WaveRecorder>(makeVcdWriter(out), focus);
}

}  // namespace opentpc::sim

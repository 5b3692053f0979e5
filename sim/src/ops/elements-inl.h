// Applies a function of elements of any width to a scalar (1 lane) or a vector (64 lanes of 32 bits).
#if defined(OPENTPC_SIM_OPS_ELEMENTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OPENTPC_SIM_OPS_ELEMENTS_INL_H
#undef OPENTPC_SIM_OPS_ELEMENTS_INL_H
#else
#define OPENTPC_SIM_OPS_ELEMENTS_INL_H
#endif

#include <bit>
#include <tuple>

#include "opentpc/isa/lanes.h"
#include "opentpc/isa/number_format.h"
#include "ops/rounding.h"
#include "ops/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace opentpc::sim::HWY_NAMESPACE {

// One run of an op. It hands out the op's sources in order, and collects its results until finish() writes them.
//
// Widths change only within a word, so the work comes in parts: part k of an operand of n registers is element k / n
// of each word of its register k % n.
template <size_t kLanes>
class Elements {
 public:
  static constexpr bool kIsVector = kLanes > 1;
  static constexpr uint32_t kTrue = kIsVector ? ~0U : 1;  // as a predicate holds it

  struct Layout {
    unsigned first;  // of the op's sources or results
    unsigned bits;
    unsigned registers = 1;
    unsigned partsPerElement = 1;

    unsigned parts() const { return kIsVector ? registers * 32 / bits : 1; }
    unsigned registerOf(unsigned part) const { return first + part % registers; }
    unsigned shiftOf(unsigned part) const { return part / partsPerElement / registers * bits; }
    uint32_t mask() const { return ~0U >> (32 - bits); }
  };

  Elements(Machine& machine, const Op& op) : machine_(machine), op_(op) {}

  const isa::Instruction& instruction() const { return *op_.instruction; }
  bool has(isa::Option option) const { return instruction().has(option); }

  isa::NumberFormat formatOf(isa::Type type) const {
    return isa::NumberFormat::of(type, {(machine_.registers[control::placeOf(control::FlushF16)] & 1U) != 0,
                                        machine_.registers[control::placeOf(control::F8Bias)]});
  }
  isa::NumberFormat format() const { return formatOf(instruction().sourceType()); }

  // The registers that hold elements of `bits` for each one of `narrowBits` in a single register.
  static unsigned widening(unsigned bits, unsigned narrowBits) {
    return kIsVector ? std::max(bits / narrowBits, 1U) : 1;
  }

  Layout source(unsigned bits, unsigned registers = 1) {
    return {std::exchange(sources_, sources_ + registers), bits, registers};
  }
  // Zeros, if the op has no such source.
  Layout sourceIf(bool isPresent, unsigned bits, unsigned registers = 1) {
    return isPresent ? source(bits, registers) : Layout{Op::kZero, 32};
  }

  Layout result(unsigned bits, unsigned registers = 1) {
    return {std::exchange(results_, results_ + registers), bits, registers};
  }

  isa::Rounding rounding() {
    const isa::Rounding mode = roundingOf(machine_, op_);
    machine_.hasRoundedRandomly[kIsVector ? 1 : 0] |= isStochastic(mode);
    return mode;
  }

  // A word for each element, for stochastic rounding.
  Layout random() const { return {Op::kRandom, kRandomBits}; }

  // `to` is a Layout, or a pair of them if `function` gives isa::lane::Both.
  template <typename To, typename Function, typename... From>
  HWY_INLINE void map(To to, const Function& function, From... from) {
    for (unsigned part = 0; part < partsOf(to); ++part) put(to, part, function, take(from, part)...);
  }

  // A change of width within one register. Each wide element pairs with one of the narrow ones in its place: the first
  // of a source, or the one at `lane` of a result, whose others are kept.
  template <typename Function, typename... From>
  HWY_INLINE void mapOneLane(Layout to, unsigned lane, const Function& function, Layout source, From... from) {
    const unsigned wide = std::max(to.bits, source.bits);
    const unsigned sourceStep = wide / source.bits;
    const unsigned resultStep = wide / to.bits;
    among_.emplace();
    for (unsigned i = 0; i < 32 / wide; ++i) {
      const unsigned part = i * resultStep + lane % resultStep;
      put(to, part, function, take(source, i * sourceStep), take(from, i * sourceStep)...);
      for (uint32_t& word : *among_) word |= to.mask() << to.shiftOf(part);
    }
  }

  // The last result is not written; it says which bytes of the others are.
  void maskByLastResult() { among_ = values_[--results_]; }

  // A vector predicate has bits for the bytes of the narrow elements, even where the result is wider.
  void finish(unsigned narrowBits = 32, unsigned wideBits = 32) {
    if constexpr (kIsVector) {
      if (op_.masksBytes && wideBits > narrowBits) {
        writeWidened({0, narrowBits}, {0, wideBits, results_});
        return;
      }
      const bool isMasked = op_.masksBytes || among_;
      const uint32_t* bytes = isMasked ? chooseBytes(machine_, op_, among_ ? among_->data() : nullptr) : nullptr;
      for (unsigned i = 0; i < results_; ++i) {
        uint32_t* result = &machine_.registers[op_.results[i]];
        isMasked ? blendVector(result, values_[i].data(), bytes) : copyVector(result, values_[i].data());
      }
    } else if (!among_ || among_->front() != 0) {
      for (unsigned i = 0; i < results_; ++i) machine_.registers[op_.results[i]] = values_[i].front();
    }
  }

 private:
  static constexpr unsigned kRandomBits = 0;

  struct alignas(kIsVector ? 64 : 4) Lanes : std::array<uint32_t, kLanes> {};

  static unsigned partsOf(Layout to) { return to.parts(); }
  static unsigned partsOf(std::pair<Layout, Layout> to) { return to.first.parts(); }

  // A scalar fills every element. Each part gets the whole random word, turned to start at bits of its own.
  HWY_NOINLINE Lanes take(Layout from, unsigned part) const {
    const unsigned source = from.registerOf(part);
    Lanes elements;
    if (!kIsVector || !isVector(op_.sources[source])) {
      elements.fill(op_.scalar(machine_, source) & (from.bits == kRandomBits ? ~0U : from.mask()));
      return elements;
    }
    const uint32_t* words = &machine_.registers[op_.sources[source]];
    const uint32_t mask = from.bits == kRandomBits ? ~0U : from.mask();
    const auto turn = static_cast<int>(from.bits == kRandomBits ? 8 * part + part / 4 * 4 : from.shiftOf(part));
    for (size_t lane = 0; lane < kLanes; ++lane) elements[lane] = std::rotr(words[lane], turn) & mask;
    return elements;
  }

  HWY_NOINLINE void insert(Layout to, unsigned part, const Lanes& elements) {
    Lanes& words = values_[to.registerOf(part)];
    for (size_t lane = 0; lane < kLanes; ++lane) words[lane] |= (elements[lane] & to.mask()) << to.shiftOf(part);
  }

  template <typename Function, typename... Sources>
  HWY_INLINE void put(Layout to, unsigned part, const Function& function, const Sources&... sources) {
    Lanes elements;
    for (size_t lane = 0; lane < kLanes; ++lane) elements[lane] = function(sources[lane]...);
    insert(to, part, elements);
  }

  template <typename Function, typename... Sources>
  HWY_INLINE void put(std::pair<Layout, Layout> to, unsigned part, const Function& function,
                      const Sources&... sources) {
    Lanes firsts;
    Lanes seconds;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const auto both = function(sources[lane]...);
      firsts[lane] = both.first;
      seconds[lane] = both.second;
    }
    insert(to.first, part, firsts);
    insert(to.second, part, seconds);
  }

  void writeWidened(Layout narrow, Layout wide) {
    Words enabled;
    copyVector(enabled.data(), chooseBytes(machine_, op_));
    machine_.writtenBytes = {};
    machine_.writtenMasks = results_;
    for (unsigned part = 0; part < wide.parts(); ++part) {
      for (size_t lane = 0; lane < kLanes; ++lane) {
        if (((enabled[lane] >> narrow.shiftOf(part)) & 1U) != 0)
          machine_.writtenBytes[wide.registerOf(part)][lane] |= wide.mask() << wide.shiftOf(part);
      }
    }
    for (unsigned i = 0; i < results_; ++i)
      blendVector(&machine_.registers[op_.results[i]], values_[i].data(), machine_.writtenBytes[i].data());
  }

  std::array<Lanes, Op::kMostResults> values_{};
  std::optional<Lanes> among_;
  Machine& machine_;
  const Op& op_;
  unsigned sources_ = 0;
  unsigned results_ = 0;
};

// A handler from a function template over the number of lanes, for the unit that the instruction is in.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a template
#define OPENTPC_IN_UNIT_OF(instruction, function)                                                     \
  ((instruction).form->slot == isa::Slot::Vpu ? runOn<isa::kVectorLanes, function<isa::kVectorLanes>> \
                                              : runOn<1, function<1>>)
// NOLINTEND(bugprone-macro-parentheses)

template <size_t kLanes, void (*kFunction)(Elements<kLanes>&)>
void runOn(Machine& machine, const Op& op) {
  Elements<kLanes> elements(machine, op);
  kFunction(elements);
}

using VectorElements = Elements<isa::kVectorLanes>;

template <void (*kFunction)(VectorElements&)>
constexpr Handler kOnVectors = runOn<isa::kVectorLanes, kFunction>;

using Both = isa::lane::Both<uint32_t, uint32_t>;

}  // namespace opentpc::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

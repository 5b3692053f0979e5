#include <cstring>

#include "opentpc/rtl/regression.h"
#include "regression/conventions.h"
#include "regression/draft.h"
#include "regression/kernel_generator.h"
#include "regression/trial.h"

namespace opentpc::rtl {
namespace {

void varyTiming(Random& random, isa::Target& target) {
  target.latency = random.pick(std::array{random.between(1, 12), random.between(8, 60), 200});
  target.queue = random.pick(std::array{random.between(1, 16), random.between(8, 70), 256, 4096});
  target.bytesPerCycle = random.pick(std::array{random.between(20, 130), 1024});
  target.jumpPenalty = random.below(7);
}

void addTensor(Random& random, isa::ElementType type, isa::Program& program) {
  isa::Buffer buffer{.type = type};
  for (unsigned axis = random.below(isa::kDims); axis > 0; --axis) buffer.shape.push_back(random.between(1, 3));
  buffer.shape.push_back(random.between(64, 100) * static_cast<int64_t>(sizeof(uint32_t) / isa::sizeOf(type)));
  buffer.contents.resize(buffer.bytes());
  for (size_t at = 0; at < buffer.bytes(); at += sizeof(uint32_t)) {
    const uint32_t word = random.word();
    std::memcpy(&buffer.contents[at], &word, sizeof word);
  }
  isa::Tensor& tensor =
      program.launches[0].tensors.emplace_back(isa::Tensor::covering(program.buffers.size(), buffer.shape));
  tensor.pad = random.word() >> (32 - 8 * isa::sizeOf(type));
  program.buffers.push_back(std::move(buffer));
}

RandomProgram drawProgram(Random& random, const RegressionOptions& options) {
  RandomProgram drawn{
      .program = {.launches = {{.kernel = 0}}}, .target = options.target, .repertoire = options.repertoire};
  isa::Launch& launch = drawn.program.launches[0];
  for (uint32_t& extent : launch.indexSpace) extent = random.between(1, 9);
  drawn.target.cores = std::min(options.target.cores, random.percent(10) ? 2U : 1U);
  if (options.variesTiming) varyTiming(random, drawn.target);
  launch.scalars.resize(random.between(12, isa::kMaxScalarArguments));
  for (uint32_t& scalar : launch.scalars) scalar = random.word();

  // Each pipe writes a tensor of words and one of narrow elements.
  using enum isa::ElementType;
  for (unsigned tensor = 0; tensor < convention::kTensors; ++tensor)
    addTensor(random, tensor == 0 || tensor % 2 != 0 ? U32 : random.pick(std::array{U8, U16}), drawn.program);
  isa::Object object = isa::assemble(generateKernel(random, launch.tensors, options.repertoire), "kernel.s");
  if (options.repertoire == Repertoire::WholeTable) {
    object.hasWideIndices = random.percent(15);
    for (isa::Tensor& tensor : launch.tensors)
      tensor.memory = random.percent(30) ? isa::Memory::Sram : isa::Memory::Hbm;
  }
  drawn.program.kernels = {isa::load(object)};
  return drawn;
}

// Drops the instructions that fault or race. False if the program does not end soon.
bool repair(RandomProgram& program) {
  isa::Kernel& kernel = program.program.kernels[0];
  Draft draft(kernel);
  for (;;) {
    kernel = draft.build();
    const Flaws flaws = findFlaws(program);
    if (flaws.runsTooLong || flaws.instructions.empty()) return !flaws.runsTooLong;
    for (const isa::Position flaw : flaws.instructions) draft[flaw.line - 1].slots[flaw.column - 1].reset();
  }
}

}  // namespace

RandomProgram generateProgram(const RegressionOptions& options, uint64_t index) {
  Random random(options.seed, index);
  for (;;) {
    RandomProgram program = drawProgram(random, options);
    if (repair(program)) return program;
  }
}

}  // namespace opentpc::rtl

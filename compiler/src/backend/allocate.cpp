#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "backend/machine.h"

namespace opentpc::compiler::backend {
namespace {

using isa::Register;
using isa::RegisterFile;

// Positions count instructions in layout order.
struct Life {
  std::vector<size_t> uses;
  size_t end = 0;
  size_t block = 0;
  bool leavesBlock = false;
  std::optional<Register> reg;
  std::optional<uint32_t> spillAddress;
};

std::vector<Life> findLives(const MachineCode& code) {
  std::vector<Life> lives(code.files.size());
  std::vector<size_t> starts = {0};  // of each block, then of the end
  for (size_t block = 0; block < code.blocks.size(); ++block) {
    size_t position = starts.back();
    for (const MachineInstruction& instruction : code.blocks[block].instructions) {
      for (const MachineInstruction::Use& use : instruction.uses) {
        Life& life = lives[use.reg];
        life.leavesBlock |= !life.uses.empty() && life.block != block;
        life.block = block;
        life.uses.push_back(position);
        life.end = position;
      }
      ++position;
    }
    starts.push_back(position);
  }

  // What enters a loop and is used there lives until the loop's last pass ends.
  for (size_t block = 0; block < code.blocks.size(); ++block)
    for (const size_t head : code.blocks[block].successors) {
      if (head > block) continue;
      for (Life& life : lives)
        if (life.leavesBlock && life.uses.front() < starts[head] && life.end >= starts[head])
          life.end = std::max(life.end, starts[block + 1] - 1);
    }
  return lives;
}

// Those that hold a constant or a loop counter, and those that the code names itself.
std::set<Register> reservedRegisters(const MachineCode& code) {
  std::set<Register> reserved = {isa::kAlways};
  for (unsigned depth = 0; depth < isa::kMaxLoopDepth; ++depth)
    reserved.insert(Register{RegisterFile::Scalar, isa::kFirstLoopCounter} + depth);
  for (const MachineBlock& block : code.blocks)
    for (const MachineInstruction& instruction : block.instructions)
      for (const isa::Operand& operand : instruction.statement.operands)
        for (unsigned member = 0; operand.isRegister() && member < operand.group().count; ++member)
          reserved.insert(operand.reg + member);
  return reserved;
}

// One pass in layout order. The register that has been free the longest goes first, which leaves the scheduler room
// to reorder; when none is free, the vector that is needed last goes to local memory.
class Allocator {
 public:
  Allocator(MachineCode& code, const isa::Target& target, const isa::Location& where)
      : code_(code), target_(target), where_(where), lives_(findLives(code)) {
    const std::set<Register> reserved = reservedRegisters(code);
    for (const RegisterFile file : std::set(code.files.begin(), code.files.end()))
      for (unsigned number = 0; number < isa::registerCount(file); ++number)
        if (const Register reg = Register{file, 0} + number; !reserved.contains(reg)) free_[file].push_back(reg);
    for (VirtualRegister reg = 0; reg < lives_.size(); ++reg)
      if (!lives_[reg].uses.empty()) endings_.emplace(lives_[reg].end, reg);
  }

  void run() {
    for (MachineBlock& block : code_.blocks) {
      for (MachineInstruction& instruction : block.instructions) {
        for (const MachineInstruction::Use& use : instruction.uses) {
          const Register reg = registerFor(use.reg);
          if (use.operand)
            instruction.statement.operands[*use.operand] = isa::Operand::of(reg);
          else
            instruction.statement.predicate->reg = reg;
        }
        done_.push_back(std::move(instruction));
        releaseEnded();
        ++position_;
      }
      block.instructions.clear();
      std::swap(block.instructions, done_);
    }
  }

 private:
  Register registerFor(VirtualRegister reg) {
    Life& life = lives_[reg];
    if (life.reg) return *life.reg;
    std::deque<Register>& free = free_[code_.files[reg]];
    if (free.empty()) spill();
    life.reg = free.at(0);
    free.pop_front();
    if (code_.files[reg] == RegisterFile::Vector && !life.leavesBlock) spillable_.push_back(reg);
    if (life.spillAddress)
      done_.push_back({{.mnemonic = "ld_l_v",
                        .operands = {isa::Operand::of(*life.reg), isa::Operand::number(*life.spillAddress)}}});
    return *life.reg;
  }

  // Lowering keeps the other files, and the vectors that loops carry, well within their registers.
  void spill() {
    const auto nextUse = [&](VirtualRegister reg) { return *std::ranges::lower_bound(lives_[reg].uses, position_); };
    const VirtualRegister victim = std::ranges::max(spillable_, {}, nextUse);
    Life& life = lives_[victim];
    if (!life.spillAddress) {
      life.spillAddress = takeAddress();
      done_.push_back({{.mnemonic = "st_l_v",
                        .operands = {isa::Operand::number(*life.spillAddress), isa::Operand::of(*life.reg)}}});
    }
    releaseRegister(victim);
  }

  uint32_t takeAddress() {
    if (!freeAddresses_.empty()) return freeAddresses_.extract(freeAddresses_.begin()).value();
    if (spilledBytes_ + isa::kVectorBytes > target_.vectorLocalBytes)
      throw isa::InputError(where_, fmt::format("a kernel needs more than the target's {} bytes of vector local memory",
                                                target_.vectorLocalBytes));
    spilledBytes_ += isa::kVectorBytes;
    return spilledBytes_ - isa::kVectorBytes;
  }

  void releaseRegister(VirtualRegister reg) {
    free_[code_.files[reg]].push_back(*lives_[reg].reg);
    lives_[reg].reg.reset();
    std::erase(spillable_, reg);
  }

  void releaseEnded() {
    for (auto [ending, last] = endings_.equal_range(position_); ending != last; ++ending) {
      releaseRegister(ending->second);
      if (const auto address = lives_[ending->second].spillAddress) freeAddresses_.insert(*address);
    }
  }

  MachineCode& code_;
  const isa::Target& target_;
  const isa::Location& where_;
  std::vector<Life> lives_;
  std::multimap<size_t, VirtualRegister> endings_;
  std::map<RegisterFile, std::deque<Register>> free_;
  std::vector<VirtualRegister> spillable_;
  std::set<uint32_t> freeAddresses_;
  uint32_t spilledBytes_ = 0;
  size_t position_ = 0;
  std::vector<MachineInstruction> done_;  // of the current block
};

}  // namespace

void allocateRegisters(MachineCode& code, const isa::Target& target, const isa::Location& where) {
  Allocator(code, target, where).run();
}

}  // namespace opentpc::compiler::backend

#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "opentpc/isa/error.h"
#include "opentpc/sim/engine.h"

namespace opentpc::rtl {

// The Verilated core is a library of its own, which a build with OPENTPC_RTL=OFF lacks. A process loads one: this one
// beside the program, unless another is chosen before the first engine is made.
bool hasCore();
void chooseCore(const std::filesystem::path& library);

// Needs a core that was built with OPENTPC_RTL_COVERAGE.
void writeLineCoverage(const std::filesystem::path& file);

// Whether the RTL has some instructions of the form, and with which of its types.
bool supports(const isa::Form& form);
uint16_t supportedTypes(const isa::Form& form);

bool supports(const isa::Instruction& instruction);

// The RTL and the model disagree.
class Divergence : public isa::ProgramFault {
 public:
  struct Moment {
    uint64_t cycle;  // the job's
    unsigned core;
    size_t launch;
  };

  Divergence(const isa::Location& where, std::string_view message, const std::vector<std::string>& notes, Moment moment)
      : ProgramFault(where, message, notes), moment_(moment) {}

  Moment moment() const { return moment_; }

 private:
  Moment moment_;
};

// The observers see the RTL's run, and must outlive the engine. Both throw isa::InputError if there is no core.

// Values and cycles are the RTL's. It cannot see a hazard or a bad address, so the model looks for those first.
std::unique_ptr<sim::Engine> makeRtlEngine(sim::OnHazard onHazard, std::vector<sim::Observer*> observers = {});

// The same, with the model stepping beside the RTL. A run throws Divergence in the first cycle in which they differ
// in a stall, a register write or a memory access.
//
// Both also stop if the model and the RTL leave different tensors, which a race between the two pipes can cause.
std::unique_ptr<sim::Engine> makeLockstepEngine(sim::OnHazard onHazard, std::vector<sim::Observer*> observers = {});

}  // namespace opentpc::rtl

#pragma once

#include <pmmintrin.h>

namespace opentpc::isa {

// While it lives, this thread's f32 arithmetic is the core's: denormal inputs and results are zeros, and rounding is
// to nearest.
class DenormalsFlushed {
 public:
  DenormalsFlushed() { _mm_setcsr(_MM_MASK_MASK | _MM_ROUND_NEAREST | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  ~DenormalsFlushed() { _mm_setcsr(saved_); }
  DenormalsFlushed(const DenormalsFlushed&) = delete;
  DenormalsFlushed& operator=(const DenormalsFlushed&) = delete;

 private:
  unsigned saved_ = _mm_getcsr();
};

}  // namespace opentpc::isa

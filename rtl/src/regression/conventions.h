#pragma once

#include <cstdint>

#include "opentpc/isa/registers.h"

// How a random program uses tensors and registers, so that most of its accesses are legal.
namespace opentpc::rtl::convention {

// A scalar and a vector access to the same bytes race if either stores, so each tensor that is written has one pipe.
constexpr unsigned kSharedTensor = 0;
constexpr unsigned kFirstVectorTensor = 1;
constexpr unsigned kFirstScalarTensor = 3;
constexpr unsigned kTensors = 5;

// Address registers from here on point into the scalar pipe's tensors.
constexpr unsigned kFirstStoreAddress = 4;

// Random instructions read these, but do not write them.
constexpr unsigned kFreeScalars = 24;
constexpr unsigned kDirectAddress = 24;  // and the next
constexpr unsigned kScalarLocalAddress = 26;
constexpr unsigned kVectorLocalAddress = 27;
constexpr unsigned kPasses = 28;
constexpr unsigned kFirstControlOperand = 29;  // and the next two
constexpr unsigned kFreePredicates = 15;
constexpr unsigned kFreeIndices = 30;  // the rest are coordinates that are mostly in range

}  // namespace opentpc::rtl::convention

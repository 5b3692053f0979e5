#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <string>
#include <vector>

#include "opentpc/driver/array.h"

namespace opentpc::test {

template <class T>
std::vector<T> elementsOf(const driver::Array& array) {
  std::vector<T> elements(array.bytes().size() / sizeof(T));
  std::memcpy(elements.data(), array.bytes().data(), array.bytes().size());
  return elements;
}

// The message with which `action` refuses its input.
template <class Action>
std::string refusalOf(Action action) {
  try {
    action();
  } catch (const isa::InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace opentpc::test

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace opentpc::isa {

// What an array in global memory holds. A Bool is one byte, 0 or 1.
enum class ElementType : uint8_t { Bool, I8, U8, I16, U16, I32, U32, Bf16, F16, F32 };

size_t sizeOf(ElementType type);

// "bool", "i8", "f32" and so on.
std::string_view nameOf(ElementType type);
std::optional<ElementType> findElementType(std::string_view name);

}  // namespace opentpc::isa

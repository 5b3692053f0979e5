#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace opentpc::isa {

// What an array in global memory holds. A Bool is one byte, 0 or 1. C64 and C128 are a real part and an imaginary one.
enum class ElementType : uint8_t { Bool, I8, U8, I16, U16, I32, U32, Bf16, F16, F32, I64, U64, F64, C64, C128 };

size_t sizeOf(ElementType type);

// The core has no element of more than 32 bits. To a kernel a wider one is several u32 words, the low one first.
inline unsigned wordsOf(ElementType type) { return static_cast<unsigned>((sizeOf(type) + 3) / 4); }
inline ElementType descriptorTypeOf(ElementType type) { return wordsOf(type) > 1 ? ElementType::U32 : type; }

// "bool", "i8", "f32" and so on.
std::string_view nameOf(ElementType type);
std::optional<ElementType> findElementType(std::string_view name);

}  // namespace opentpc::isa

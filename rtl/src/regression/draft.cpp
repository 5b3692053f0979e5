#include "regression/draft.h"

#include <algorithm>

#include "opentpc/isa/encoding.h"

namespace opentpc::rtl {

Draft::Draft(const isa::Kernel& kernel) : hasWideIndices_(kernel.hasWideIndices) {
  lines_.reserve(kernel.bundles.size());
  for (size_t i = 0; i < kernel.bundles.size(); ++i) lines_.push_back({kernel.bundles[i], kernel.labelledBundle(i)});
}

void Draft::erase(size_t first, size_t count) {
  const auto begin = lines_.begin() + static_cast<ptrdiff_t>(first);
  lines_.erase(begin, begin + static_cast<ptrdiff_t>(count));
  for (Line& line : lines_) {
    if (line.target > first) line.target = std::max(first + count, *line.target) - count;
  }
}

isa::Kernel Draft::build() const {
  isa::Object object{.path = "kernel.s", .hasWideIndices = hasWideIndices_};
  for (size_t i = 0; i < lines_.size(); ++i) {
    isa::Bundle bundle = lines_[i].bundle;
    if (auto& spu = bundle[isa::Slot::Spu]; spu && lines_[i].target) {
      for (isa::Operand& operand : spu->operands) {
        if (operand.kind == isa::kind::kLabel)
          operand.value = static_cast<uint32_t>((*lines_[i].target - i) * isa::kBundleBytes);
      }
    }
    if (const auto clash = isa::findClash(bundle)) throw isa::InputError({object.path}, *clash);
    const isa::EncodedBundle bytes = isa::encode(bundle);
    object.code.insert(object.code.end(), bytes.begin(), bytes.end());
    const int line = static_cast<int>(i) + 1;
    object.positions.push_back({{{line, 1}, {line, 2}, {line, 3}, {line, 4}}});
  }
  return isa::load(object);
}

}  // namespace opentpc::rtl

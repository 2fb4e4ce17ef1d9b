#include "fakers/host/executor/tiling_capacity.h"

#include <algorithm>

#include "fakers/host/field_names/struct_layouts.h"
#include "fakers/host/tiling_data/registered_classes.h"

namespace tilecheck {

TilingCapacity::TilingCapacity(const OpSignature& signature) {
  constexpr uint64_t kWordBytes = 8;
  uint64_t largest = LargestRegisteredClass(signature.type);
  for (const std::string& name : signature.calls.kernel_structs) {
    const std::optional<size_t> size = name.empty() ? std::nullopt : SizeOfStruct(name);
    largest = std::max<uint64_t>(largest, size.value_or(kUnknownTilingCapacity - kWordBytes));
  }
  if (largest != 0) of_kernel_ = (largest + kWordBytes - 1) / kWordBytes * kWordBytes + kWordBytes;
}

uint64_t TilingCapacity::For(const Case& test_case, Route route) const {
  if (test_case.tiling_capacity != 0) return test_case.tiling_capacity;
  const RouteTraits& traits = TraitsOf(route);
  return traits.capacity_follows_kernel ? of_kernel_.value_or(traits.capacity_bytes) : traits.capacity_bytes;
}

}  // namespace tilecheck

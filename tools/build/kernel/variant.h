// CANN compiles a kernel once for each tiling key and each set of dtypes and formats, and so do we.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/outcome.h"
#include "harness/model/signature.h"

namespace tilecheck {

struct KernelVariant {
  uint64_t key = 0;
  /// NAME=VALUE of the macros DTYPE_X, ORIG_DTYPE_X and FORMAT_X of each input and output.
  std::vector<std::string> definitions{};

  auto operator<=>(const KernelVariant&) const = default;
};

/// The variant that an accepted case runs.
KernelVariant VariantOf(const OpSignature& signature, const Case& bound_case, const Outcome& outcome);

/// The C++ type that a kernel has for elements of this type.
std::string KernelTypeName(DataType type);

}  // namespace tilecheck

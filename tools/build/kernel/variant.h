// CANN compiles a kernel once for each tiling key and each set of dtypes and formats, and so do we.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/direct_launch.h"
#include "harness/model/outcome.h"
#include "harness/model/signature.h"

namespace tilecheck {

struct KernelVariant {
  uint64_t key = 0;
  /// NAME=VALUE of the macros DTYPE_X, ORIG_DTYPE_X and FORMAT_X of each input and output.
  std::vector<std::string> definitions{};
  /// For a direct launch: the kernel with its template arguments, and its source. They take the place of the rest.
  std::string entry{};
  std::string source{};
  bool has_threads = false;  ///< It is launched in the style of SIMT.

  auto operator<=>(const KernelVariant&) const = default;
};

/// The variant that an accepted case runs; of several direct launches, that of the first.
KernelVariant VariantOf(const OpSignature& signature, const Case& bound_case, const Outcome& outcome);
KernelVariant VariantOf(const DirectLaunch& launch);

/// The C++ type that a kernel has for elements of this type.
std::string KernelTypeName(DataType type);

}  // namespace tilecheck

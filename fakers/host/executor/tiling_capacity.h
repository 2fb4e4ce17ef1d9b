// How large a buffer each route gives an operator for its tiling data.
#pragma once

#include <optional>

#include "harness/model/signature.h"

namespace tilecheck {

/// The buffer where it follows the kernel and the size of one of the kernel's structs is unknown. It is generous, so
/// that a guess raises no alarm.
constexpr uint64_t kUnknownTilingCapacity = 65536;

class TilingCapacity {
 public:
  /// The operator's compiler reserves 8 bytes more than the largest struct that the kernel registers, or else than the
  /// largest class of REGISTER_TILING_DATA_CLASS. The structs' sizes come from this program's debug information.
  explicit TilingCapacity(const OpSignature& signature);

  /// The case's own capacity if it gives one.
  uint64_t For(const Case& test_case, Route route) const;

 private:
  std::optional<uint64_t> of_kernel_;
};

}  // namespace tilecheck

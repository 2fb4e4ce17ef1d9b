// What the text of an operator's kernel says that its tiling must respect.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "harness/model/fields.h"

namespace tilecheck {

struct KernelFacts {
  /// Every key that the kernel tests with TILING_KEY_IS or TILING_KEY_VAR, if the whole list could be worked out.
  std::optional<std::set<uint64_t>> keys{};
  std::string keys_location{};                 ///< "file:line" of the first such test.
  std::string why_unknown{};                   ///< Set when `keys` is not.
  std::string sync_all_location{};             ///< "file:line" of a call of SyncAll; empty if there is none.
  std::set<uint64_t> keys_without_sync_all{};  ///< Those of `keys` whose code is known not to reach such a call.

  TILECHECK_FIELDS(keys, keys_location, why_unknown, sync_all_location, keys_without_sync_all)
};

}  // namespace tilecheck

// The use case `buckets`: replays cases through the compile cache, for the binaries that they need.
#pragma once

#include <set>
#include <vector>

#include "harness/buckets/binary_selector.h"
#include "harness/buckets/simplified_key.h"
#include "tools/app/session/planned_case.h"

namespace tilecheck {

struct Bucket {
  std::string profile;
  std::vector<WidenedShape> shapes;
  std::string simplified_key;
  std::vector<std::string> cases{};
  std::set<uint64_t> tiling_keys{};
  size_t not_accepted = 0;
  BinaryTask task{};
  /// The prebuilt binary that serves its first case, or "" if none does. Unset without a binary.json.
  std::optional<std::string> prebuilt{};
};

/// A miss that gave no binary.
struct CompileFailure {
  std::string case_name;
  std::string reason;
};

struct BucketReplay {
  std::vector<Bucket> buckets{};  ///< In the order in which they are compiled.
  std::vector<CompileFailure> failures{};

  /// Nothing is evicted, so each miss is one binary or one failure.
  size_t Misses() const { return buckets.size() + failures.size(); }
};

/// Each chip has a cache of its own. Throws InputError for the custom key mode if the operator has no key function.
BucketReplay FillBuckets(TestSubject& op, const std::vector<PlannedCase>& cases, WideningRule rule, KeyMode key_mode);

}  // namespace tilecheck

// The use case `buckets`: replays cases through the compile cache, for the binaries that they need.
#pragma once

#include <set>
#include <vector>

#include "harness/buckets/compile_cache.h"
#include "harness/buckets/simplified_key.h"
#include "tools/session/planned_case.h"

namespace tilecheck {

struct Bucket {
  std::string profile;
  std::vector<WidenedShape> shapes;
  std::string simplified_key;
  std::vector<std::string> cases{};
  std::set<uint64_t> tiling_keys{};
  size_t not_accepted = 0;
};

/// In the order in which they are compiled. Each chip has a cache of its own, and nothing is evicted.
std::vector<Bucket> FillBuckets(TestSubject& op, const std::vector<PlannedCase>& cases, WideningRule rule,
                                KeyMode key_mode);

}  // namespace tilecheck

#include "tools/app/buckets.h"

#include <map>

#include "tools/app/examine_cases.h"

namespace tilecheck {

std::vector<Bucket> FillBuckets(TestSubject& op, const std::vector<PlannedCase>& cases, WideningRule rule,
                                KeyMode key_mode) {
  std::map<std::string, CompileCache> caches;
  std::map<std::pair<std::string, size_t>, size_t> positions;
  std::vector<Bucket> buckets;
  for (const PlannedCase& planned : cases) {
    const Outcome outcome = RunOnce(op, planned);
    const OpSignature& signature = op.Open(*planned.profile).signature;
    CompileCache& cache = caches.try_emplace(planned.profile->name, signature, rule).first->second;
    const auto [id, hit] = cache.Select(planned.bound);
    if (!hit) {
      Case completed = planned.bound;
      if (!outcome.outputs.empty()) completed.outputs = outcome.outputs;
      positions[{planned.profile->name, id}] = buckets.size();
      buckets.push_back({planned.profile->name, cache.ShapesOf(id), SimplifiedKey(completed, signature, key_mode)});
    }
    Bucket& bucket = buckets[positions.at({planned.profile->name, id})];
    bucket.cases.push_back(planned.bound.name);
    if (outcome.Accepted()) bucket.tiling_keys.insert(outcome.plan.tiling_key);
    if (!outcome.Accepted()) ++bucket.not_accepted;
  }
  return buckets;
}

}  // namespace tilecheck

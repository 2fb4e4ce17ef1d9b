// `tilecheck buckets`: replays cases through the compile cache and reports the binaries that they need.
#include <fmt/format.h>

#include <set>

#include "harness/buckets/compile_cache.h"
#include "harness/buckets/simplified_key.h"
#include "harness/files/json.h"
#include "tools/cli/case_selection.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct BucketsOptions {
  std::string folder;
  std::vector<std::string> cases;
  std::string rule = "bucketed";
  std::string key_mode = "simple";
  CommonOptions common;
};

struct Bucket {
  std::string profile;
  std::vector<WidenedShape> shapes;
  std::string simplified_key;
  std::vector<std::string> cases{};
  std::set<uint64_t> tiling_keys{};
  size_t not_accepted = 0;
};

// In the order in which they are compiled. Each chip has a cache of its own.
std::vector<Bucket> Replay(OperatorSession& session, const std::vector<PlannedCase>& cases, WideningRule rule,
                           KeyMode key_mode) {
  std::map<std::string, CompileCache> caches;
  std::map<std::pair<std::string, size_t>, size_t> positions;
  std::vector<Bucket> buckets;
  for (const PlannedCase& planned : cases) {
    const Outcome outcome = RunOnce(session, planned);
    const OpSignature& signature = session.Open(*planned.profile).signature;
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

Json ToJson(const Bucket& bucket) {
  Json inputs = Json::array();
  for (const WidenedShape& shape : bucket.shapes) {
    Json ranges = Json::array();
    for (const DimRange& range : shape.ranges) ranges.push_back({range.low, range.high});
    inputs.push_back({{"shape", shape.dims}, {"ranges", ranges}});
  }
  return {{"profile", bucket.profile},
          {"inputs", inputs},
          {"simplified_key", bucket.simplified_key},
          {"cases", bucket.cases},
          {"tiling_keys", bucket.tiling_keys},
          {"not_accepted", bucket.not_accepted}};
}

void Print(const Bucket& bucket) {
  std::string shapes;
  for (const WidenedShape& shape : bucket.shapes) shapes += ToString(shape) + " ";
  fmt::print("{}on {}, {}\n  {} from \"{}\" on; tiling keys: {}{}\n", shapes, bucket.profile, bucket.simplified_key,
             Counted(bucket.cases.size(), "case"), bucket.cases[0],
             bucket.tiling_keys.empty() ? "none" : fmt::format("{}", fmt::join(bucket.tiling_keys, ", ")),
             bucket.not_accepted == 0 ? "" : fmt::format("; {} not accepted", bucket.not_accepted));
}

ExitStatus Run(const BucketsOptions& options) {
  const WideningRule rule = ParseWideningRule(options.rule);
  const KeyMode key_mode = ParseKeyMode(options.key_mode);
  OperatorSession session(options.folder, options.common);
  const std::vector<PlannedCase> cases = PlanCasesIn(options.cases, session);
  const std::vector<Bucket> buckets = Replay(session, cases, rule, key_mode);
  // Nothing is evicted, so each miss is one binary.
  const size_t misses = buckets.size();
  if (options.common.json) {
    Json report = {{"op", session.OpType()},        {"rule", ToString(rule)}, {"binaries", buckets.size()},
                   {"hits", cases.size() - misses}, {"misses", misses},       {"buckets", Json::array()}};
    for (const Bucket& bucket : buckets) report["buckets"].push_back(ToJson(bucket));
    fmt::print("{}", FormatJson(report));
  } else {
    for (const Bucket& bucket : buckets) Print(bucket);
    fmt::print("{} under the {} rule: binaries {}, hits {}, misses {}\n", Counted(cases.size(), "case"), ToString(rule),
               buckets.size(), cases.size() - misses, misses);
  }
  return ExitStatus::kClean;
}

const SubcommandRegistration kBuckets([] {
  auto options = std::make_shared<BucketsOptions>();
  return Subcommand{
      "buckets", "Count the binaries that cases need when shapes are widened to ranges",
      "  tilecheck buckets cases/reduce_sum --cases docs/examples/sum_lengths.json\n"
      "  tilecheck buckets cases/rms_norm --rule unbounded --json",
      options->common.After(
          {{"OP", "The operator's folder", &options->folder, true},
           {"--cases", "Case file, or a folder of them (default: the operator's own)", &options->cases, false, "FILE"},
           {"--rule", "bucketed (default), unbounded or any-rank", &options->rule, false, "RULE"},
           {"--key-mode", "Simplified keys: simple (default) or compatible", &options->key_mode, false, "MODE"}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck

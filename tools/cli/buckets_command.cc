// `tilecheck buckets`: replays cases through the compile cache and reports the binaries that they need.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/files/json.h"
#include "tools/app/buckets.h"
#include "tools/cli/command.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct BucketsOptions {
  std::string rule = "bucketed";
  std::string key_mode = "simple";
  CommonOptions common;
};

Json ToJson(const Bucket& bucket) {
  Json inputs = Json::array();
  for (const WidenedShape& shape : bucket.shapes) {
    Json ranges = Json::array();
    for (const DimRange& range : shape.ranges) ranges.push_back({range.low, range.high});
    inputs.push_back({{"shape", shape.dims}, {"ranges", ranges}});
  }
  Json json = {{"profile", bucket.profile},
               {"inputs", inputs},
               {"simplified_key", bucket.simplified_key},
               {"cases", bucket.cases},
               {"tiling_keys", bucket.tiling_keys},
               {"not_accepted", bucket.not_accepted},
               {"registration", ToString(bucket.task.registration)},
               {"addresses", bucket.task.addresses}};
  if (bucket.prebuilt) json["prebuilt"] = bucket.prebuilt->empty() ? Json() : Json(*bucket.prebuilt);
  return json;
}

void Print(const Bucket& bucket) {
  std::string shapes;
  for (const WidenedShape& shape : bucket.shapes) shapes += ToString(shape) + " ";
  fmt::print("{}on {}, {}\n  {} from \"{}\" on; tiling keys: {}{}\n", shapes, bucket.profile, bucket.simplified_key,
             Counted(bucket.cases.size(), "case"), bucket.cases[0],
             bucket.tiling_keys.empty() ? "none" : fmt::format("{}", fmt::join(bucket.tiling_keys, ", ")),
             bucket.not_accepted == 0 ? "" : fmt::format("; {} not accepted", bucket.not_accepted));
  if (bucket.prebuilt)
    fmt::print("  prebuilt: {}\n", bucket.prebuilt->empty() ? "none in binary.json" : *bucket.prebuilt);
}

RunStatus Run(const BucketsOptions& options) {
  const WideningRule rule = ParseWideningRule(options.rule);
  const KeyMode key_mode = ParseKeyMode(options.key_mode);
  TestSubject op(options.common.spec, LocalBackend());
  const std::vector<PlannedCase> cases = PlanAllCases(op);
  const BucketReplay replay = FillBuckets(op, cases, rule, key_mode);
  const std::vector<Bucket>& buckets = replay.buckets;
  const size_t misses = replay.Misses();
  if (options.common.json) {
    Json report = {
        {"op", op.Type()},  {"rule", ToString(rule)},   {"binaries", buckets.size()}, {"hits", cases.size() - misses},
        {"misses", misses}, {"buckets", Json::array()}, {"failures", Json::array()}};
    for (const auto& [name, reason] : replay.failures)
      report["failures"].push_back({{"case", name}, {"reason", reason}});
    for (const Bucket& bucket : buckets) report["buckets"].push_back(ToJson(bucket));
    fmt::print("{}", FormatJson(report));
  } else {
    for (const Bucket& bucket : buckets) Print(bucket);
    for (const auto& [name, reason] : replay.failures) fmt::print("\"{}\" does not compile: {}\n", name, reason);
    fmt::print("{} under the {} rule: binaries {}, hits {}, misses {}\n", Counted(cases.size(), "case"), ToString(rule),
               buckets.size(), cases.size() - misses, misses);
  }
  return RunStatus::kClean;
}

const SubcommandRegistration kBuckets([] {
  auto options = std::make_shared<BucketsOptions>();
  return Subcommand{
      "buckets", "Count the binaries that cases need when shapes are widened to ranges",
      "  tilecheck buckets cases/reduce_sum --cases docs/examples/sum_lengths.json\n"
      "  tilecheck buckets cases/rms_norm --rule unbounded --json",
      options->common.After({{"OP", "The operator's folder", &options->common.spec.folder, true},
                             {"--cases", "Case file, or a folder of them (default: the operator's own)",
                              &options->common.spec.cases, false, "FILE"},
                             {"--rule", "bucketed (default), unbounded or any-rank", &options->rule, false, "RULE"},
                             {"--key-mode", "Simplified keys: simple (default), compatible or custom",
                              &options->key_mode, false, "MODE"}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck

#include "tools/report/kernel_summary.h"

#include <fmt/format.h>

namespace tilecheck {
namespace {

// Tiling keys use all 64 bits.
uint64_t UnsignedOf(const JsonNode& node) {
  if (!node.Value().is_number_unsigned()) node.Fail("expected a whole number that is not negative");
  return node.Value().get<uint64_t>();
}

}  // namespace

void ListKernelGaps(const RunSpec& spec, OperatorResult& result) {
  const KernelTally& tally = result.kernel;
  const auto list = [&](const std::string& name, const std::string& reason, bool required) {
    result.LeaveUntested({Untested::What::kCheck, name, reason, required});
  };
  if (!tally.left_out.empty()) list("kernel", "the kernel was not run: " + tally.left_out, false);
  for (const std::string& reason : tally.skip_reasons)
    list("kernel", "the kernel was skipped: " + reason, spec.require_kernel);
  for (const std::string& reason : tally.failures) {
    list("kernel",
         fmt::format(
             "the kernel could not be run: {}. To go without it, give --no-kernel, or list the operator's folder "
             "under \"no_kernel\" in tilecheck.json",
             reason),
         true);
  }
  for (const auto& [key, reason] : tally.inexact_keys)
    list(fmt::format("kernel for key {}", key), "no plan of this key ran exactly: " + reason, true);
  // After a failure, the pairs that are left would only fail too.
  if (!tally.failures.empty()) return;
  for (const std::string& pair : tally.pairs_left)
    list("kernel for " + pair, "the time ended before it was built; the next run starts with it", true);
}

std::string DescribeKernelRuns(const KernelTally& tally) {
  const uint64_t plans = tally.ran + tally.inexact;
  if (plans == 0) return "";
  const std::string text = fmt::format("{} {} run through the kernel", plans, plans == 1 ? "plan was" : "plans were");
  return tally.inexact == 0 ? text
                            : fmt::format("{}, {} of them inexactly ({})", text, tally.inexact, tally.first_inexact);
}

Json KernelTallyToJson(const KernelTally& tally) {
  Json inexact_keys = Json::array();
  for (const auto& [key, reason] : tally.inexact_keys) inexact_keys.push_back({{"key", key}, {"reason", reason}});
  return {{"ran", tally.ran},
          {"inexact", tally.inexact},
          {"skipped", tally.skipped},
          {"failed", tally.failed},
          {"variants_not_built", tally.pairs_left.size()},
          {"first_inexact", tally.first_inexact},
          {"skip_reasons", tally.skip_reasons},
          {"failures", tally.failures},
          {"left_out", tally.left_out},
          {"pairs_tried", tally.pairs_tried},
          {"pairs_left", tally.pairs_left},
          {"exact_keys", tally.exact_keys},
          {"inexact_keys", inexact_keys}};
}

KernelTally KernelTallyFromJson(const JsonNode& node) {
  KernelTally tally{.ran = UnsignedOf(node.At("ran")),
                    .inexact = UnsignedOf(node.At("inexact")),
                    .skipped = UnsignedOf(node.At("skipped")),
                    .first_inexact = node.At("first_inexact").String()};
  const auto items = [&](const char* key) { return node.Find(key) ? node.At(key).Items() : std::vector<JsonNode>{}; };
  if (const auto failed = node.Find("failed")) tally.failed = UnsignedOf(*failed);
  if (const auto left_out = node.Find("left_out")) tally.left_out = left_out->String();
  for (const JsonNode& reason : items("skip_reasons")) tally.skip_reasons.insert(reason.String());
  for (const JsonNode& reason : items("failures")) tally.failures.insert(reason.String());
  for (const JsonNode& pair : items("pairs_tried")) tally.pairs_tried.insert(pair.String());
  for (const JsonNode& pair : items("pairs_left")) tally.pairs_left.insert(pair.String());
  for (const JsonNode& key : items("exact_keys")) tally.exact_keys.insert(UnsignedOf(key));
  for (const JsonNode& key : items("inexact_keys"))
    tally.inexact_keys[UnsignedOf(key.At("key"))] = key.At("reason").String();
  return tally;
}

}  // namespace tilecheck

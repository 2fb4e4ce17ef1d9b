#include "tools/report/kernel_summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/report/phrases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

// Tiling keys use all 64 bits.
uint64_t UnsignedOf(const JsonNode& node) {
  if (!node.Value().is_number_unsigned()) node.Fail("expected a whole number that is not negative");
  return node.Value().get<uint64_t>();
}

}  // namespace

std::string DescribeKernelRuns(const KernelTally& tally) {
  if (tally.ran + tally.inexact == 0) return "";
  const std::string exact = Counted(tally.ran, "plan") + " ran exactly";
  return tally.inexact == 0 ? exact : fmt::format("{}, and {} inexactly", exact, tally.inexact);
}

std::string NamesOfGap(const KernelGap& gap) {
  return JoinNames(gap.missing, gap.weight == KernelGap::Weight::kRequired ? ListLength::kWhole : ListLength::kShort);
}

std::string FormatKernelState(const OperatorResult& result) {
  const KernelState state = KernelStateOf(result);
  const std::string runs = DescribeKernelRuns(result.kernel);
  std::string text =
      fmt::format("{}: kernel {}{}\n", result.op, ToString(state.checked), runs.empty() ? "" : ": " + runs);
  for (const KernelGap& gap : state.gaps) {
    const char* mark = IsRequired(gap, result) ? "NOT TESTED: " : gap.missing.empty() ? "" : "missing: ";
    text += Indent(mark + (gap.missing.empty() ? "" : NamesOfGap(gap) + ": ") + gap.Explanation(), 2);
  }
  if (state.gaps.empty() && result.kernel.inexact != 0)
    text += Indent("the first inexact plan: " + result.kernel.first_inexact, 2);
  return text;
}

size_t CountKernels(const RunReport& report, KernelChecked checked) {
  return std::ranges::count(report.operators, checked,
                            [](const OperatorResult& result) { return KernelStateOf(result).checked; });
}

std::string FormatKernelCounts(const RunReport& report) {
  std::string text = fmt::format("kernels: {} checked", CountKernels(report, KernelChecked::kFully));
  for (const KernelChecked checked : {KernelChecked::kPartly, KernelChecked::kNot}) {
    std::vector<std::string> titles;
    for (const OperatorResult& result : report.operators) {
      if (KernelStateOf(result).checked == checked) titles.push_back(result.title);
    }
    text += fmt::format("; {} {}", titles.size(), ToString(checked));
    if (!titles.empty()) text += fmt::format(" ({})", JoinNames(titles, ListLength::kShort));
  }
  return text + "\n";
}

Json KernelStateToJson(const OperatorResult& result) {
  const KernelState state = KernelStateOf(result);
  Json json = {{"state", ToString(state.checked)}, {"gaps", Json::array()}};
  for (const KernelGap& gap : state.gaps) {
    json["gaps"].push_back(
        {{"missing", gap.missing}, {"reason", gap.reason}, {"help", gap.help}, {"required", IsRequired(gap, result)}});
  }
  json.update(KernelTallyToJson(result.kernel));
  return json;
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

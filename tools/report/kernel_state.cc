#include "tools/report/kernel_state.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/enum_names.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

using Weight = KernelGap::Weight;

constexpr const char* kHowToGoWithoutKernel =
    "To go without it, give --no-kernel, or list the operator's folder under \"no_kernel\" in tilecheck.json";

bool AnyPlanStarted(const KernelTally& tally) { return tally.ran + tally.inexact != 0; }

bool AnyPlanWasExact(const KernelTally& tally) { return tally.ran != 0 || !tally.exact_keys.empty(); }

class GapFinder {
 public:
  explicit GapFinder(const OperatorResult& result)
      : result_(result), tally_(result.kernel), scope_(result.kernel_scope) {}

  /// The plans that reached the kernel check and did not run exactly.
  void AddPlansThatFellShort() {
    for (const std::string& reason : tally_.skip_reasons) {
      gaps_.push_back({WhatDidNotStart(reason, &KernelTally::skip_reasons), "the kernel was skipped: " + reason, "",
                       Weight::kNotCovered});
    }
    for (const std::string& reason : tally_.failures) {
      gaps_.push_back({WhatDidNotStart(reason, &KernelTally::failures), "the kernel could not be run: " + reason,
                       kHowToGoWithoutKernel, Weight::kRequired});
    }
    for (const auto& [key, reason] : tally_.inexact_keys)
      Add(fmt::format("key {}", key), "no plan of this key ran exactly: " + reason, "", Weight::kRequired);
    AddInexactPlans();
    // If the kernel failed, or is of a kind that is always skipped, more time would not have helped the other pairs.
    if (!tally_.failures.empty() || (!tally_.skip_reasons.empty() && !AnyPlanStarted(tally_))) return;
    for (const std::string& pair : tally_.pairs_left)
      Add(pair, "the time ended before it was built; the next run starts with it", "", Weight::kRequired);
  }

  /// The keys, dtypes and chips for which the run had no plan.
  void AddWhatNoPlanReached() {
    const char* reason = "no such plan was run through the kernel";
    const char* help = result_.searches.empty()
                           ? "Add a case for each, or give --fuzz-runs"
                           : "The search reached none, so add a case for each that tiling can make";
    const uint64_t keys_run = tally_.exact_keys.size() + tally_.inexact_keys.size();
    for (const uint64_t key : scope_.keys) {
      if (!tally_.exact_keys.contains(key) && !tally_.inexact_keys.contains(key))
        Add(fmt::format("key {}", key), reason, help);
    }
    if (scope_.keys.empty() && keys_run < scope_.key_count)
      Add(fmt::format("{} of {} keys", scope_.key_count - keys_run, scope_.key_count), reason, help);
    for (const std::string& column : scope_.dtypes) {
      if (!scope_.dtypes_reached.contains(column)) Add("dtypes " + column, reason, help);
    }
    for (const std::string& chip : ChipsWithoutExactPlans())
      Add("chip " + chip, "no plan for it ran exactly", "Add a case for it, or fuzz it");
  }

  std::vector<KernelGap> Take() { return std::move(gaps_); }

 private:
  // What has one reason is one gap.
  void Add(std::string missing, const std::string& reason, const char* help, Weight weight = Weight::kUnreached) {
    const auto same = std::ranges::find(gaps_, reason, &KernelGap::reason);
    KernelGap& gap = same != gaps_.end() ? *same : gaps_.emplace_back(KernelGap{{}, reason, help, weight});
    if (std::ranges::count(gap.missing, missing) == 0) gap.missing.push_back(std::move(missing));
  }

  std::vector<std::string> WhatDidNotStart(const std::string& reason,
                                           std::set<std::string> KernelTally::* reasons) const {
    if (!AnyPlanStarted(tally_)) return {};
    std::vector<std::string> chips;
    for (const auto& [chip, tally] : scope_.by_chip) {
      if (!(tally.*reasons).contains(reason)) continue;
      chips.push_back((AnyPlanStarted(tally) ? "some plans on " : "chip ") + chip);
    }
    return chips.empty() ? std::vector<std::string>{"some plans"} : chips;
  }

  // A search gives the kernel only a sample of its plans, and cuts the runs of the largest short on purpose. So its
  // inexact plans are a gap only if they are at least half of all, whereas every case of a case file counts.
  void AddInexactPlans() {
    for (const InexactCase& inexact : scope_.inexact_cases) {
      if (!tally_.inexact_keys.contains(inexact.tiling_key))
        Add(fmt::format("case \"{}\"", inexact.name), "its run was inexact: " + inexact.reason, "");
    }
    if (tally_.inexact == 0 || tally_.inexact < tally_.ran) return;
    if (!tally_.inexact_keys.empty() || !scope_.inexact_cases.empty()) return;
    Add(Counted(tally_.inexact, "inexact plan"), "the first was inexact because " + tally_.first_inexact, "");
  }

  // A chip on which the kernel was skipped or failed is named with that reason instead.
  std::set<std::string> ChipsWithoutExactPlans() const {
    std::set<std::string> chips;
    for (const GateTest& test : result_.tests) {
      if (test.kind != GateTest::Kind::kRecheck) chips.insert(test.profile);
    }
    for (const SearchFigures& search : result_.searches) chips.insert(search.profile);
    for (const Untested& untested : result_.not_tested) {
      if (untested.what == Untested::What::kChip) chips.insert(untested.name);
    }
    for (const auto& [chip, tally] : scope_.by_chip) {
      if (AnyPlanWasExact(tally) || !tally.skip_reasons.empty() || !tally.failures.empty()) chips.erase(chip);
    }
    return chips;
  }

  const OperatorResult& result_;
  const KernelTally& tally_;
  const KernelScope& scope_;
  std::vector<KernelGap> gaps_;
};

}  // namespace

std::string ToString(KernelChecked checked) {
  constexpr std::string_view kNames[] = {"not checked", "partly checked", "checked"};
  return NameOfEnum(checked, kNames);
}

std::string KernelGap::Explanation() const { return help.empty() ? reason : reason + ". " + help; }

KernelState KernelStateOf(const OperatorResult& result) {
  const KernelTally& tally = result.kernel;
  if (!tally.left_out.empty())
    return {.gaps = {{.reason = "the kernel was not run: " + tally.left_out, .weight = Weight::kListed}}};
  const bool any_exact = AnyPlanWasExact(tally);
  GapFinder finder(result);
  finder.AddPlansThatFellShort();
  if (any_exact) finder.AddWhatNoPlanReached();
  std::vector<KernelGap> gaps = finder.Take();
  if (result.interrupted) gaps.push_back({.reason = "the run was interrupted"});
  if (any_exact) return {gaps.empty() ? KernelChecked::kFully : KernelChecked::kPartly, std::move(gaps)};
  if (!gaps.empty()) return {.gaps = std::move(gaps)};
  if (!result.error.empty()) return {.gaps = {{.reason = "the operator could not be tested"}}};
  return {.gaps = {{.reason = "no plan was run through the kernel",
                    .help = "Add a case that tiling accepts, and whose outputs are not empty"}}};
}

void ListKernelGaps(const RunSpec& spec, OperatorResult& result) {
  for (const KernelGap& gap : KernelStateOf(result).gaps) {
    if (gap.weight == Weight::kUnreached) continue;
    Untested untested{
        .what = Untested::What::kCheck,
        .name = "kernel",
        .reason = gap.Explanation(),
        .required = gap.weight == Weight::kRequired || (gap.weight == Weight::kNotCovered && spec.require_kernel),
        .is_kernel_gap = true};
    if (gap.missing.empty()) result.LeaveUntested(untested);
    for (const std::string& missing : gap.missing) {
      untested.name = "kernel for " + missing;
      result.LeaveUntested(untested);
    }
  }
}

bool IsRequired(const KernelGap& gap, const OperatorResult& result) {
  return std::ranges::any_of(result.not_tested, [reason = gap.Explanation()](const Untested& untested) {
    return untested.is_kernel_gap && untested.required && untested.reason == reason;
  });
}

}  // namespace tilecheck

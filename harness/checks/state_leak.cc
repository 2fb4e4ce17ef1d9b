#include "harness/checks/state_leak.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/checks/repeat_rules.h"

namespace tilecheck {
namespace {

// A quick run names no fields, but lays its data out as the thorough one did.
std::vector<Difference> CompareQuick(const Outcome& thorough, Outcome quick) {
  quick.plan.layout = thorough.plan.layout;
  return Compare(thorough, quick);
}

std::vector<Difference> DifferencesAfter(Worker& worker, const std::vector<Case>& calls, const Outcome& alone) {
  const std::vector<Outcome> outcomes = worker.RunInOrder(calls, Depth::kQuick);
  return outcomes.size() == calls.size() ? CompareQuick(alone, outcomes.back()) : std::vector<Difference>{};
}

void RemoveFields(std::vector<Difference>& differences, const std::vector<Difference>& others) {
  std::set<std::string> fields;
  for (const Difference& other : others) fields.insert(other.field);
  std::erase_if(differences, [&](const Difference& difference) { return fields.contains(difference.field); });
}

// The legacy parse cache would hand the later case the compile info of the earlier one.
bool KeysClash(const Case& earlier, const Case& later) {
  return !later.compile_info_key.empty() && earlier.compile_info_key == later.compile_info_key &&
         earlier.compile_info != later.compile_info;
}

// A process has one environment and one size for each group all its life, so an operator may well remember them.
bool ShareAProcess(const Case& one, const Case& other) {
  return one.environment == other.environment && one.group_sizes == other.group_sizes;
}

// Drops ever smaller runs of earlier calls while the leak stays.
Reproducer Reduce(Worker& worker, Reproducer leak) {
  for (size_t run = std::max<size_t>(leak.cases.size() / 2, 1); run >= 1; run /= 2) {
    for (size_t at = 0; leak.cases.size() > 2 && at + run < leak.cases.size();) {
      std::vector<Case> fewer = leak.cases;
      const auto first = fewer.begin() + static_cast<ptrdiff_t>(at);
      fewer.erase(first, first + static_cast<ptrdiff_t>(run));
      const auto finding = CheckStateLeak(worker, fewer);
      if (finding && finding->severity <= leak.finding.severity) {
        leak = {*finding, std::move(fewer)};
      } else {
        at += run;
      }
    }
  }
  return leak;
}

}  // namespace

std::optional<Finding> CheckStateLeak(Worker& worker, const std::vector<Case>& calls) {
  const Case& last = calls.back();
  if (std::ranges::any_of(calls, [&](const Case& call) { return KeysClash(call, last); })) {
    return Finding{.kind = FindingKind::kStateLeak,
                   .severity = Severity::kWarning,
                   .message = fmt::format("the compile info key \"{}\" stands for two JSON texts, and the first stays",
                                          last.compile_info_key),
                   .subject = "compile-info-key",
                   .location = worker.TilingLocation()};
  }
  if (!std::ranges::all_of(calls, [&](const Case& call) { return ShareAProcess(call, last); })) return std::nullopt;
  const Outcome alone = worker.Run(last);
  std::vector<Difference> differences = DifferencesAfter(worker, calls, alone);
  // What differs between two fresh processes, such as a random seed, is no leak.
  if (!differences.empty()) RemoveFields(differences, DifferencesAfter(worker, {last}, alone));
  if (differences.empty()) return std::nullopt;
  // Data that moves on every call is most likely a generator's counter, which is meant to.
  std::vector<Difference> serious = differences;
  if (differences[0].InTilingData()) RemoveFields(serious, DifferencesAfter(worker, {last, last}, alone));
  const Difference& shown = serious.empty() ? differences[0] : serious[0];
  Finding finding{.kind = FindingKind::kStateLeak,
                  .severity = serious.empty() ? Severity::kWarning : Severity::kError,
                  .message = fmt::format("{} is {} alone, but {} after a call with {}", shown.field, shown.before,
                                         shown.after, ToString(calls[calls.size() - 2])),
                  .subject = serious.empty() ? "counter" : "",
                  .location = worker.TilingLocation()};
  return finding;
}

std::optional<Reproducer> FindLastingRefusal(Worker& worker, const std::vector<Case>& calls) {
  const std::optional<Finding> finding = CheckStateLeak(worker, calls);
  if (!finding) return std::nullopt;
  Reproducer refusal = Reduce(worker, {*finding, calls});
  refusal.finding.subject = "refusal";
  return refusal;
}

std::vector<Reproducer> FindStateLeaks(Worker& worker, const std::vector<Case>& bound_cases,
                                       std::vector<Outcome> alone) {
  constexpr int kMaxSuspects = 6;
  if (alone.empty()) alone = worker.RunEach(bound_cases);
  std::vector<size_t> order;
  for (size_t i = 0; i < bound_cases.size(); ++i) {
    if (!order.empty() && !ShareAProcess(bound_cases[order[0]], bound_cases[i])) continue;
    if (alone[i].status <= Status::kRejected && alone[i].input_class != InputClass::kOutOfContract) order.push_back(i);
  }
  std::vector<Reproducer> leaks;
  for (auto later = bound_cases.begin(); later != bound_cases.end() && leaks.empty(); ++later) {
    if (later->compile_info_key.empty()) continue;
    const auto earlier =
        std::find_if(bound_cases.begin(), later, [&](const Case& it) { return KeysClash(it, *later); });
    if (earlier != later) leaks.push_back({*CheckStateLeak(worker, {*earlier, *later}), {*earlier, *later}});
  }
  for (int pass = 0; pass < 2 && !order.empty(); ++pass, std::ranges::reverse(order)) {
    std::vector<size_t> indexes = order;
    indexes.push_back(order[0]);  // So that the first case, too, comes after another.
    std::vector<Case> calls;
    calls.reserve(indexes.size());
    for (const size_t index : indexes) calls.push_back(bound_cases[index]);
    const std::vector<Outcome> outcomes = worker.RunInOrder(calls, Depth::kQuick);
    int suspects = 0;
    for (size_t i = 1; i < outcomes.size() && suspects < kMaxSuspects; ++i) {
      if (CompareQuick(alone[indexes[i]], outcomes[i]).empty()) continue;
      ++suspects;
      const std::vector<Case> prefix(calls.begin(), calls.begin() + static_cast<ptrdiff_t>(i) + 1);
      const auto finding = CheckStateLeak(worker, prefix);
      if (!finding || std::ranges::any_of(
                          leaks, [&](const Reproducer& leak) { return leak.finding.severity == finding->severity; }))
        continue;
      leaks.push_back(Reduce(worker, {*finding, prefix}));
      if (leaks.back().finding.severity == Severity::kError) return leaks;
    }
  }
  return leaks;
}

}  // namespace tilecheck

#include "fuzzers/search/target/harvest.h"

#include <algorithm>

#include "harness/model/random.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// A second one stands in if the first depended on what ran before it.
constexpr ptrdiff_t kSuspectsPerFault = 2;
constexpr ptrdiff_t kFaultsPerKind = 64;

}  // namespace

uint64_t FaultKey(const Finding& finding) {
  // A hang is interrupted anywhere in its loop.
  if (finding.kind == FindingKind::kHang) return KeyOf(finding.kind);
  uint64_t key = KeyOf(finding.kind, std::hash<std::string>()(finding.subject + finding.location));
  // Each caller of a helper is a fault of its own, but a recursion is one fault at any depth.
  for (auto frame = finding.stack.begin(); frame != finding.stack.end(); ++frame) {
    if (std::find(finding.stack.begin(), frame, *frame) == frame) key = KeyOf(key, *frame);
  }
  return key;
}

bool Harvest::Wants(const Finding& finding) const {
  const auto as_good = [&](const Suspect& suspect) { return !Outranks(finding, suspect.finding); };
  const auto known = suspects.find(FaultKey(finding));
  if (known != suspects.end()) return std::ranges::count_if(known->second, as_good) < kSuspectsPerFault;
  return std::ranges::count_if(suspects, [&](const auto& fault) {
           return fault.second[0].finding.kind == finding.kind && std::ranges::any_of(fault.second, as_good);
         }) < kFaultsPerKind;
}

void Harvest::Add(Harvest more) {
  std::ranges::move(more.corpus, std::back_inserter(corpus));
  for (auto& [key, found] : more.suspects) std::ranges::move(found, std::back_inserter(suspects[key]));
  tiling_keys.merge(more.tiling_keys);
  reasons.merge(more.reasons);
  refused_columns.merge(more.refused_columns);
  if (more.deepest_rejection) deepest_rejection = std::move(more.deepest_rejection);
  std::ranges::move(more.spoiling_calls, std::back_inserter(spoiling_calls));
}

}  // namespace tilecheck

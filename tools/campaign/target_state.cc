#include "tools/campaign/target_state.h"

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

void Add(Progress& sum, const Progress& later) {
  sum = {later.run,
         sum.seconds + later.seconds,
         sum.executions + later.executions,
         sum.accepted + later.accepted,
         later.covered_lines,
         later.total_lines};
}

// A reason is the first message that a slice saw at one place, and its numbers are those of one case. So two slices
// word the same rejection alike only apart from the numbers.
std::string WithoutNumbers(const std::string& reason) {
  const size_t message = std::min(reason.find(": "), reason.size());
  std::string words = reason.substr(message);
  std::erase_if(words, [](char c) { return std::string_view("0123456789-, ").find(c) != std::string_view::npos; });
  return reason.substr(0, message) + words;
}

void AddRejections(std::vector<Rejection>& sum, const std::vector<Rejection>& more) {
  for (const Rejection& rejection : more) {
    const auto same = std::ranges::find(sum, WithoutNumbers(rejection.reason),
                                        [](const Rejection& it) { return WithoutNumbers(it.reason); });
    if (same == sum.end()) {
      sum.push_back(rejection);
    } else {
      same->count += rejection.count;
    }
  }
  std::ranges::sort(sum, std::greater(), [](const Rejection& it) { return std::tie(it.count, it.reason); });
}

void MergeFindings(std::vector<KeptFinding>& kept, SliceResult& slice, uint64_t run) {
  std::set<std::string> seen;
  for (const KeptFinding& found : slice.findings) seen.insert(found.tracked.identity.Id());
  const auto gone = [&](const KeptFinding& old) {
    return slice.rechecked.contains(old.tracked.identity.Id()) && !seen.contains(old.tracked.identity.Id());
  };
  for (KeptFinding& found : slice.findings) {
    const Identity& identity = found.tracked.identity;
    const auto find_same = [&] {
      return std::ranges::find(kept, identity.Id(), [](const KeptFinding& old) { return old.tracked.identity.Id(); });
    };
    const auto renamed = std::ranges::find_if(kept, [&](const KeptFinding& old) {
      const Identity& before = old.tracked.identity;
      const bool same_cases = old.tracked.cases == found.tracked.cases;
      return gone(old) &&
             (same_cases ? before.IsShownAgainAs(identity) : before.via == identity.via && before.IsRenamed(identity));
    });
    auto same = find_same();
    if (same == kept.end()) {
      same = renamed;
    } else if (renamed != kept.end() && same->first_run == run) {
      // A slice that ran beside the recheck took the finding under its new name for a new one.
      same->first_run = renamed->first_run;
      kept.erase(renamed);
      same = find_same();
    }
    found.first_run = same == kept.end() ? run : same->first_run;
    if (same == kept.end()) {
      kept.push_back(std::move(found));
      continue;
    }
    // The likeliest input is kept, and of those the smallest. A recheck says what holds now, so it always wins.
    const auto rank = [](const KeptFinding& one) {
      return std::pair(Importance(one.tracked.finding), one.tracked.smallest_case.size());
    };
    const bool outdated = slice.rechecked.erase(same->tracked.identity.Id()) != 0 || same->fixed_run != 0;
    if (found.tracked.finding.Gates() && !same->tracked.finding.Gates()) found.first_run = run;
    if (outdated || rank(found) < rank(*same)) *same = std::move(found);
  }
  // If a dtype is accepted at last, the search has only got further. That is no fix, so the finding goes unreported.
  std::erase_if(kept, [&](const KeptFinding& old) {
    return gone(old) && old.tracked.finding.kind == FindingKind::kDtypeNeverAccepted;
  });
  for (KeptFinding& old : kept) {
    if (!gone(old)) continue;
    old.fixed_run = run;
    old.tracked.cases.clear();
  }
}

}  // namespace

std::string CorpusName(const Case& test_case) {
  Case unnamed = test_case;
  unnamed.name.clear();
  unnamed.profile.clear();
  return ContentHash(Encode(unnamed));
}

void TargetState::BeginRun(uint64_t run) {
  error.clear();
  has_no_tiling = false;
  // A run that is resumed keeps what its slices have found so far.
  if (Total(run).executions == 0) {
    kernel = {};
    rejections.clear();
    not_tested.clear();
  }
  std::erase_if(findings, [&](const KeptFinding& kept) { return kept.fixed_run != 0 && kept.fixed_run < run; });
  std::vector<Progress> shorter;
  for (const Progress& slice : history) {
    if (shorter.empty() || shorter.back().run != slice.run || slice.run == run) shorter.emplace_back();
    Add(shorter.back(), slice);
  }
  history = std::move(shorter);
}

bool TargetState::Merge(SliceResult slice, const std::set<std::string>& started_from, uint64_t run) {
  const bool gained = slice.reach.edges > reach.edges || slice.reach.CoveredLines() > reach.CoveredLines() ||
                      !std::ranges::includes(reach.tiling_keys, slice.reach.tiling_keys);
  std::erase_if(corpus, [&](const Case& old) { return started_from.contains(old.name); });
  // A slice that ran beside another has not seen what that one found.
  if (corpus.empty() || gained) reach = std::move(slice.reach);
  std::set<std::string> names;
  for (const Case& kept : corpus) names.insert(kept.name);
  for (Case& found : slice.corpus) {
    found.name = CorpusName(found);
    found.profile.clear();
    if (names.insert(found.name).second) corpus.push_back(std::move(found));
  }
  MergeFindings(findings, slice, run);
  for (KeptFinding& kept : findings) {
    if (slice.dormant) kept.dormant = slice.dormant->contains(kept.tracked.identity.Id());
  }
  if (slice.evidence) evidence = std::move(*slice.evidence);
  AddRejections(rejections, slice.rejections);
  not_tested = std::move(slice.not_tested);
  kernel.Add(slice.kernel);
  history.push_back({run, slice.progress.seconds, slice.progress.executions, slice.progress.accepted,
                     reach.CoveredLines(), reach.TotalLines()});
  ++revision;
  return gained;
}

Progress TargetState::Total(uint64_t run) const {
  Progress sum{.run = run};
  for (const Progress& slice : history) {
    if (slice.run == run) Add(sum, slice);
  }
  return sum;
}

}  // namespace tilecheck

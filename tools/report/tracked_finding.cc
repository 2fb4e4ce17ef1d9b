#include "tools/report/tracked_finding.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "harness/checks/groups.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/enum_names.h"
#include "harness/verdict/judge.h"
#include "tools/report/finding_words.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr std::string_view kStandings[] = {"new", "known", "fixed"};
constexpr uint64_t kExcerptMargin = 3;

SourceExcerpt ExcerptAround(const SourcePlace& place) {
  if (place.line == 0) return {};
  const std::vector<std::string> lines = ReadSourceLines(place.file);
  SourceExcerpt excerpt{.start = place.line > kExcerptMargin ? place.line - kExcerptMargin : 1};
  for (uint64_t n = excerpt.start; n <= std::min(place.line + kExcerptMargin, lines.size()); ++n)
    excerpt.lines.push_back(lines[n - 1]);
  return excerpt;
}

// Chooses between two reports of one fault. One that fails the run is preferred, then one that this run has seen, then
// the more important, and then one that can be replayed.
bool IsBetterReport(const TrackedFinding& one, const TrackedFinding& other) {
  const auto order = [](const TrackedFinding& it) {
    return std::tuple(!it.Fails(), it.untried, Importance(it.finding), it.replay.empty());
  };
  return order(one) < order(other);
}

// The findings come with the most important first. A fixed one has no source line any more, so it gets no group.
void GiveGroups(std::vector<TrackedFinding>& findings) {
  std::map<std::pair<std::string, std::string>, std::vector<Finding*>> by_operator;
  for (TrackedFinding& one : findings) {
    if (one.standing != Standing::kFixed) by_operator[{one.folder, one.identity.op}].push_back(&one.finding);
  }
  for (const auto& [op, of_operator] : by_operator) AssignGroups(op.second, of_operator);
}

}  // namespace

std::string ToString(Standing standing) { return NameOfEnum(standing, kStandings); }

TrackedFinding Track(const std::string& op, const std::filesystem::path& folder, const std::string& profile,
                     const Finding& finding) {
  TrackedFinding tracked{
      .identity = Identity::Of(op, finding), .finding = finding, .folder = folder, .profiles = {profile}};
  tracked.excerpt = ExcerptAround(SourcePlace::Of(finding));
  tracked.other_excerpt = ExcerptAround(SourcePlace::Of({.location = OtherAccessOf(finding)}));
  return tracked;
}

bool IsReportedBefore(const TrackedFinding& one, const TrackedFinding& other) {
  const auto order = [](const TrackedFinding& it) {
    return std::tuple(it.standing == Standing::kFixed, it.finding.judgement.verdict, !it.Fails(),
                      it.finding.judgement.effect, it.standing, Importance(it.finding), it.folder,
                      it.finding.Signature());
  };
  return order(one) < order(other);
}

std::vector<TrackedFinding> MergeProfiles(const std::vector<TrackedFinding>& findings) {
  std::map<std::string, TrackedFinding> faults;
  for (const TrackedFinding& one : findings) {
    const auto [entry, fresh] = faults.try_emplace(one.folder + one.identity.Id(), one);
    TrackedFinding& fault = entry->second;
    if (fresh || (one.standing == Standing::kFixed && fault.standing != Standing::kFixed)) continue;
    if (fault.standing == Standing::kFixed && one.standing != Standing::kFixed) {
      fault = one;
      continue;
    }
    TrackedFinding other = one;
    if (IsBetterReport(other, fault)) std::swap(other, fault);
    for (const std::string& profile : other.profiles) {
      if (std::ranges::count(fault.profiles, profile) == 0) fault.profiles.push_back(profile);
    }
    // A baseline that excuses the fault in one case does not make it known in another.
    if (!other.excused) fault.standing = std::max(fault.standing, other.standing);
  }
  std::vector<TrackedFinding> merged;
  merged.reserve(faults.size());
  for (auto& [key, fault] : faults) merged.push_back(std::move(fault));
  std::ranges::sort(merged, IsReportedBefore);
  GiveGroups(merged);
  return merged;
}

std::string ReplayCommand(const std::filesystem::path& file) {
  return "tilecheck replay " + ShellQuote(ShortPath(file));
}

std::string FormatOtherChips(const TrackedFinding& tracked) {
  if (tracked.profiles.size() < 2) return "";
  return fmt::format("  also on {}\n", fmt::join(tracked.profiles.begin() + 1, tracked.profiles.end(), ", "));
}

std::string FormatTracked(const TrackedFinding& tracked) {
  const Identity& identity = tracked.identity;
  if (tracked.standing == Standing::kFixed) {
    return fmt::format("{}: fixed {}{}\n  {}\n", identity.op, identity.kind,
                       identity.file.empty() ? "" : " in " + identity.file,
                       identity.code.empty() ? tracked.finding.message : identity.code);
  }
  return fmt::format("{}: {} {}  case on {}: {}\n{}{}", identity.op, StandingWord(tracked),
                     FormatFinding(tracked.finding), tracked.profiles[0], tracked.smallest_case,
                     FormatOtherChips(tracked), tracked.replay.empty() ? "" : "  replay: " + tracked.replay + "\n");
}

}  // namespace tilecheck

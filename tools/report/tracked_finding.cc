#include "tools/report/tracked_finding.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "harness/files/text_file.h"
#include "harness/model/enum_names.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr std::string_view kStandings[] = {"new", "known", "fixed"};
constexpr uint64_t kExcerptMargin = 3;

std::string CodeOf(std::string line) {
  line.erase(std::min(line.find("//"), line.size()));
  for (size_t start = 0; (start = line.find("/*", start)) != std::string::npos;) {
    const size_t end = line.find("*/", start + 2);
    line.erase(start, end == std::string::npos ? end : end + 2 - start);
  }
  // Comments in GBK are common, and may leave bytes that no JSON file can hold.
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
  return fmt::format("{}", fmt::join(Split(line, ' '), " "));
}

std::string WithoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

// `unsigned int ops::(anonymous namespace)::Split<int>(long) const` gives `Split`.
std::string BareName(const std::string& function) {
  std::string name;
  int depth = 0;
  for (const char c :
       function.substr(0, function.rfind(')') == std::string::npos ? function.size() : function.rfind(')'))) {
    if (c == '(' || c == '<') ++depth;
    if (depth == 0) name += c;
    if ((c == ')' || c == '>') && depth > 0) --depth;
  }
  return name.substr(name.find_last_of(": ") + 1);
}

auto Rank(const Finding& finding) { return std::tuple(!finding.Gates(), finding.severity, finding.input_class); }

}  // namespace

std::string ToString(Standing standing) { return NameOfEnum(standing, kStandings); }

SourcePlace SourcePlace::Of(const Finding& finding) {
  const size_t colon = finding.location.rfind(':');
  if (colon == std::string::npos) return {finding.location};
  return {finding.location.substr(0, colon), std::strtoull(finding.location.c_str() + colon + 1, nullptr, 10)};
}

std::vector<std::string> SourceLines(const std::filesystem::path& file) {
  std::vector<std::string> lines;
  std::ifstream source(file);
  for (std::string line; std::getline(source, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

Identity Identity::Of(const std::string& op, const Finding& finding) {
  const SourcePlace place = SourcePlace::Of(finding);
  Identity identity{op, ToString(finding.kind), finding.subject, place.file.filename(), BareName(finding.function)};
  const std::vector<std::string> lines = SourceLines(place.file);
  if (place.line == 0 || place.line > lines.size()) return identity;
  identity.code = CodeOf(lines[place.line - 1]);
  // A brace in the first column ends the function above.
  for (size_t i = place.line - 1; i > 0 && !lines[i - 1].starts_with('}'); --i) {
    if (WithoutSpaces(CodeOf(lines[i - 1])) == WithoutSpaces(identity.code)) ++identity.repeat;
  }
  return identity;
}

std::string Identity::Id() const {
  return ContentHash(
      fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}", op, kind, subject, file, function, WithoutSpaces(code), repeat));
}

bool Identity::IsRenamed(const Identity& other) const {
  return op == other.op && kind == other.kind && subject == other.subject && repeat == other.repeat && !code.empty() &&
         WithoutSpaces(code) == WithoutSpaces(other.code) && (file == other.file || function == other.function);
}

TrackedFinding Track(const std::string& op, const std::filesystem::path& folder, const std::string& profile,
                     const Finding& finding) {
  TrackedFinding tracked{
      .identity = Identity::Of(op, finding), .finding = finding, .folder = folder, .profiles = {profile}};
  const SourcePlace place = SourcePlace::Of(finding);
  const std::vector<std::string> lines = SourceLines(place.file);
  if (place.line == 0) return tracked;
  tracked.excerpt_start = place.line > kExcerptMargin ? place.line - kExcerptMargin : 1;
  for (uint64_t n = tracked.excerpt_start; n <= std::min(place.line + kExcerptMargin, lines.size()); ++n)
    tracked.excerpt.push_back(lines[n - 1]);
  return tracked;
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
    std::vector<std::string> profiles = fault.profiles;
    for (const std::string& profile : one.profiles) {
      if (std::ranges::count(profiles, profile) == 0) profiles.push_back(profile);
    }
    const Standing standing = std::max(fault.standing, one.standing);
    if (Rank(one.finding) < Rank(fault.finding)) fault = one;
    fault.standing = standing;
    fault.profiles = std::move(profiles);
  }
  std::vector<TrackedFinding> merged;
  merged.reserve(faults.size());
  for (auto& [key, fault] : faults) merged.push_back(std::move(fault));
  std::ranges::sort(merged, {}, [](const TrackedFinding& one) {
    return std::tuple(!one.finding.Gates(), one.standing, Rank(one.finding), one.folder, one.finding.Signature());
  });
  return merged;
}

std::string FormatTracked(const TrackedFinding& tracked) {
  const Identity& identity = tracked.identity;
  if (tracked.standing == Standing::kFixed) {
    return fmt::format("{}: fixed {}{}\n  {}\n", identity.op, identity.kind,
                       identity.file.empty() ? "" : " in " + identity.file,
                       identity.code.empty() ? tracked.finding.message : identity.code);
  }
  return fmt::format("{}: {} {}  case on {}: {}\n{}", identity.op, ToString(tracked.standing),
                     FormatFinding(tracked.finding), tracked.profiles[0], tracked.smallest_case,
                     tracked.replay.empty() ? "" : "  replay: " + tracked.replay + "\n");
}

std::string FormatStandings(const std::vector<TrackedFinding>& findings) {
  const auto count = [&](Standing standing) {
    return std::ranges::count(findings, standing, &TrackedFinding::standing);
  };
  return fmt::format("{} new, {} known, {} fixed", count(Standing::kNew), count(Standing::kKnown),
                     count(Standing::kFixed));
}

}  // namespace tilecheck

#include "harness/checks/groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "harness/checks/source_lines.h"

namespace tilecheck {
namespace {

// "Tile" of "ns::TilingArch35::Tile(int) const".
std::string UnqualifiedName(const std::string& function) {
  const std::string name = function.substr(0, function.rfind('('));
  return name.substr(name.rfind(':') + 1);
}

// Equal for one statement in two copies of a function. A line that cannot be read stands for itself.
std::string StatementOf(const Finding& finding, SourceLines& sources) {
  const auto text_at = [&](const std::string& place) {
    const std::string text = sources.LineAt(place);
    return text.empty() ? place : text;
  };
  std::string statement = fmt::format("{}|{}|{}|{}", ToString(finding.kind), finding.subject,
                                      UnqualifiedName(finding.function), text_at(finding.location));
  if (!finding.trail.empty()) statement += "|" + text_at(finding.trail[0]);
  return statement;
}

std::string FileOf(const std::string& place) { return place.substr(0, place.find(':')); }

// Two findings in one file are no copies of each other, and nor are two calls of one helper from one file.
bool AreCopies(const Finding& finding, const Finding& other) {
  if (finding.Signature() == other.Signature()) return true;
  if (finding.location != other.location) return FileOf(finding.location) != FileOf(other.location);
  if (finding.trail.empty() || other.trail.empty()) return false;
  return finding.trail[0] == other.trail[0] || FileOf(finding.trail[0]) != FileOf(other.trail[0]);
}

std::string NameOfPlace(const Finding& finding) {
  const std::string place = std::filesystem::path(finding.location).filename();
  return fmt::format("{}{}{} at {}", ToString(finding.kind), finding.subject.empty() ? "" : " ", finding.subject,
                     place);
}

}  // namespace

void AssignGroups(const std::string& op_type, std::span<Finding* const> findings) {
  SourceLines sources;
  std::map<std::string, std::string> group_by_signature;
  std::map<std::string, std::vector<const Finding*>> firsts_by_statement;
  std::set<std::string> names;
  for (Finding* finding : findings) {
    // One fault may be met on inputs of several kinds, and goes where its most important finding does.
    std::string& group = group_by_signature[finding->Signature()];
    if (group.empty() && !finding->cause.empty()) group = op_type + ": " + finding->cause;
    if (group.empty()) {
      std::vector<const Finding*>& firsts = firsts_by_statement[StatementOf(*finding, sources)];
      const auto original = std::ranges::find_if(firsts, [&](const Finding* it) { return AreCopies(*finding, *it); });
      if (original != firsts.end()) {
        group = (*original)->group;
      } else {
        const std::string name = op_type + ": " + NameOfPlace(*finding);
        group = name;
        for (int number = 2; !names.insert(group).second; ++number) group = fmt::format("{} #{}", name, number);
        firsts.push_back(finding);
      }
    }
    finding->group = group;
  }
}

}  // namespace tilecheck

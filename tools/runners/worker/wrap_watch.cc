#include "tools/runners/worker/wrap_watch.h"

#include <algorithm>
#include <array>
#include <map>

#include "harness/checks/source_lines.h"
#include "harness/isolation/system_sources.h"

namespace tilecheck {
namespace {

struct WrapState {
  const Case* bound_case = nullptr;
  std::array<uint64_t, 16> negative_differences{};  // The latest ones.
  size_t differences_seen = 0;
  std::map<const char*, std::vector<CodeToken>> sources;
  std::map<std::pair<const char*, CodePlace>, bool> only_logged;
} wraps;

bool IsNegativeDifference(uint64_t operand) {
  const auto known = static_cast<ptrdiff_t>(std::min(wraps.differences_seen, wraps.negative_differences.size()));
  return std::count(wraps.negative_differences.begin(), wraps.negative_differences.begin() + known, operand) != 0;
}

}  // namespace

void WatchWrapsOf(const Case* bound_case) {
  wraps.bound_case = bound_case;
  wraps.differences_seen = 0;
}

void NoteNegativeDifference(uint64_t wrapped) {
  wraps.negative_differences[wraps.differences_seen++ % wraps.negative_differences.size()] = wrapped;
}

bool IsFaultyWrap(const UnsignedWrap& wrap, const char* file, CodePlace place) {
  if (wraps.bound_case == nullptr || !OwnSystemSources().IsOperatorSource(file)) return false;
  if (IsNegativeDifference(wrap.left) || IsNegativeDifference(wrap.right)) return false;
  if (!IsWrapOfSizes(wrap, *wraps.bound_case)) return false;
  const auto [source, is_new_file] = wraps.sources.try_emplace(file);
  if (is_new_file) source->second = CodeOfLines(SourceLines().Of(file));
  const auto [site, is_new_site] = wraps.only_logged.try_emplace({file, place}, false);
  if (is_new_site) site->second = IsOnlyLogged(source->second, place);
  return !site->second && !LooksDeliberate(wrap, source->second, place);
}

}  // namespace tilecheck

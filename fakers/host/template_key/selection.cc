#include "fakers/host/template_key/selection.h"

#include <algorithm>
#include <deque>
#include <set>

#include "fakers/host/log/log_levels.h"
#include "fakers/host/template_key/key_layout.h"

namespace tilecheck {
namespace {

struct Use {
  KeyLayout* layout;
  uint64_t key;
  std::string problem;
};

// Global because CANN's macros pass nothing that could carry them.
std::deque<KeyLayout>& Layouts() {
  static std::deque<KeyLayout> layouts;
  return layouts;
}

std::vector<Use>& Uses() {
  static std::vector<Use> uses;
  return uses;
}

constexpr size_t kMaxUses = 64;  // Under an existing test suite, nothing forgets them.

}  // namespace

KeyLayout* DeclareKey(std::initializer_list<KeyFieldArguments> fields) { return &Layouts().emplace_back(fields); }

bool SelectKernels(const char* file, const char* rows) {
  if (Layouts().empty()) return false;
  Layouts().back().AddSelection(file, rows);
  return true;
}

uint64_t EncodeKey(KeyLayout* layout, std::initializer_list<uint64_t> values) {
  if (Uses().size() == kMaxUses) ForgetTemplateUse();
  Use& use = Uses().emplace_back(Use{layout, 0, ""});
  use.key = layout->Encode(values, use.problem);
  if (!use.problem.empty()) TILECHECK_LOG(DLOG_WARN, "%s", use.problem.c_str());
  return use.key;
}

bool TemplateKeysKnown() { return std::ranges::any_of(Layouts(), &KeyLayout::HasSelection); }

std::optional<uint64_t> TemplateKernelCount() {
  // Each source that includes the declaration has its own copy.
  std::set<std::optional<uint64_t>> counts;
  for (const KeyLayout& layout : Layouts()) {
    if (layout.HasSelection()) counts.insert(layout.KernelCount());
  }
  return counts.size() == 1 ? *counts.begin() : std::nullopt;
}

void ForgetTemplateUse() { Uses().clear(); }

std::optional<std::string> WhyNoKernelHas(uint64_t key) {
  const auto use = std::find_if(Uses().rbegin(), Uses().rend(), [&](const Use& made) { return made.key == key; });
  if (use == Uses().rend()) return std::nullopt;
  if (!use->problem.empty()) return use->problem;
  return use->layout->WhyNoKernelHas(key);
}

}  // namespace tilecheck

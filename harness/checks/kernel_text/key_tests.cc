#include "harness/checks/kernel_text/key_tests.h"

#include <algorithm>
#include <map>

#include "harness/checks/kernel_text/constant_expression.h"
#include "harness/checks/kernel_text/kernel_scan.h"

namespace tilecheck {
namespace {

bool IsKeyTest(const Token& token) {
  return token == "TILING_KEY_IS" || token == "TILING_KEY_LIST" || token == "TILING_KEY_VAR";
}
bool TestsKey(TokenSpan code) { return std::ranges::any_of(code, IsKeyTest); }

// Whether the code calls something although no key led there.
bool RunsForAnyKey(TokenSpan code) {
  const auto is_call = [](const Token& name, const Token& next) {
    return name.IsName() && next == "(" && name != "if" && name != "static_assert" && name != "ASSERT" &&
           name != "assert";
  };
  return !TestsKey(code) && std::ranges::adjacent_find(code, is_call) != code.end();
}

class KeyFinder {
 public:
  explicit KeyFinder(TokenSpan kernel) : kernel_(kernel) {}

  KernelFacts Find() {
    facts_.keys.emplace();
    for (size_t i = 0; i < kernel_.size() && facts_.why_unknown.empty(); ++i) {
      if (kernel_[i] == "ASCENDC_TPL_ARGS_DECL") GiveUp(i, "the kernel takes template keys");
      if (kernel_[i] == "constexpr" || kernel_[i] == "const") NoteConstant(i);
      if (kernel_[i] == "if" || kernel_[i] == "#if") CheckBranches(i);
      if (IsKeyTest(kernel_[i])) AddTest(i);
    }
    if (facts_.why_unknown.empty() && facts_.keys->empty()) facts_.why_unknown = kKernelTestsNoKey;
    return facts_.why_unknown.empty() ? facts_ : KernelFacts{.why_unknown = facts_.why_unknown};
  }

  const std::vector<KeyBranch>& KeyBranches() const { return branches_; }

 private:
  bool Is(size_t index, std::string_view text) const { return index < kernel_.size() && kernel_[index] == text; }
  TokenSpan Between(size_t begin, size_t end) const {
    end = std::min(end, kernel_.size());
    return begin < end ? kernel_.subspan(begin, end - begin) : TokenSpan();
  }

  // The first of the tokens at or after `index` that is outside parentheses.
  size_t Until(size_t index, std::initializer_list<std::string_view> ends) const {
    while (index < kernel_.size() && std::ranges::find(ends, kernel_[index].text) == ends.end()) {
      index = Is(index, "(") ? SkipGroup(kernel_, index) : index + 1;
    }
    return index;
  }

  void GiveUp(size_t index, const std::string& why) {
    if (facts_.why_unknown.empty()) facts_.why_unknown = kernel_[index].Location() + ": " + why;
  }

  std::optional<uint64_t> ValueOf(TokenSpan expression) const {
    return Evaluate(expression, [&](const std::string& name) {
      const auto constant = constants_.find(name);
      return constant != constants_.end() ? constant->second : std::nullopt;
    });
  }

  void NoteConstant(size_t index) {
    const size_t equals = Until(index, {"=", ";", "{", "}", ")", ","});
    if (!Is(equals, "=")) return;
    const auto value = ValueOf(Between(equals + 1, Until(equals, {";"})));
    const auto constant = constants_.emplace(kernel_[equals - 1].text, value).first;
    if (constant->second != value) constant->second.reset();  // Two scopes give the name two values.
  }

  void AddTest(size_t index) {
    std::vector<TokenSpan> keys;
    if (kernel_[index] != "TILING_KEY_VAR" && Is(index + 1, "(")) keys = CallArguments(kernel_, index + 1);
    if (kernel_[index] == "TILING_KEY_VAR" && Is(index + 1, "==")) {
      keys = {Between(index + 2, Until(index + 2, {")", "&&", "||", ";", "?"}))};
    }
    if (keys.empty() || Is(index - 1, "!") || (Is(index - 1, "(") && Is(index - 2, "!"))) {
      return GiveUp(index, "the key is tested for something other than equality");
    }
    for (const TokenSpan key : keys) {
      const auto value = ValueOf(key);
      if (!value) return GiveUp(index, "a key is not a constant that could be worked out");
      facts_.keys->insert(*value);
      if (const auto branch = branch_of_test_.find(index); branch != branch_of_test_.end())
        branches_[branch->second].keys.insert(*value);
    }
    if (facts_.keys_location.empty()) facts_.keys_location = kernel_[index].Location();
  }

  size_t SkipStatement(size_t index) const {
    const size_t end = Until(index, {"{", ";"});
    return Is(end, "{") ? SkipGroup(kernel_, end) : end + 1;
  }

  // The `#elif`, `#else` or `#endif` that follows the one at `index`.
  size_t NextBranch(size_t index) const {
    for (int depth = 0; ++index < kernel_.size();) {
      if (depth == 0 && (Is(index, "#elif") || Is(index, "#else") || Is(index, "#endif"))) break;
      depth += static_cast<int>(Is(index, "#if")) - static_cast<int>(Is(index, "#endif"));
    }
    return index;
  }

  // Each branch with its condition.
  std::vector<TokenSpan> Branches(size_t start) const {
    std::vector<TokenSpan> branches;
    if (Is(start, "#if")) {
      for (; start < kernel_.size() && !Is(start, "#endif"); start = NextBranch(start)) {
        branches.push_back(Between(start, NextBranch(start)));
      }
      return branches;
    }
    do {
      const size_t end = SkipStatement(start);
      branches.push_back(Between(start, end));
      start = end;
      while (Is(start, "#endif") || Is(start, "#else") || Is(start, "#if") || Is(start, "#elif")) {
        start = Is(start + 1, "(") ? SkipGroup(kernel_, start + 1) : start + 1;
      }
    } while (Is(start, "else"));
    return branches;
  }

  void CheckBranches(size_t index) {
    if (Is(index - 1, "else")) return;
    const std::vector<TokenSpan> branches = Branches(index);
    if (std::ranges::any_of(branches, TestsKey) && std::ranges::any_of(branches, RunsForAnyKey)) {
      GiveUp(index, "one branch runs whatever the key is");
    }
    for (const TokenSpan branch : branches) NoteBranch(branch);
  }

  // Its tests come later in the scan, and add their keys then.
  void NoteBranch(TokenSpan branch) {
    const auto open = std::ranges::find(branch, "(", &Token::text);
    const size_t start =
        static_cast<size_t>(branch.data() - kernel_.data()) + static_cast<size_t>(open - branch.begin());
    const bool has_condition = open != branch.end() && (Is(start - 1, "if") || Is(start - 1, "constexpr") ||
                                                        Is(start - 1, "#if") || Is(start - 1, "#elif"));
    if (!has_condition || std::ranges::find(branch, "{", &Token::text) < open) return;
    const size_t end = SkipGroup(kernel_, start);
    if (!TestsKey(Between(start, end))) return;
    for (size_t i = start; i < end; ++i) branch_of_test_[i] = branches_.size();
    branches_.push_back({branch, {}});
  }

  TokenSpan kernel_;
  KernelFacts facts_;
  std::map<std::string, std::optional<uint64_t>> constants_;
  std::vector<KeyBranch> branches_;
  std::map<size_t, size_t> branch_of_test_;
};

}  // namespace

KernelFacts FindKeyTests(TokenSpan kernel) { return KeyFinder(kernel).Find(); }

std::vector<KeyBranch> FindKeyBranches(TokenSpan kernel) {
  KeyFinder finder(kernel);
  finder.Find();
  return finder.KeyBranches();
}

}  // namespace tilecheck

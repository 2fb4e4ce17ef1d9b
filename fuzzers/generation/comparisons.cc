#include "fuzzers/generation/comparisons.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "fuzzers/generation/blame.h"
#include "fuzzers/generation/followers.h"
#include "fuzzers/generation/fresh_case.h"

namespace tilecheck {
namespace {

constexpr int kAttempts = 8;
constexpr int64_t kMaxLength = 16;
constexpr double kStringShare = 0.15;
// How often to look only in what the error message names, and to take the two numbers from the message itself.
constexpr double kOnlyBlamedShare = 0.6;
constexpr double kLoggedShare = 0.4;

Dims NumbersIn(const std::string& text) {
  Dims numbers;
  for (const char* at = text.data(); at < text.data() + text.size(); ++at) {
    int64_t number = 0;
    const auto [end, error] = std::from_chars(at, text.data() + text.size(), number);
    if (error == std::errc()) numbers.push_back(number);
    at = end;
  }
  return numbers;
}

Comparison PickComparison(Random& random, const Clues& clues, const Dims& logged) {
  const size_t count = clues.comparisons.size();
  Comparison picked;
  if (!logged.empty() && (count == 0 || random.Chance(kLoggedShare))) {
    picked = {random.Pick(logged), random.Pick(logged)};
  } else if (count != 0) {
    // The check that failed is among the last comparisons, but wording the error may have made more after it.
    const size_t window = clues.reason.empty() ? count : std::min(count, random.OneOf<size_t>({1, 1, 2, 4, 8, 16, 48}));
    picked = clues.comparisons[count - 1 - random.Below(window)];
  }
  if (random.Chance(0.5)) std::swap(picked.left, picked.right);
  // The comparison may have been < or >.
  if (picked.right > INT64_MIN && picked.right < INT64_MAX) picked.right += random.OneOf({0, 0, 0, 0, 1, -1});
  return picked;
}

// One side of a string comparison is taken for an attribute's value, and the other is what the operator looked for.
bool ReplaceString(Random& random, Case& test_case, const Clues& clues) {
  std::vector<std::pair<std::string*, const std::string*>> changes;
  std::vector<std::string*> texts;
  for (Attribute& attr : test_case.attrs) {
    auto* text = std::get_if<std::string>(&attr.value);
    if (text == nullptr) continue;
    texts.push_back(text);
    for (const auto& [left, right] : clues.strings) {
      if (*text == left || *text == right) changes.emplace_back(text, *text == left ? &right : &left);
    }
  }
  if (texts.empty() || clues.strings.empty()) return false;
  if (changes.empty()) {
    // The operator may have changed the string's letter case, or compared only a part of it.
    const auto& [left, right] = random.Pick(clues.strings);
    changes.emplace_back(random.Pick(texts), random.Chance(0.5) ? &left : &right);
  }
  const auto [text, wanted] = random.Pick(changes);
  *text = *wanted;
  return true;
}

bool ReplaceDataType(GeneratorContext& context, Case& test_case, int64_t from, int64_t to) {
  for (size_t i = 0; i < context.signature.inputs.size(); ++i) {
    const std::vector<Tensor>& tensors = test_case.inputs[i].tensors;
    const std::vector<DataType>& dtypes = context.signature.inputs[i].dtypes;
    if (tensors.empty() || dtypes.empty() || static_cast<int64_t>(tensors[0].dtype) != from) continue;
    for (size_t step = 0, start = context.chooser.Below(dtypes.size()); step < dtypes.size(); ++step) {
      const size_t column = (start + step) % dtypes.size();
      if (static_cast<int64_t>(dtypes[column]) != to) continue;
      ApplyColumn(context, test_case, column);
      return true;
    }
  }
  return false;
}

// The places where one side of a comparison may have come from.
struct Sources {
  std::vector<Slot> equal;
  std::vector<Slot> factors;
  std::vector<Slot> terms;
  std::vector<size_t> lengths;
};

Sources FindSources(const GeneratorContext& context, const std::vector<NumberList>& lists, Comparison comparison,
                    bool only_blamed) {
  const int64_t from = comparison.left;
  const int64_t to = comparison.right;
  Sources sources;
  for (size_t r = 0; r < lists.size(); ++r) {
    const NumberList& list = lists[r];
    if ((only_blamed && !list.blamed) || !context.MayChange(list)) continue;
    if (list.IsResizable() && std::ssize(list.values) == from && to >= 0 && to <= kMaxLength)
      sources.lengths.push_back(r);
    for (size_t i = 0; i < std::min<size_t>(list.values.size(), kMaxLength); ++i) {
      sources.terms.push_back({r, i});
      // A zero that the operator compares with is a guard; the edge values try those at a measured rate.
      if (list.IsShape() && to <= 0) continue;
      if (list.values[i] == from) sources.equal.push_back({r, i});
      if (list.values[i] > 0 && from > 0 && to > 0) sources.factors.push_back({r, i});
    }
  }
  return sources;
}

// What one side of a comparison is taken for.
enum class Compared : uint8_t { kNothing, kValue, kLength, kProduct, kSum, kTensorCount, kDataType };

// A rejection is often about a rank. Small numbers are seldom products, and long lists are seldom wanted.
Compared GuessWhatWasCompared(Chooser& chooser, const Sources& sources, Comparison comparison, bool repairing,
                              bool counts_tensors) {
  using enum Compared;
  const auto odds = [](bool possible, double if_possible) { return possible ? if_possible : 0; };
  const bool is_large = std::max(comparison.left, comparison.right) > kMaxLength;
  return chooser.Choose<Compared>(Question(DecisionKind::kUseOfComparison, repairing),
                                  {{kNothing, 1},
                                   {kValue, odds(!sources.equal.empty(), 8)},
                                   {kLength, odds(!sources.lengths.empty(), repairing ? 8 : 2)},
                                   {kProduct, odds(!sources.factors.empty(), is_large ? 4 : 0.5)},
                                   {kSum, odds(!sources.terms.empty(), repairing ? 1.5 : 0.3)},
                                   {kTensorCount, odds(counts_tensors, comparison.right > kMaxLength ? 0.2 : 2)},
                                   {kDataType, 0.3}});
}

// The slot's value if what it is a factor or a term of is to go from one side of the comparison to the other.
std::optional<int64_t> Solve(Random& random, Compared compared, const NumberList& list, size_t index,
                             Comparison comparison) {
  const auto value = static_cast<double>(list.values[index]);
  const auto from = static_cast<double>(comparison.left);
  const auto to = static_cast<double>(comparison.right);
  const double solved = compared == Compared::kSum ? value + to - from : value * to / from;
  if (std::abs(solved) >= (list.IsShape() ? 0x1p34 : 0x1p31 - 1)) return std::nullopt;
  const int64_t rounded = static_cast<int64_t>(random.Chance(0.5) ? std::floor(solved) : std::floor(solved) + 1);
  const int64_t result = solved == std::floor(solved) && random.Chance(0.7) ? static_cast<int64_t>(solved) : rounded;
  return list.IsShape() || compared == Compared::kProduct ? std::max<int64_t>(result, 1) : result;
}

}  // namespace

bool FollowComparison(GeneratorContext& context, Case& test_case, const Clues& clues) {
  Chooser& chooser = context.chooser;
  if (chooser.Chance(kStringShare) && ReplaceString(chooser, test_case, clues)) return true;
  const Dims logged = NumbersIn(clues.reason);
  std::vector<NumberList> lists = NumberListsOf(test_case);
  Blame(clues.reason).Mark(test_case, lists);
  const bool only_blamed = std::ranges::any_of(lists, &NumberList::blamed) && chooser.Chance(kOnlyBlamedShare);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const Comparison comparison = PickComparison(chooser, clues, logged);
    const int64_t from = comparison.left;
    const int64_t to = comparison.right;
    if (from == to) continue;
    const Sources sources = FindSources(context, lists, comparison, only_blamed);
    const bool counts_tensors = from > 0 && to > 0 && to <= kMaxListLength && HasListOf(test_case, from);
    const Compared compared = GuessWhatWasCompared(chooser, sources, comparison, !clues.reason.empty(), counts_tensors);
    switch (compared) {
      case Compared::kValue: ChangeValue(chooser, lists, chooser.Pick(sources.equal), to); break;
      case Compared::kLength:
        ChangeLength(chooser, lists, chooser.Pick(sources.lengths), static_cast<size_t>(to));
        break;
      case Compared::kProduct:
      case Compared::kSum: {
        const Slot slot = chooser.Pick(compared == Compared::kSum ? sources.terms : sources.factors);
        const std::optional<int64_t> value = Solve(chooser, compared, lists[slot.list], slot.index, comparison);
        if (!value) continue;
        ChangeValue(chooser, lists, slot, *value);
        break;
      }
      case Compared::kTensorCount:
        return ChangeTensorCount(chooser, test_case, static_cast<size_t>(from), static_cast<size_t>(to));
      case Compared::kDataType:
        if (ReplaceDataType(context, test_case, from, to)) return true;
        continue;
      case Compared::kNothing: continue;
    }
    return StoreNumberLists(lists, test_case);
  }
  return false;
}

void NoteComparedWords(GeneratorContext& context, const Case& test_case, const Clues& clues) {
  constexpr size_t kMaxComparedWords = 32;
  context.compared_words.resize(std::max(context.compared_words.size(), test_case.attrs.size()));
  for (size_t i = 0; i < test_case.attrs.size(); ++i) {
    const auto* text = std::get_if<std::string>(&test_case.attrs[i].value);
    if (text == nullptr) continue;
    std::vector<std::string>& words = context.compared_words[i];
    for (const auto& [left, right] : clues.strings) {
      const std::string& other = *text == left ? right : left;
      const bool is_new = (*text == left || *text == right) && std::ranges::count(words, other) == 0;
      if (is_new && words.size() < kMaxComparedWords) words.push_back(other);
    }
  }
}

}  // namespace tilecheck

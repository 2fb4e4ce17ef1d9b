#include "fuzzers/generation/comparisons.h"

#include <algorithm>
#include <charconv>

#include "fuzzers/generation/fresh_case.h"
#include "fuzzers/generation/mutation.h"
#include "fuzzers/generation/relations.h"

namespace tilecheck {
namespace {

constexpr int kAttempts = 8;
constexpr int64_t kMaxLength = 16;

Dims NumbersIn(const std::string& text) {
  Dims numbers;
  for (const char* at = text.data(); at < text.data() + text.size(); ++at) {
    int32_t number = 0;
    const auto [end, error] = std::from_chars(at, text.data() + text.size(), number);
    if (error == std::errc()) numbers.push_back(number);
    at = end;
  }
  return numbers;
}

Comparison PickComparison(Random& random, const Clues& clues, const Dims& logged) {
  const size_t count = clues.comparisons.size();
  Comparison picked;
  if (!logged.empty() && (count == 0 || random.Chance(0.4))) {
    picked = {random.Pick(logged), random.Pick(logged)};
  } else if (count != 0) {
    const size_t window = clues.reason.empty() ? count : std::min(count, random.OneOf<size_t>({1, 2, 4, 8, 32}));
    picked = clues.comparisons[count - 1 - random.Below(window)];
  }
  if (random.Chance(0.5)) std::swap(picked.left, picked.right);
  picked.right += random.OneOf({0, 0, 0, 0, 1, -1});
  return picked;
}

bool ReplaceString(Random& random, Case& test_case, const Clues& clues) {
  std::vector<std::string*> texts;
  for (Attribute& attr : test_case.attrs) {
    if (auto* text = std::get_if<std::string>(&attr.value)) texts.push_back(text);
  }
  if (texts.empty() || clues.strings.empty()) return false;
  *random.Pick(texts) = random.Pick(clues.strings);
  return true;
}

bool ReplaceDataType(Workshop& shop, Case& test_case, int64_t from, int64_t to) {
  for (size_t i = 0; i < shop.signature.inputs.size(); ++i) {
    const std::vector<Tensor>& tensors = test_case.inputs[i].tensors;
    const std::vector<DataType>& dtypes = shop.signature.inputs[i].dtypes;
    if (tensors.empty() || dtypes.empty() || static_cast<int64_t>(tensors[0].dtype) != from) continue;
    for (size_t step = 0, start = shop.chooser.Below(dtypes.size()); step < dtypes.size(); ++step) {
      const size_t column = (start + step) % dtypes.size();
      if (static_cast<int64_t>(dtypes[column]) != to) continue;
      ApplyColumn(shop, test_case, column);
      return true;
    }
  }
  return false;
}

// The places where one side of a comparison may have come from.
struct Sources {
  std::vector<Slot> equal;
  std::vector<Slot> factors;
  std::vector<size_t> lengths;
};

Sources FindSources(const Workshop& shop, const std::vector<Row>& rows, Comparison comparison, bool only_blamed) {
  const auto [from, to] = comparison;
  Sources sources;
  for (size_t r = 0; r < rows.size(); ++r) {
    const Row& row = rows[r];
    if ((only_blamed && !row.blamed) || !shop.MayChange(row)) continue;
    if (row.IsResizable() && std::ssize(row.values) == from && to >= 0 && to <= kMaxLength)
      sources.lengths.push_back(r);
    for (size_t i = 0; i < std::min<size_t>(row.values.size(), kMaxLength); ++i) {
      // A zero that the operator compares with is a guard; the edge values try those at a measured rate.
      if (row.IsShape() && to <= 0) continue;
      if (row.values[i] == from) sources.equal.push_back({r, i});
      if (row.values[i] > 0 && from > 0 && to > 0) sources.factors.push_back({r, i});
    }
  }
  return sources;
}

}  // namespace

bool FollowComparison(Workshop& shop, Case& test_case, const Clues& clues) {
  enum : uint8_t { kNothing, kValue, kLength, kScale, kList, kDataType };
  Chooser& chooser = shop.chooser;
  if (chooser.Chance(0.2) && ReplaceString(chooser, test_case, clues)) return true;
  const bool repairing = !clues.reason.empty();
  const Dims logged = NumbersIn(clues.reason);
  std::vector<Row> rows = RowsOf(test_case);
  MarkBlamed(clues.reason, test_case, rows);
  const bool only_blamed = std::ranges::any_of(rows, &Row::blamed) && chooser.Chance(0.6);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const auto [from, to] = PickComparison(chooser, clues, logged);
    if (from == to) continue;
    const Sources sources = FindSources(shop, rows, {from, to}, only_blamed);
    const bool resizes_list = from > 0 && to > 0 && to <= kMaxListLength && HasListOf(test_case, from);
    const auto prior = [](bool possible, double odds) { return possible ? odds : 0; };
    switch (chooser.Choose(KeyOf('c', repairing),
                           {1, prior(!sources.equal.empty(), 8), prior(!sources.lengths.empty(), repairing ? 8 : 2),
                            prior(!sources.factors.empty(), std::max(from, to) > kMaxLength ? 4 : 0.5),
                            prior(resizes_list, to > kMaxLength ? 0.2 : 2), 0.3})) {
      case kValue: ChangeValue(chooser, rows, chooser.Pick(sources.equal), to); break;
      case kLength: ChangeLength(chooser, rows, chooser.Pick(sources.lengths), static_cast<size_t>(to)); break;
      case kScale: {
        const Slot slot = chooser.Pick(sources.factors);
        const double scaled = static_cast<double>(rows[slot.row].values[slot.index]) * static_cast<double>(to) /
                              static_cast<double>(from);
        if (scaled >= (rows[slot.row].IsShape() ? 0x1p34 : 0x1p31 - 1)) continue;
        ChangeValue(chooser, rows, slot, std::max<int64_t>(1, static_cast<int64_t>(scaled) + chooser.Between(0, 1)));
        break;
      }
      case kList: return ChangeListLength(chooser, test_case, static_cast<size_t>(from), static_cast<size_t>(to));
      case kDataType:
        if (ReplaceDataType(shop, test_case, from, to)) return true;
        continue;
      default: continue;
    }
    return StoreRows(rows, test_case);
  }
  return false;
}

}  // namespace tilecheck

#include "fuzzers/generation/relations.h"

#include <algorithm>
#include <numeric>

namespace tilecheck {
namespace {

// Arithmetic relations are looked for only among values that cannot overflow them.
constexpr int64_t kMaxRelated = int64_t{1} << 40;
constexpr int64_t kMaxFactor = 1 << 16;
constexpr size_t kMaxRelatedRow = 16;

bool IsModerate(int64_t value) { return value >= 0 && value < kMaxRelated; }

// One answer per question, so that the items of a list move as one.
class Answers {
 public:
  explicit Answers(Chooser& chooser) : chooser_(chooser) {}

  bool Decide(uint64_t key, double prior) {
    if (const auto known = Find(key)) return *known;
    return given_.emplace_back(key, chooser_.Decide(key, prior)).second;
  }
  bool Force(uint64_t key, bool answer) {
    if (!Find(key)) chooser_.Note(key, given_.emplace_back(key, answer).second ? 1 : 0);
    return answer;
  }

 private:
  std::optional<bool> Find(uint64_t key) const {
    const auto found = std::ranges::find(given_, key, &std::pair<uint64_t, bool>::first);
    return found == given_.end() ? std::nullopt : std::optional(found->second);
  }

  Chooser& chooser_;
  std::vector<std::pair<uint64_t, bool>> given_;
};

// What `other` becomes if it keeps its relation to a slot that goes from `old` to `value`.
std::optional<int64_t> KeepProportion(int64_t other, int64_t old, int64_t value) {
  if (old < 2 || other < 1 || !IsModerate(old) || !IsModerate(value) || !IsModerate(other)) return std::nullopt;
  if (other % old == 0 && other / old <= kMaxFactor) return other / old * value;
  if (old > 2 && (other == old + 1 || other == old - 1)) return std::max<int64_t>(value + other - old, 0);
  if (other > 1 && old % other == 0) return (value + old / other - 1) / (old / other);
  return std::nullopt;
}

std::optional<int64_t> SumOfParts(const Row& row) {
  if (row.IsShape() || row.values.size() < 2 || !std::ranges::all_of(row.values, IsModerate)) return std::nullopt;
  return std::accumulate(row.values.begin(), row.values.end(), int64_t{0});
}

void SpreadEvenly(Row& row, int64_t total) {
  const int64_t count = std::ssize(row.values);
  for (int64_t i = 0; i < count; ++i) row.Set(static_cast<size_t>(i), total / count + (i < total % count ? 1 : 0));
}

void FollowSums(Answers& answers, std::vector<Row>& rows, Slot slot, int64_t value) {
  const Row& source = rows[slot.row];
  const int64_t old = source.values[slot.index];
  if (!IsModerate(value)) return;
  const auto total = SumOfParts(source);
  for (Row& row : rows) {
    if (&row == &source) continue;
    if (source.IsShape() && SumOfParts(row) == old && answers.Decide(KeyOf(source.Key(), row.Key(), '+'), 0.5)) {
      SpreadEvenly(row, value);
    }
    const auto whole = std::ranges::find(row.values, total.value_or(-1));
    if (row.IsShape() && whole != row.values.end() && answers.Decide(KeyOf(source.Key(), row.Key(), '='), 0.5)) {
      row.Set(static_cast<size_t>(whole - row.values.begin()), *total - old + value);
    }
  }
}

bool IsPermutation(const Dims& values) {
  Dims sorted = values;
  std::ranges::sort(sorted);
  for (size_t i = 0; i < sorted.size(); ++i) {
    if (sorted[i] != static_cast<int64_t>(i)) return false;
  }
  return sorted.size() > 1;
}

// Inserts or erases `count` values at `at`. New dims are `dim`; other new values repeat a neighbour.
void Splice(Row& row, size_t at, int64_t count, int64_t dim) {
  Dims& values = row.values;
  const bool permutes = !row.IsShape() && IsPermutation(values);
  const auto position = values.begin() + static_cast<ptrdiff_t>(std::min(at, values.size()));
  if (count < 0) {
    values.erase(position, position + std::min<int64_t>(-count, values.end() - position));
  } else {
    const int64_t neighbour = values.empty() ? 1 : values[std::min(at, values.size() - 1)];
    values.insert(position, static_cast<size_t>(count), row.IsShape() ? dim : neighbour);
  }
  if (permutes) std::iota(values.rbegin(), values.rend(), 0);
  row.changed = true;
}

}  // namespace

void ChangeValue(Chooser& chooser, std::vector<Row>& rows, Slot slot, int64_t value) {
  enum Followers : uint8_t { kLearned, kAllEqual, kAlignedAtEnd, kAlignedAtStart, kNone };
  Row& source = rows[slot.row];
  const int64_t old = source.values[slot.index];
  const uint64_t key = source.SlotKey(slot.index);
  const auto followers = chooser.Choose(KeyOf(key, 'f', old == 1, value == 1), {4, 2, 2, 1, 1.5});
  const bool whole_list = !source.in_list || chooser.Decide(KeyOf(key, 'w'), 0.5);
  Answers answers(chooser);
  FollowSums(answers, rows, slot, value);
  for (Row& row : rows) {
    if (!whole_list && row.in_list && row.item != source.item) continue;
    const bool is_sibling = row.in_list && row.Key() == source.Key();
    for (size_t i = 0; i < std::min(row.values.size(), kMaxRelatedRow); ++i) {
      if (&row == &source && i == slot.index) continue;
      const uint64_t pair = KeyOf(key, row.SlotKey(i));
      if (row.values[i] != old) {
        const auto kept = followers == kLearned ? KeepProportion(row.values[i], old, value) : std::nullopt;
        if (kept && answers.Decide(KeyOf(pair, '*'), 0.12)) row.Set(i, *kept);
        continue;
      }
      const bool at_end = row.values.size() - i == source.values.size() - slot.index;
      // Few operators check an output's shape, so one that strayed from its input would go unnoticed.
      const bool tied = (is_sibling || row.kind == RowKind::kOutputShape) && at_end;
      const bool alike = row.IsShape() == source.IsShape() && old != 1;
      const bool follows =
          followers == kLearned
              ? answers.Decide(pair, tied ? 0.98 : (alike ? 0.6 : 0.2))
              : answers.Force(pair, tied || followers == kAllEqual || (followers == kAlignedAtEnd && at_end) ||
                                        (followers == kAlignedAtStart && i == slot.index));
      if (follows) row.Set(i, value);
    }
  }
  source.Set(slot.index, value);
}

void ChangeLength(Chooser& chooser, std::vector<Row>& rows, size_t row_index, size_t length) {
  const Row source = rows[row_index];
  const size_t old = source.values.size();
  const int64_t count = static_cast<int64_t>(length) - static_cast<int64_t>(old);
  const size_t last = std::min(old, length);
  const size_t at = std::array{size_t{0}, last, chooser.Below(last + 1)}[chooser.Choose(source.Key(), {2, 1, 2})];
  const int64_t dim = count > 3 ? chooser.Between(1, 2) : chooser.OneOf({1, 2, 2, 3, 4, 8});
  const bool alone = chooser.Decide(KeyOf(source.Key(), 'a'), 0.2);
  Answers answers(chooser);
  for (Row& row : rows) {
    const size_t size = row.values.size();
    const auto follows = [&](char relation, double prior) {
      const bool tied = row.Key() == source.Key() || row.kind == RowKind::kOutputShape;
      return (tied || !alone) && answers.Decide(KeyOf(source.Key(), row.Key(), relation), tied ? 0.97 : prior);
    };
    if (&row == &rows[row_index] ||
        (row.IsResizable() && size == old && follows('=', row.values == source.values || old > 1 ? 0.85 : 0.4))) {
      Splice(row, at, count, dim);
    } else if (row.IsShape() && source.IsShape() && size != old && size != 0 && old != 0) {
      if (row.values[0] == source.values[0] && at <= size && follows('<', 0.4)) {
        Splice(row, at, count, dim);
      } else if (row.values.back() == source.values.back() && at + size >= old && follows('>', 0.3)) {
        Splice(row, at + size - old, count, dim);
      }
    } else if (!row.IsShape() && row.IsResizable() && size == 2 * old && follows('2', 0.8)) {
      Splice(row, 2 * at, 2 * count, dim);
    } else if (!row.IsShape() && source.IsShape() && size == 1 && length != 0) {
      const auto rank = static_cast<int64_t>(length);
      const int64_t axis = row.values[0];
      const bool was_axis = axis >= -static_cast<int64_t>(old) && axis < static_cast<int64_t>(old);
      if (was_axis && (axis >= rank || axis < -rank) && follows('x', 0.8)) row.Set(0, axis < 0 ? -rank : rank - 1);
    }
  }
}

bool ChangeListLength(Chooser& chooser, Case& test_case, size_t from, size_t to) {
  for (auto* ports : {&test_case.inputs, &test_case.outputs}) {
    for (Port& port : *ports) {
      if (!port.is_list || port.tensors.size() != from || from == 0) continue;
      for (size_t i = from; i < to; ++i) port.tensors.push_back(Tensor(port.tensors[i - from]));
      port.tensors.resize(to);
    }
  }
  std::vector<Row> rows = RowsOf(test_case);
  for (Row& row : rows) {
    if (row.IsShape()) continue;
    const uint64_t key = KeyOf(row.Key(), 'c', from == 1);
    if (row.kind == RowKind::kIntegerAttr) {
      if (row.values[0] != static_cast<int64_t>(from)) continue;
      if (IsCountName(test_case.attrs[row.owner].name) || chooser.Decide(key, 0.3))
        row.Set(0, static_cast<int64_t>(to));
    } else if (row.values.size() == from && chooser.Decide(key, 0.7)) {
      const int64_t total = from == 1 ? row.values[0] : SumOfParts(row).value_or(-1);
      row.values.resize(to, row.values.back());
      row.changed = true;
      if (IsModerate(total) && chooser.Decide(KeyOf(key, '+'), 0.6)) SpreadEvenly(row, total);
    }
  }
  return StoreRows(rows, test_case);
}

}  // namespace tilecheck

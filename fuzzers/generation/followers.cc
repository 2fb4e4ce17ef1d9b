#include "fuzzers/generation/followers.h"

#include <algorithm>
#include <numeric>

namespace tilecheck {
namespace {

// Arithmetic relations are looked for only among values that cannot overflow them.
constexpr int64_t kMaxRelated = int64_t{1} << 40;
constexpr int64_t kMaxFactor = 1 << 16;
constexpr size_t kMaxRelatedLength = 16;

// The prior chance that a guessed relation is real, from the surest down.
constexpr double kNearlyCertain = 0.98;  // Between the tensors of one dynamic port, or an input and a guessed output.
constexpr double kLikely = 0.8;          // Chance seldom makes it: lists as long as a shape, an axis within it.
constexpr double kPlausible = 0.6;       // Two equal dims other than 1.
constexpr double kEvenChance = 0.5;      // A sum that fits.
constexpr double kDoubtful = 0.35;       // Shapes that only begin or end alike, or lists of one number.
constexpr double kUnlikely = 0.2;        // A dim that equals an attribute, or two dims of 1.
constexpr double kMostlyChance = 0.12;   // Among powers of two, every number is a multiple or factor of every other.

bool IsModerate(int64_t value) { return value >= 0 && value < kMaxRelated; }

// Decides whether guessed relations are kept in one change. A question that comes up again gets the same answer, so
// that the tensors of a dynamic port move as one.
class RelationGuesses {
 public:
  explicit RelationGuesses(Chooser& chooser) : chooser_(chooser) {}

  bool Keeps(GuessedRelation relation, uint64_t source, uint64_t follower, double prior) {
    const Question question(DecisionKind::kKeepsGuessedRelation, relation, source, follower);
    if (const auto known = Find(question)) return *known;
    return answered_.emplace_back(question, chooser_.Decide(question, prior)).second;
  }

  // Records an answer that a policy gave, so that it is learned from as well.
  bool Impose(GuessedRelation relation, uint64_t source, uint64_t follower, bool kept) {
    const Question question(DecisionKind::kKeepsGuessedRelation, relation, source, follower);
    if (!Find(question)) chooser_.Note(question, answered_.emplace_back(question, kept).second ? 1 : 0);
    return kept;
  }

 private:
  std::optional<bool> Find(Question question) const {
    const auto found = std::ranges::find(answered_, question, &std::pair<Question, bool>::first);
    return found == answered_.end() ? std::nullopt : std::optional(found->second);
  }

  Chooser& chooser_;
  std::vector<std::pair<Question, bool>> answered_;
};

// What `other` becomes if it keeps its relation to a slot that goes from `old` to `value`.
std::optional<int64_t> KeepProportion(int64_t other, int64_t old, int64_t value) {
  if (old < 2 || other < 1 || !IsModerate(old) || !IsModerate(value) || !IsModerate(other)) return std::nullopt;
  if (other % old == 0 && other / old <= kMaxFactor) return other / old * value;
  if (old > 2 && (other == old + 1 || other == old - 1)) return std::max<int64_t>(value + other - old, 0);
  if (other > 1 && old % other == 0) return (value + old / other - 1) / (old / other);
  return std::nullopt;
}

std::optional<int64_t> SumOfParts(const NumberList& list) {
  if (list.IsShape() || list.values.size() < 2 || !std::ranges::all_of(list.values, IsModerate)) return std::nullopt;
  return std::accumulate(list.values.begin(), list.values.end(), int64_t{0});
}

void SpreadEvenly(NumberList& list, int64_t total) {
  const int64_t count = std::ssize(list.values);
  for (int64_t i = 0; i < count; ++i) list.Set(static_cast<size_t>(i), total / count + (i < total % count ? 1 : 0));
}

void FollowSums(RelationGuesses& guesses, std::vector<NumberList>& lists, Slot slot, int64_t value) {
  const NumberList& source = lists[slot.list];
  const int64_t old = source.values[slot.index];
  if (!IsModerate(value)) return;
  const auto total = SumOfParts(source);
  for (NumberList& list : lists) {
    if (&list == &source) continue;
    if (source.IsShape() && SumOfParts(list) == old &&
        guesses.Keeps(GuessedRelation::kPartsOfDim, source.Id(), list.Id(), kEvenChance)) {
      SpreadEvenly(list, value);
    }
    const auto whole = std::ranges::find(list.values, total.value_or(-1));
    if (list.IsShape() && whole != list.values.end() &&
        guesses.Keeps(GuessedRelation::kSumOfParts, source.Id(), list.Id(), kEvenChance)) {
      list.Set(static_cast<size_t>(whole - list.values.begin()), *total - old + value);
    }
  }
}

// An attribute may count things, such as ranks, for each of which a list attribute has as many values. The list then
// keeps its total, since it often deals out the rows of a tensor.
void FollowCount(RelationGuesses& guesses, std::vector<NumberList>& lists, Slot slot, int64_t value) {
  constexpr int64_t kMaxCountedLength = 256;
  const NumberList& source = lists[slot.list];
  const int64_t old = source.values[slot.index];
  if (source.kind != ListKind::kIntegerAttr || old < 1 || value < 1 || value > kMaxCountedLength) return;
  for (NumberList& list : lists) {
    const int64_t length = std::ssize(list.values);
    if (list.kind != ListKind::kListAttr || length == 0 || length % old != 0) continue;
    if (length / old * value > kMaxCountedLength || !std::ranges::all_of(list.values, IsModerate)) continue;
    // Such lists come in pairs, as for sending and receiving, so they get one answer.
    if (!guesses.Keeps(GuessedRelation::kCountsValues, source.Id(), 0, kUnlikely)) return;
    const int64_t total = std::accumulate(list.values.begin(), list.values.end(), int64_t{0});
    list.values.resize(static_cast<size_t>(length / old * value));
    SpreadEvenly(list, total);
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
void Splice(NumberList& list, size_t at, int64_t count, int64_t dim) {
  Dims& values = list.values;
  const bool permutes = !list.IsShape() && IsPermutation(values);
  const auto position = values.begin() + static_cast<ptrdiff_t>(std::min(at, values.size()));
  if (count < 0) {
    values.erase(position, position + std::min<int64_t>(-count, values.end() - position));
  } else {
    const int64_t neighbour = values.empty() ? 1 : values[std::min(at, values.size() - 1)];
    values.insert(position, static_cast<size_t>(count), list.IsShape() ? dim : neighbour);
  }
  if (permutes) std::iota(values.rbegin(), values.rend(), 0);
  list.changed = true;
}

// Asking about each equal slot alone rarely moves eight of them together, so fixed policies take turns with it.
enum class FollowerPolicy : uint8_t { kAskForEach, kAllEqual, kAlignedAtEnd, kAlignedAtStart, kNone };

}  // namespace

void ChangeValue(Chooser& chooser, std::vector<NumberList>& lists, Slot slot, int64_t value) {
  using enum FollowerPolicy;
  NumberList& source = lists[slot.list];
  const int64_t old = source.values[slot.index];
  const uint64_t id = source.SlotId(slot.index);
  // A dim of 1 broadcasts, so what follows a change from or to 1 is learned apart.
  const auto policy = chooser.Choose<FollowerPolicy>(
      Question(DecisionKind::kFollowerPolicy, id, old == 1, value == 1),
      {{kAskForEach, 4}, {kAllEqual, 2}, {kAlignedAtEnd, 2}, {kAlignedAtStart, 1}, {kNone, 1.5}});
  const bool all_items =
      !source.in_dynamic_list || chooser.Decide(Question(DecisionKind::kWholeListFollows, id), kEvenChance);
  RelationGuesses guesses(chooser);
  FollowSums(guesses, lists, slot, value);
  for (NumberList& list : lists) {
    if (!all_items && list.in_dynamic_list && list.item != source.item) continue;
    const bool is_sibling = list.in_dynamic_list && list.Id() == source.Id();
    for (size_t i = 0; i < std::min(list.values.size(), kMaxRelatedLength); ++i) {
      if (&list == &source && i == slot.index) continue;
      if (list.values[i] != old) {
        const auto kept = policy == kAskForEach ? KeepProportion(list.values[i], old, value) : std::nullopt;
        if (kept && guesses.Keeps(GuessedRelation::kProportional, id, list.SlotId(i), kMostlyChance))
          list.Set(i, *kept);
        continue;
      }
      const bool at_end = list.values.size() - i == source.values.size() - slot.index;
      // Few operators check an output's shape, so one that strayed from its input would go unnoticed.
      const bool tied = (is_sibling || list.kind == ListKind::kOutputShape) && at_end;
      const bool alike = list.IsShape() == source.IsShape() && old != 1;
      const bool by_policy = tied || policy == kAllEqual || (policy == kAlignedAtEnd && at_end) ||
                             (policy == kAlignedAtStart && i == slot.index);
      const double prior = tied ? kNearlyCertain : (alike ? kPlausible : kUnlikely);
      if (policy == kAskForEach ? guesses.Keeps(GuessedRelation::kEqual, id, list.SlotId(i), prior)
                                : guesses.Impose(GuessedRelation::kEqual, id, list.SlotId(i), by_policy)) {
        list.Set(i, value);
      }
    }
  }
  FollowCount(guesses, lists, slot, value);
  source.Set(slot.index, value);
}

void ChangeLength(Chooser& chooser, std::vector<NumberList>& lists, size_t index, size_t length) {
  using enum GuessedRelation;
  const NumberList source = lists[index];
  const size_t old = source.values.size();
  const int64_t count = static_cast<int64_t>(length) - static_cast<int64_t>(old);
  const size_t last = std::min(old, length);
  const auto at = chooser.Choose<size_t>(Question(DecisionKind::kSplicePosition, source.Id()),
                                         {{0, 2}, {last, 1}, {chooser.Below(last + 1), 2}});
  // Many new dims must be small, or the tensor outgrows the device.
  const int64_t dim = count > 3 ? chooser.Between(1, 2) : chooser.OneOf({1, 2, 2, 3, 4, 8});
  const bool alone = chooser.Decide(Question(DecisionKind::kLengthChangesAlone, source.Id()), kUnlikely);
  RelationGuesses guesses(chooser);
  for (NumberList& list : lists) {
    const size_t size = list.values.size();
    const auto follows = [&](GuessedRelation relation, double prior) {
      const bool tied = list.Id() == source.Id() || list.kind == ListKind::kOutputShape;
      return (tied || !alone) && guesses.Keeps(relation, source.Id(), list.Id(), tied ? kNearlyCertain : prior);
    };
    const double same_length_prior = list.values == source.values || old > 1 ? kLikely : kDoubtful;
    if (&list == &lists[index] || (list.IsResizable() && size == old && follows(kSameLength, same_length_prior))) {
      Splice(list, at, count, dim);
    } else if (list.IsShape() && source.IsShape() && size != old && size != 0 && old != 0) {
      if (list.values[0] == source.values[0] && at <= size && follows(kSameStart, kDoubtful)) {
        Splice(list, at, count, dim);
      } else if (list.values.back() == source.values.back() && at + size >= old && follows(kSameEnd, kDoubtful)) {
        Splice(list, at + size - old, count, dim);
      }
    } else if (!list.IsShape() && list.IsResizable() && size == 2 * old && follows(kTwiceAsLong, kLikely)) {
      Splice(list, 2 * at, 2 * count, dim);
    } else if (!list.IsShape() && source.IsShape() && size == 1 && length != 0) {
      const auto rank = static_cast<int64_t>(length);
      const int64_t axis = list.values[0];
      const bool was_axis = axis >= -static_cast<int64_t>(old) && axis < static_cast<int64_t>(old);
      if (was_axis && (axis >= rank || axis < -rank) && follows(kAxisOfShape, kLikely)) {
        list.Set(0, axis < 0 ? -rank : rank - 1);
      }
    }
  }
}

bool ChangeTensorCount(Chooser& chooser, Case& test_case, size_t from, size_t to) {
  for (auto* ports : {&test_case.inputs, &test_case.outputs}) {
    for (Port& port : *ports) {
      if (!port.is_list || port.tensors.size() != from || from == 0) continue;
      for (size_t i = from; i < to; ++i) port.tensors.push_back(Tensor(port.tensors[i - from]));
      port.tensors.resize(to);
    }
  }
  std::vector<NumberList> lists = NumberListsOf(test_case);
  RelationGuesses guesses(chooser);
  for (NumberList& list : lists) {
    if (list.IsShape()) continue;
    // With one tensor, every single number looks as if it belonged to it, so that is learned apart.
    const auto follows = [&](GuessedRelation relation, double prior) {
      return guesses.Keeps(relation, from == 1 ? 1 : 0, list.Id(), prior);
    };
    if (list.kind == ListKind::kIntegerAttr) {
      if (list.values[0] != static_cast<int64_t>(from)) continue;
      if (IsCountName(test_case.attrs[list.owner].name) || follows(GuessedRelation::kOnePerTensor, kDoubtful)) {
        list.Set(0, static_cast<int64_t>(to));
      }
    } else if (list.values.size() == from && follows(GuessedRelation::kOnePerTensor, kLikely)) {
      const int64_t total = from == 1 ? list.values[0] : SumOfParts(list).value_or(-1);
      list.values.resize(to, list.values.back());
      list.changed = true;
      if (IsModerate(total) && follows(GuessedRelation::kPartsOfOneTotal, kPlausible)) SpreadEvenly(list, total);
    }
  }
  return StoreNumberLists(lists, test_case);
}

}  // namespace tilecheck

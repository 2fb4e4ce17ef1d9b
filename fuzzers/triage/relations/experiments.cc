#include "fuzzers/triage/relations/experiments.h"

#include <algorithm>

#include "fuzzers/generation/generator.h"
#include "fuzzers/generation/number_lists.h"
#include "fuzzers/generation/restore.h"
#include "fuzzers/triage/relations/candidates.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/model/binary_codec.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxExperiments = 3000;
// A relation may be checked in one mode and not in another, so it is tried on examples from far apart.
constexpr size_t kExamplesPerCandidate = 3;
constexpr int64_t kNewDim = 3;

// Applies `edit` to the case's number lists, and adds the result to `changed` if it is a case.
template <class Edit>
void AddEdited(Case example, Edit edit, std::vector<Case>& changed) {
  std::vector<NumberList> lists = NumberListsOf(example);
  for (NumberList& list : lists) edit(list);
  if (StoreNumberLists(lists, example)) changed.push_back(std::move(example));
}

void AddWithShape(Case example, const Term& port, const Dims& shape, std::vector<Case>& changed) {
  if (SetShape(port, shape, example)) changed.push_back(std::move(example));
}

// Numbers that equal this one change with it, so that a refusal is not for some equality that was broken. Some are
// equal only by chance, so there are three tries: with all of them, and with those at its place from the start or the
// end.
void AddWithAllEqual(const Case& example, const Term& term, int64_t value, std::vector<Case>& changed) {
  if (term.owner == Term::Owner::kAttribute) return;
  const int64_t old = *ValueOf(term, example);
  const int64_t rank = std::ssize(TensorOf(term, example)->OriginShape());
  const int64_t dim = term.dim < 0 ? rank + term.dim : term.dim;
  enum class Place : uint8_t { kAny, kFromStart, kFromEnd };
  for (const Place place : {Place::kAny, Place::kFromStart, Place::kFromEnd}) {
    const auto edit = [&](NumberList& list) {
      for (int64_t i = 0; i < std::ssize(list.values) && list.kind != ListKind::kConstant; ++i) {
        const bool is_in_place = place == Place::kFromStart ? i == dim : std::ssize(list.values) - i == rank - dim;
        const auto index = static_cast<size_t>(i);
        if (list.values[index] == old && (place == Place::kAny || (list.IsShape() && is_in_place)))
          list.Set(index, value);
      }
    };
    AddEdited(example, edit, changed);
  }
}

// One more dim, before or after the others: for this port alone, and for all of its rank.
void AddWithHigherRank(const Case& example, const Term& port, size_t rank, std::vector<Case>& changed) {
  const Dims old = TensorOf(port, example)->OriginShape();
  for (const bool at_front : {true, false}) {
    const auto grown = [&](Dims shape) {
      shape.insert(at_front ? shape.begin() : shape.end(), rank - old.size(), kNewDim);
      return shape;
    };
    AddWithShape(example, port, grown(old), changed);
    AddEdited(
        example,
        [&](NumberList& list) {
          if (!list.IsShape() || list.values.size() != old.size()) return;
          list.values = grown(list.values);
          list.changed = true;
        },
        changed);
  }
}

// Cases that differ from the example as little as possible, and break the relation.
std::vector<Case> Breaking(const Relation& relation, const Case& example) {
  using enum Relation::Kind;
  std::vector<Case> changed;
  const Term& subject = relation.subject;
  if (relation.kind == kRank) {
    AddWithHigherRank(example, subject, static_cast<size_t>(relation.values.back()) + 1, changed);
  } else if (relation.kind == kTogether) {
    for (const Term& port : {subject, relation.other}) changed.emplace_back(example).inputs[port.index].tensors.clear();
  } else if (relation.kind == kSameShape) {
    const Dims shape = TensorOf(subject, example)->OriginShape();
    for (size_t dim = 0; dim < shape.size(); ++dim) {
      for (const int64_t value : {2 * shape[dim], int64_t{1}}) {
        Dims other = shape;
        other[dim] = value;
        AddWithShape(example, subject, other, changed);
      }
    }
  } else {
    // Doubling keeps any alignment, one more keeps any bound, and 1 is what broadcasts.
    const int64_t old = *ValueOf(subject, example);
    if (old > kMaxTokens || old < -kMaxTokens) return changed;
    for (const int64_t value : {2 * old, old + 1, old / 2, old - 1, int64_t{1}}) {
      if (value < 1 && subject.owner != Term::Owner::kAttribute) continue;
      Case alone = example;
      if (SetValue(subject, value, alone)) changed.push_back(std::move(alone));
      if (relation.kind == kFixed || relation.kind == kAligned) AddWithAllEqual(example, subject, value, changed);
    }
  }
  std::erase_if(changed, [&](const Case& it) { return Holds(relation, it); });
  return changed;
}

}  // namespace

Outcome Experiments::Run(const Case& bound_case) {
  ++runs_;
  return run_(bound_case);
}

// A crash is no check, but a rank at which the operator can only crash is none that real calls have. Reading a dim that
// is not there is none either, but shows what the operator expects.
bool Experiments::Refuses(const Relation& candidate, const Case& changed) {
  const Outcome outcome = Run(changed);
  if (candidate.kind == Relation::Kind::kRank && !outcome.Accepted()) return true;
  return outcome.status == Status::kRejected || outcome.input_class == InputClass::kOutOfContract ||
         ReadPastRank(known_, outcome) != nullptr;
}

bool Experiments::IsChecked(const Relation& candidate, const Case& example) {
  std::vector<Case> broken = Breaking(candidate, example);
  // Something else may hold one side of an equality in place, so a checked one must be refused from its other side too.
  if (candidate.kind == Relation::Kind::kEqual && !broken.empty()) {
    Case changed = example;
    if (SetValue(candidate.other, 2 * *ValueOf(candidate.other, example), changed) && !Holds(candidate, changed))
      broken.push_back(std::move(changed));
  }
  return !broken.empty() && std::ranges::all_of(broken, [&](const Case& it) { return Refuses(candidate, it); });
}

bool Experiments::IsIgnored(const Relation& candidate, const Case& seed) {
  using enum Relation::Kind;
  // That a few seeds share a size, or a divisor of it, says nothing about other models.
  if (candidate.kind == kFixed || candidate.kind == kAligned || candidate.kind == kMultiple) return false;
  const Outcome before = Run(seed);
  if (candidate.kind == kRank) {
    // An operator that takes any rank plans for more elements when a dim is added behind the others.
    Dims longer = TensorOf(candidate.subject, seed)->OriginShape();
    longer.resize(static_cast<size_t>(candidate.values.back()) + 1, kNewDim);
    std::vector<Case> changed;
    AddWithShape(seed, candidate.subject, longer, changed);
    if (changed.empty()) return false;
    const Outcome after = Run(changed[0]);
    return after.Accepted() && Encode(after.plan) == Encode(before.plan);
  }
  const std::vector<Case> broken = Breaking(candidate, seed);
  return !broken.empty() && std::ranges::all_of(broken, [&](const Case& changed) {
    const Outcome after = Run(changed);
    const bool same_outputs = candidate.subject.owner == Term::Owner::kOutput || after.outputs == before.outputs;
    return after.status != Status::kRejected && after.input_class != InputClass::kOutOfContract && same_outputs;
  });
}

bool Experiments::Supports(const Relation& candidate, const std::vector<Case>& examples) {
  std::vector<const Case*> usable;
  for (const Case& example : examples) {
    if (BearsOn(candidate, example)) usable.push_back(&example);
  }
  const size_t count = std::min(usable.size(), kExamplesPerCandidate);
  for (size_t i = 0; i < count; ++i) {
    const Case& example = *usable[(2 * i + 1) * usable.size() / (2 * count)];
    if (runs_ >= kMaxExperiments) return false;
    if (!(candidate.evidence == Evidence::kChecks ? IsChecked(candidate, example) : IsIgnored(candidate, example)))
      return false;
  }
  return count != 0;
}

}  // namespace tilecheck

#include "fuzzers/generation/restore.h"

#include <algorithm>

#include "fuzzers/generation/number_lists.h"
#include "harness/model/storage_shape.h"

namespace tilecheck {
namespace {

int64_t NearestOf(const Dims& values, int64_t wanted) {
  return std::ranges::min(
      values, {}, [&](int64_t value) { return std::abs(static_cast<double>(value) - static_cast<double>(wanted)); });
}

int64_t MultipleNear(int64_t value, int64_t step) { return step <= 0 ? 0 : std::max(value - value % step, step); }

bool RestoreShape(const Relation& relation, Case& bound_case) {
  using enum Relation::Kind;
  Dims shape = TensorOf(relation.subject, bound_case)->OriginShape();
  if (relation.kind == kRank) {
    FitRank(shape, static_cast<size_t>(NearestOf(relation.values, std::ssize(shape))));
  } else {
    shape = TensorOf(relation.other, bound_case)->OriginShape();
  }
  return SetShape(relation.subject, shape, bound_case);
}

bool RestoreOne(const Relation& relation, Case& bound_case) {
  using enum Relation::Kind;
  const Term& subject = relation.subject;
  const int64_t value = ValueOf(subject, bound_case).value_or(0);
  const int64_t other = ValueOf(relation.other, bound_case).value_or(0);
  int64_t product = 0;
  switch (relation.kind) {
    case kFixed: return SetValue(subject, NearestOf(relation.values, value), bound_case);
    case kAligned: return SetValue(subject, MultipleNear(value, relation.values[0]), bound_case);
    case kMultiple: return SetValue(subject, MultipleNear(value, other), bound_case);
    case kEqual:
      return !__builtin_mul_overflow(other, relation.values[0], &product) && SetValue(subject, product, bound_case);
    case kTogether:
      for (const Term& port : {subject, relation.other}) bound_case.inputs[port.index].tensors.clear();
      return true;
    default: return RestoreShape(relation, bound_case);
  }
}

}  // namespace

bool SetShape(const Term& port, const Dims& shape, Case& bound_case) {
  if (std::ranges::any_of(shape, [](int64_t dim) { return dim < 0; })) return false;
  std::vector<NumberList> lists = NumberListsOf(bound_case);
  const ListKind kind = port.owner == Term::Owner::kInput ? ListKind::kShape : ListKind::kOutputShape;
  for (NumberList& list : lists) {
    if (list.kind != kind || list.owner != port.index) continue;
    list.values = shape;
    list.changed = true;
  }
  return StoreNumberLists(lists, bound_case);
}

bool SetValue(const Term& term, int64_t value, Case& bound_case) {
  if (term.owner == Term::Owner::kAttribute) {
    bound_case.attrs[term.index].value = value;
    return true;
  }
  Dims shape = TensorOf(term, bound_case)->OriginShape();
  shape[static_cast<size_t>(term.dim < 0 ? std::ssize(shape) + term.dim : term.dim)] = value;
  return SetShape(term, shape, bound_case);
}

bool RestoreRelations(const Relations& relations, Case& bound_case) {
  // Relations tie later ports to earlier ones, so one pass in order mostly does. A change of rank needs another.
  constexpr int kPasses = 3;
  if (relations.list.empty() || !relations.modes.contains(ModeOf(bound_case))) return true;
  for (int pass = 0; pass < kPasses; ++pass) {
    bool all_hold = true;
    for (const Relation& relation : relations.list) {
      if (Holds(relation, bound_case)) continue;
      all_hold = false;
      if (!RestoreOne(relation, bound_case)) return false;
    }
    if (all_hold) return true;
  }
  return false;
}

}  // namespace tilecheck

#include "fuzzers/triage/relations/candidates.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

namespace tilecheck {
namespace {

// More values, or ranks, than this are a range and no fixed choice.
constexpr size_t kMaxFixedValues = 4;
constexpr size_t kMaxFixedRanks = 3;
constexpr int64_t kMaxFactor = 16;
constexpr size_t kMaxRelatedRank = 6;
// Fewer different values than this are too easily all multiples of something.
constexpr size_t kValuesForMultiple = 4;

// The values that one number has in the examples, of which some lack it.
struct Column {
  Term term;
  std::vector<std::optional<int64_t>> values{};
  std::set<int64_t> distinct{};
};

std::vector<Term> PortsOf(const OpSignature& signature, const Case& example) {
  std::vector<Term> ports;
  ports.reserve(example.inputs.size() + example.outputs.size());
  for (uint32_t i = 0; i < example.inputs.size(); ++i) ports.push_back({Term::Owner::kInput, i});
  for (uint32_t i = 0; i < example.outputs.size() && !signature.has_infer_shape; ++i)
    ports.push_back({Term::Owner::kOutput, i});
  return ports;
}

std::set<int64_t> RanksOf(const Term& port, const std::vector<Case>& examples) {
  std::set<int64_t> ranks;
  for (const Case& example : examples) {
    if (const Tensor* tensor = TensorOf(port, example)) ranks.insert(std::ssize(tensor->OriginShape()));
  }
  return ranks;
}

// A port of many ranks is related by its last dim alone, since other dims mean something else at each rank.
std::vector<Column> ColumnsOf(const std::vector<Term>& ports, const std::vector<Case>& examples) {
  std::vector<Column> columns;
  for (const Term& port : ports) {
    const std::set<int64_t> ranks = RanksOf(port, examples);
    if (ranks.size() > 1) columns.push_back({{port.owner, port.index, -1}});
    if (ranks.size() > kMaxFixedRanks) continue;
    for (const int64_t rank : ranks) {
      for (int dim = 0; dim < rank && static_cast<size_t>(rank) <= kMaxRelatedRank; ++dim) {
        columns.push_back({{port.owner, port.index, dim, static_cast<int>(rank)}});
      }
    }
  }
  for (uint32_t i = 0; i < examples[0].attrs.size(); ++i) columns.push_back({{Term::Owner::kAttribute, i}});
  for (Column& column : columns) {
    for (const Case& example : examples) {
      if (column.values.emplace_back(ValueOf(column.term, example))) column.distinct.insert(*column.values.back());
    }
  }
  std::erase_if(columns, [](const Column& column) { return column.distinct.empty(); });
  return columns;
}

// An equality, with its factor, or else that `subject` is a multiple of `other`.
std::optional<Relation> RelationBetween(const Column& subject, const Column& other) {
  std::set<int64_t> factors;
  std::set<int64_t> bases;
  for (size_t i = 0; i < subject.values.size(); ++i) {
    if (!subject.values[i] || !other.values[i]) continue;
    const int64_t value = *subject.values[i];
    const int64_t base = *other.values[i];
    if (base <= 0 || value <= 0 || value % base != 0) return std::nullopt;
    factors.insert(value / base);
    bases.insert(base);
  }
  if (bases.empty() || *bases.rbegin() == 1) return std::nullopt;
  if (factors.size() > 1) {
    if (bases.size() < kValuesForMultiple) return std::nullopt;
    return Relation{.kind = Relation::Kind::kMultiple, .subject = subject.term, .other = other.term};
  }
  const int64_t factor = *factors.begin();
  // One pair of values has some factor anyway, and two dims of one tensor are often equal in a seed.
  const bool may_be_chance = factor != 1 || subject.term.SameOwner(other.term);
  if (factor > kMaxFactor || (may_be_chance && bases.size() < 3)) return std::nullopt;
  return Relation{.kind = Relation::Kind::kEqual, .subject = subject.term, .other = other.term, .values = {factor}};
}

int DimsAfter(const Term& term) { return term.dim < 0 ? 0 : term.rank - 1 - term.dim; }

void AddNumberCandidates(const std::vector<Column>& columns, std::vector<Relation>& candidates) {
  using enum Relation::Kind;
  std::vector<Relation> weaker;
  for (const Column& subject : columns) {
    const Dims values(subject.distinct.begin(), subject.distinct.end());
    const Relation fixed{.kind = kFixed, .subject = subject.term, .values = values};
    if (values.size() == 1) candidates.push_back(fixed);
    std::vector<Relation> equalities;
    for (const Column& other : columns) {
      const bool same_dim = subject.term.SameOwner(other.term) && subject.term.rank != other.term.rank;
      const auto relation = &other == &subject || same_dim ? std::nullopt : RelationBetween(subject, other);
      if (!relation || (relation->kind == kEqual && relation->values[0] == 1 && &other > &subject)) continue;
      (relation->kind == kEqual ? equalities : weaker).push_back(*relation);
    }
    // Where a seed's dims are all equal, the one at the same distance from the end is the likeliest partner.
    const auto aligned = [&](const Relation& it) { return DimsAfter(it.other) == DimsAfter(subject.term); };
    std::ranges::copy_if(equalities, std::back_inserter(candidates), aligned);
    std::ranges::remove_copy_if(equalities, std::back_inserter(candidates), aligned);
    if (values.size() > 1 && values.size() <= kMaxFixedValues) candidates.push_back(fixed);
    const int64_t divisor =
        values[0] <= 0 ? 1 : std::reduce(values.begin(), values.end(), int64_t{0}, std::gcd<int64_t, int64_t>);
    if (divisor > 1 && values.size() >= kValuesForMultiple)
      weaker.push_back({.kind = kAligned, .subject = subject.term, .values = {divisor}});
  }
  std::ranges::move(weaker, std::back_inserter(candidates));
}

void AddPortCandidates(const OpSignature& signature, const std::vector<Term>& ports, const std::vector<Case>& examples,
                       std::vector<Relation>& candidates) {
  using enum Relation::Kind;
  const auto is_optional = [&](const Term& port) {
    return port.owner == Term::Owner::kInput && port.index < signature.inputs.size() &&
           signature.inputs[port.index].presence == Presence::kOptional;
  };
  const auto add_if_kept = [&](const Relation& relation) {
    if (std::ranges::all_of(examples, [&](const Case& it) { return Holds(relation, it); }) &&
        std::ranges::any_of(examples, [&](const Case& it) { return BearsOn(relation, it); })) {
      candidates.push_back(relation);
    }
  };
  for (const Term& port : ports) {
    for (const Term& earlier : std::span(ports.data(), &port)) {
      add_if_kept({.kind = kSameShape, .subject = port, .other = earlier});
      const bool is_ever_absent =
          std::ranges::any_of(examples, [&](const Case& it) { return TensorOf(port, it) == nullptr; });
      if (is_optional(port) && is_optional(earlier) && is_ever_absent)
        add_if_kept({.kind = kTogether, .subject = port, .other = earlier});
    }
    const std::set<int64_t> ranks = RanksOf(port, examples);
    if (!ranks.empty() && ranks.size() <= kMaxFixedRanks) {
      candidates.push_back({.kind = kRank, .subject = port, .values = {ranks.begin(), ranks.end()}});
    }
  }
}

}  // namespace

bool BearsOn(const Relation& relation, const Case& bound_case) {
  using enum Relation::Kind;
  const bool has_tensor = TensorOf(relation.subject, bound_case) != nullptr;
  switch (relation.kind) {
    case kRank: return has_tensor;
    case kSameShape:
    case kTogether: return has_tensor && TensorOf(relation.other, bound_case) != nullptr;
    case kEqual:
    case kMultiple: return ValueOf(relation.subject, bound_case) && ValueOf(relation.other, bound_case);
    default: return ValueOf(relation.subject, bound_case).has_value();
  }
}

std::vector<Relation> FindCandidates(const OpSignature& signature, const std::vector<Case>& examples) {
  std::vector<Relation> candidates;
  if (examples.empty()) return candidates;
  const std::vector<Term> ports = PortsOf(signature, examples[0]);
  AddPortCandidates(signature, ports, examples, candidates);
  AddNumberCandidates(ColumnsOf(ports, examples), candidates);
  return candidates;
}

}  // namespace tilecheck

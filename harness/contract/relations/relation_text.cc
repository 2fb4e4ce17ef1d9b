#include "harness/contract/relations/relation_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tilecheck {
namespace {

std::string TermText(const Term& term, const Case& names) {
  std::string name = NameOf(term, names);
  if (term.owner == Term::Owner::kAttribute) return name;
  return term.dim == -1 ? name + ".last" : fmt::format("{}.dim{}", name, term.dim);
}

bool GivesAValue(const Relation& relation) {
  using enum Relation::Kind;
  return relation.kind == kFixed || relation.kind == kAligned || relation.kind == kEqual || relation.kind == kMultiple;
}

// What stands to the right of "subject =".
std::string ValueText(const Relation& relation, const Case& names) {
  using enum Relation::Kind;
  if (relation.kind == kFixed) return fmt::format("{}", fmt::join(relation.values, " or "));
  if (relation.kind == kAligned) return fmt::format("n * {}", relation.values[0]);
  const std::string other = TermText(relation.other, names);
  if (relation.kind == kMultiple) return "n * " + other;
  return relation.values[0] == 1 ? other : fmt::format("{} * {}", relation.values[0], other);
}

const char* EvidenceText(Evidence evidence) {
  return evidence == Evidence::kChecks ? "" : "  (unchecked; from the seeds)";
}

Case NamesOnly(const OpSignature& signature) {
  Case names;
  for (const PortSpec& spec : signature.inputs) names.inputs.push_back({spec.name});
  for (const PortSpec& spec : signature.outputs) names.outputs.push_back({spec.name});
  for (const AttrSpec& spec : signature.attrs) names.attrs.push_back({spec.name, false});
  return names;
}

// Takes from `left` the relations that give the dims of `port` at this rank, and writes them as one shape.
std::string TakeShape(Term port, int rank, std::vector<Relation>& left, const Case& names) {
  std::vector<std::string> dims(static_cast<size_t>(rank), "_");
  Evidence weakest = Evidence::kChecks;
  for (auto relation = left.begin(); relation != left.end();) {
    const Term& subject = relation->subject;
    const bool fits = subject.rank == rank || (subject.rank == Term::kAnyRank && rank > 0);
    const auto at = static_cast<size_t>(subject.dim < 0 ? rank + subject.dim : subject.dim);
    if (!GivesAValue(*relation) || !subject.SameOwner(port) || !fits || at >= dims.size() || dims[at] != "_") {
      ++relation;
      continue;
    }
    dims[at] = ValueText(*relation, names);
    weakest = std::max(weakest, relation->evidence);
    relation = left.erase(relation);
  }
  return fmt::format("{} = [{}]{}", NameOf(port, names), fmt::join(dims, ", "), EvidenceText(weakest));
}

}  // namespace

std::string ConditionOf(const Relation& relation, const Case& names) {
  using enum Relation::Kind;
  const std::string name = NameOf(relation.subject, names);
  const std::string other_name = NameOf(relation.other, names);
  const auto is_any_of = [&](const std::string& number) {
    return fmt::format("{} == {}", number, fmt::join(relation.values, " || " + number + " == "));
  };
  if (relation.kind == kRank) return is_any_of(name + ".rank");
  if (relation.kind == kTogether) return fmt::format("{}.present == {}.present", name, other_name);
  if (relation.kind == kSameShape) return fmt::format("{}.shape == {}.shape", name, other_name);
  // A dim is meant only at its tensor's rank, so the condition holds at any other.
  std::string other_ranks;
  const auto number_of = [&](const Term& term) {
    std::string owner = NameOf(term, names);
    if (term.owner == Term::Owner::kAttribute) return owner;
    other_ranks +=
        term.rank == Term::kAnyRank ? owner + ".rank == 0 || " : fmt::format("{}.rank != {} || ", owner, term.rank);
    return fmt::format("{}.shape[{}]", owner, term.dim);
  };
  const std::string subject = number_of(relation.subject);
  std::string condition;
  if (relation.kind == kFixed) {
    condition = is_any_of(subject);
  } else if (relation.kind == kEqual) {
    const std::string factor = relation.values[0] == 1 ? "" : fmt::format("{} * ", relation.values[0]);
    condition = fmt::format("{} == {}{}", subject, factor, number_of(relation.other));
  } else {
    const std::string divisor =
        relation.kind == kAligned ? std::to_string(relation.values[0]) : number_of(relation.other);
    condition = fmt::format("{} % {} == 0", subject, divisor);
  }
  return other_ranks + condition;
}

std::string Describe(const Relation& relation, const Case& bound_case) {
  using enum Relation::Kind;
  if (GivesAValue(relation)) return TermText(relation.subject, bound_case) + " = " + ValueText(relation, bound_case);
  const std::string name = NameOf(relation.subject, bound_case);
  switch (relation.kind) {
    case kRank: return fmt::format("{} at rank {}", name, fmt::join(relation.values, " or "));
    case kSameShape: return fmt::format("{} = the shape of {}", name, NameOf(relation.other, bound_case));
    default: return fmt::format("{} together with {}", name, NameOf(relation.other, bound_case));
  }
}

std::vector<std::string> Describe(const Relations& relations, const OpSignature& signature) {
  const Case names = NamesOnly(signature);
  std::vector<Relation> left = relations.list;
  std::vector<std::string> lines;
  // A tensor with one rank is written as a shape even if all its dims are free.
  std::set<std::pair<Term, int>> shapes;
  for (const Relation& relation : relations.list) {
    const Term port{relation.subject.owner, relation.subject.index};
    if (relation.kind == Relation::Kind::kRank && relation.values.size() == 1) {
      shapes.insert({port, static_cast<int>(relation.values[0])});
      if (relation.evidence == Evidence::kChecks) std::erase(left, relation);
    } else if (GivesAValue(relation) && relation.subject.rank != Term::kAnyRank) {
      shapes.insert({port, relation.subject.rank});
    }
  }
  lines.reserve(shapes.size() + left.size());
  for (const auto& [port, rank] : shapes) lines.push_back(TakeShape(port, rank, left, names));
  for (const Relation& relation : left) lines.push_back(Describe(relation, names) + EvidenceText(relation.evidence));
  return lines;
}

}  // namespace tilecheck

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
  if (evidence == Evidence::kChecks) return "";
  return evidence == Evidence::kSeeds ? "  (unchecked; from the seeds)" : "  (unchecked; from the names)";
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

std::string Describe(const Relation& relation, const Case& bound_case) {
  using enum Relation::Kind;
  if (GivesAValue(relation)) return TermText(relation.subject, bound_case) + " = " + ValueText(relation, bound_case);
  const std::string name = NameOf(relation.subject, bound_case);
  switch (relation.kind) {
    case kRank: return fmt::format("{} at rank {}", name, fmt::join(relation.values, " or "));
    case kSameShape: return fmt::format("{} = the shape of {}", name, NameOf(relation.other, bound_case));
    case kTogether: return fmt::format("{} together with {}", name, NameOf(relation.other, bound_case));
    case kParameter: return name + " at one value for each row or channel";
    case kCompanion: return name + " no larger than the data, and empty only with it";
    case kAxes: return name + " within the rank, with no axis twice";
    case kNotNegative: return name + " >= 0";
    default: return name + " >= 1";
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

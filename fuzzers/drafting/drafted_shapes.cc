#include "fuzzers/drafting/drafted_shapes.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/contract/bound_contract.h"
#include "harness/contract/relations/relation_text.h"

namespace tilecheck {
namespace {

using RelationKind = Relation::Kind;

Term OwnerOf(const Term& term) { return {term.owner, term.index}; }

bool TiesTwoNumbers(const Relation& relation) {
  return relation.kind == RelationKind::kEqual || relation.kind == RelationKind::kMultiple;
}

class ShapeDrafter {
 public:
  explicit ShapeDrafter(const DraftSources& sources) : sources_(sources), names_(PlainCall(sources.signature)) {
    for (const char* key : {"sizes", "inputs", "attrs", "outputs"}) draft_.form[key] = Json::object();
    draft_.form["where"] = Json::array();
  }

  DraftedShapes Draft() {
    const std::vector<Relation>& relations = sources_.relations.list;
    for (const Relation& relation : relations) NoteShapeOfPort(relation);
    for (const Relation& relation : relations) JoinEqualNumbers(relation);
    for (const Relation& relation : relations) Write(relation);
    for (const Term& port : ports_) WriteShape(port);
    for (const auto& [place, leader] : leaders_) WriteSize(place);
    return std::move(draft_);
  }

 private:
  // The port whose shape this one has.
  Term ModelOf(Term port) const {
    while (same_shapes_.contains(port)) port = same_shapes_.at(port);
    return port;
  }

  std::optional<int> OnlyRankOf(const Term& port) const {
    const auto ranks = ranks_.find(ModelOf(port));
    return ranks != ranks_.end() && ranks->second.size() == 1 ? std::optional(ranks->second[0]) : std::nullopt;
  }

  void NoteShapeOfPort(const Relation& relation) {
    if (relation.kind == RelationKind::kTogether) return;
    const bool has_other = TiesTwoNumbers(relation) || relation.kind == RelationKind::kSameShape;
    for (const Term& term : {relation.subject, has_other ? relation.other : relation.subject}) {
      if (term.owner != Term::Owner::kAttribute) ports_.insert(OwnerOf(term));
    }
    const Term subject = OwnerOf(relation.subject);
    if (relation.kind == RelationKind::kRank) ranks_.emplace(subject, relation.values);
    if (relation.kind == RelationKind::kSameShape) same_shapes_.emplace(subject, OwnerOf(relation.other));
    if (relation.evidence == Evidence::kSeeds) unchecked_.insert(subject);
  }

  // The one term by which this dim or attribute goes, if a shape can give it a name.
  std::optional<Term> PlaceOf(const Term& term) const {
    if (term.owner == Term::Owner::kAttribute) return OwnerOf(term);
    Term place = ModelOf(OwnerOf(term));
    const std::optional<int> rank = OnlyRankOf(place);
    if (rank ? *rank == 0 || (term.rank != Term::kAnyRank && term.rank != *rank) : term.dim != -1) return std::nullopt;
    place.dim = rank && term.dim < 0 ? *rank + term.dim : term.dim;
    return place;
  }

  Term LeaderOf(Term place) {
    while (leaders_.try_emplace(place, place).first->second != place) place = leaders_[place];
    return place;
  }

  // An attribute leads, since its name means something. Otherwise the earliest dim does.
  void JoinEqualNumbers(const Relation& relation) {
    if (relation.kind != RelationKind::kEqual || relation.values[0] != 1) return;
    const auto subject = PlaceOf(relation.subject);
    const auto other = PlaceOf(relation.other);
    if (!subject || !other) return;
    const auto order = [](const Term& term) { return std::pair(term.owner != Term::Owner::kAttribute, term); };
    const auto [first, second] = std::ranges::minmax({LeaderOf(*subject), LeaderOf(*other)}, {}, order);
    leaders_[second] = first;
  }

  std::string NameOfSize(const Term& place) {
    const Term leader = LeaderOf(place);
    std::string owner = NameOf(leader, names_);
    if (leader.owner == Term::Owner::kAttribute) return owner;
    return leader.dim < 0 ? owner + "_last" : fmt::format("{}_dim{}", owner, leader.dim);
  }

  void AddCondition(const std::string& condition) {
    if (std::ranges::count(draft_.form["where"], Json(condition)) == 0) draft_.form["where"].push_back(condition);
  }

  void Write(const Relation& relation) {
    using enum Relation::Kind;
    if (relation.kind == kRank || relation.kind == kSameShape) return;
    const auto subject = relation.kind == kTogether ? std::nullopt : PlaceOf(relation.subject);
    const auto other = TiesTwoNumbers(relation) ? PlaceOf(relation.other) : subject;
    if (!subject || !other) return AddCondition(ConditionOf(relation, names_));
    const std::string name = NameOfSize(*subject);
    if (relation.kind == kFixed) {
      rules_[name] = relation.values;
    } else if (relation.kind == kAligned) {
      rules_.try_emplace(name, Json{{"step", relation.values[0]}});
    } else if (name != NameOfSize(*other)) {
      in_conditions_.insert({name, NameOfSize(*other)});
      AddCondition(relation.kind == kMultiple
                       ? fmt::format("{} % {} == 0", name, NameOfSize(*other))
                       : fmt::format("{} == {} * {}", name, relation.values[0], NameOfSize(*other)));
    }
  }

  // A dim that has one value, and that nothing else needs a name for, is written as that number.
  bool IsOneNumber(const Term& place) {
    const std::string name = NameOfSize(place);
    return LeaderOf(place).owner != Term::Owner::kAttribute && rules_.contains(name) && rules_[name].is_array() &&
           rules_[name].size() == 1 && !in_conditions_.contains(name);
  }

  void WriteShape(const Term& port) {
    Term model = ModelOf(port);
    Json shape = Json::array();
    const auto add_dim = [&](int dim) {
      const Term place{model.owner, model.index, dim};
      shape.push_back(IsOneNumber(place) ? rules_[NameOfSize(place)][0] : Json(NameOfSize(place)));
    };
    if (const std::optional<int> rank = OnlyRankOf(model)) {
      for (int dim = 0; dim < *rank; ++dim) add_dim(dim);
    } else {
      const bool names_last = leaders_.contains({model.owner, model.index, -1});
      const std::string group = fmt::format("*{}_{}", NameOf(model, names_), names_last ? "rows" : "dims");
      shape.push_back(group);
      if (names_last) add_dim(-1);
      Dims ranks = ranks_.contains(model) ? ranks_[model] : Dims{};
      for (int64_t& rank : ranks) rank = std::max<int64_t>(rank - (names_last ? 1 : 0), 0);
      if (!ranks.empty()) draft_.form["sizes"][group] = {{"rank", ranks}};
    }
    Json& rule = draft_.form[port.owner == Term::Owner::kInput ? "inputs" : "outputs"][NameOf(port, names_)];
    rule["shape"] = shape;
    if (unchecked_.contains(port)) rule["comment"] = "as in the given calls; tiling does not check it";
  }

  // A size is at least 1 unless the contract says otherwise, which it must where a known call has less.
  int64_t LeastKnownValue(const Term& place) const {
    int64_t least = 1;
    for (const Case& call : place.owner == Term::Owner::kAttribute ? sources_.accepted : sources_.given) {
      least = std::min(least, ValueOf(place, call).value_or(1));
    }
    return least;
  }

  void WriteSize(const Term& place) {
    const std::string name = NameOfSize(place);
    const bool is_attribute = place.owner == Term::Owner::kAttribute;
    if (LeaderOf(place) != place) {
      if (is_attribute) draft_.form["attrs"][NameOf(place, names_)] = name;
      return;
    }
    if (IsOneNumber(place)) return;
    Json rule = rules_.contains(name) ? rules_[name] : Json::object();
    if (rule.is_object()) {
      draft_.unlimited[name] = place;
      if (LeastKnownValue(place) < 1) rule["min"] = LeastKnownValue(place);
    }
    if (!rule.empty()) draft_.form[is_attribute ? "attrs" : "sizes"][name] = rule;
  }

  const DraftSources& sources_;
  Case names_;
  std::set<Term> ports_;
  std::set<Term> unchecked_;
  std::map<Term, Term> same_shapes_;
  std::map<Term, Dims> ranks_;
  std::map<Term, Term> leaders_;  // Of each place that has been named. Equal places come to one leader.
  std::map<std::string, Json> rules_;
  std::set<std::string> in_conditions_;
  DraftedShapes draft_;
};

}  // namespace

DraftedShapes DraftShapes(const DraftSources& sources) { return ShapeDrafter(sources).Draft(); }

}  // namespace tilecheck

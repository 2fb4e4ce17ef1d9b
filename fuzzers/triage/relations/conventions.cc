#include "fuzzers/triage/relations/conventions.h"

#include <algorithm>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

using Words = std::initializer_list<std::string_view>;

bool HoldsAny(const std::string& folded, Words words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return folded.find(word) != std::string::npos; });
}

bool IsAny(const std::string& folded, Words words) { return std::ranges::count(words, folded) != 0; }

bool NamesAxes(const std::string& folded) {
  return folded.ends_with("axis") || IsAny(folded, {"axes", "dim", "dims", "perm", "dimension", "splitdim", "concatdim",
                                                    "reducedim", "sortdim", "startdim", "enddim", "activatedim"});
}

bool NamesAParameter(const std::string& folded) {
  return HoldsAny(folded,
                  {"gamma", "beta", "bias", "scale", "zeropoint", "smooth", "rstd", "variance", "quantoffset"}) ||
         folded.ends_with("mean");
}

bool NamesACompanion(const std::string& folded) {
  return HoldsAny(folded, {"seqlen", "lengths", "grouplist", "groupindex", "startloc", "offsets", "slotmapping",
                           "rowidx", "blocktable"}) ||
         folded.ends_with("lens");
}

bool NamesACount(const std::string& folded) {
  const auto ends_with = [&](std::string_view word) { return folded.ends_with(word); };
  return IsAny(folded, {"k", "topk", "groups", "bins"}) || folded.starts_with("num") ||
         std::ranges::any_of(Words{"num", "count", "size", "heads", "ratio", "dim", "length", "batch", "tokens", "rows",
                                   "experts", "seqlen", "stride"},
                             ends_with);
}

bool NamesLengths(const std::string& folded) {
  return IsAny(folded, {"paddings", "padding", "pads", "crops", "multiples", "repeats", "num", "outputsize"});
}

// The default stands for itself whatever it is: 0 or -1 often mean "none" or "all".
Dims DefaultOf(const AttrSpec& spec) {
  if (!spec.default_value) return {};
  if (const auto* list = std::get_if<Dims>(&*spec.default_value)) return *list;
  const auto* number = std::get_if<int64_t>(&*spec.default_value);
  return number != nullptr ? Dims{*number} : Dims{};
}

}  // namespace

std::vector<Relation> RelationsFromNames(const OpSignature& signature, const std::vector<DimName>& dim_names) {
  using enum Relation::Kind;
  std::vector<Relation> relations;
  const auto add = [&](Relation::Kind kind, Term subject, Dims values = {}, Term other = {}) {
    relations.push_back({kind, Evidence::kNames, subject, other, std::move(values)});
  };
  for (const DimName& dim : dim_names) {
    const auto first = std::ranges::find_if(
        dim_names, [&](const DimName& other) { return other.name == dim.name && other.term.index < dim.term.index; });
    if (first != dim_names.end()) add(kEqual, dim.term, {1}, first->term);
  }
  // The first input is the data, whatever it is called.
  for (uint32_t i = 1; i < signature.inputs.size(); ++i) {
    const PortSpec& spec = signature.inputs[i];
    const std::string name = FoldName(spec.name);
    const Term port{Term::Owner::kInput, i};
    if (spec.NeedsValue()) {
      if (NamesAxes(name)) add(kAxes, port);
      if (NamesLengths(name)) add(kNotNegative, port);
    } else if (NamesAParameter(name)) {
      add(kParameter, port);
    } else if (name.ends_with("weight")) {
      // A weight of several dims is a matrix or a filter, with sizes of its own.
      add(kParameter, {port.owner, port.index, 0, 1});
    } else if (NamesACompanion(name)) {
      add(kCompanion, port);
    }
  }
  for (uint32_t i = 0; i < signature.attrs.size(); ++i) {
    const AttrSpec& spec = signature.attrs[i];
    const std::string name = FoldName(spec.name);
    const Term attribute{Term::Owner::kAttribute, i};
    if (NamesAxes(name) && (spec.type == AttrType::kInt || spec.type == AttrType::kListInt)) {
      add(kAxes, attribute, DefaultOf(spec));
    } else if (NamesACount(name) && spec.type == AttrType::kInt) {
      add(kPositive, attribute, DefaultOf(spec));
    } else if (NamesLengths(name) && spec.type == AttrType::kListInt) {
      add(kNotNegative, attribute, DefaultOf(spec));
    }
  }
  return relations;
}

}  // namespace tilecheck

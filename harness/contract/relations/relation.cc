#include "harness/contract/relations/relation.h"

#include <algorithm>

namespace tilecheck {
namespace {

const Port* PortOf(const Term& term, const Case& bound_case) {
  if (term.owner == Term::Owner::kAttribute) return nullptr;
  const std::vector<Port>& ports = term.owner == Term::Owner::kInput ? bound_case.inputs : bound_case.outputs;
  return term.index < ports.size() ? &ports[term.index] : nullptr;
}

bool HoldsBetweenNumbers(const Relation& relation, const Case& bound_case) {
  using enum Relation::Kind;
  const std::optional<int64_t> subject = ValueOf(relation.subject, bound_case);
  if (!subject) return true;
  if (relation.kind == kFixed) return std::ranges::count(relation.values, *subject) != 0;
  if (relation.kind == kAligned) return *subject % relation.values[0] == 0;
  const std::optional<int64_t> other = ValueOf(relation.other, bound_case);
  if (!other) return true;
  if (relation.kind == kMultiple) return *other > 0 ? *subject % *other == 0 : *subject == 0;
  return __int128_t{*subject} == __int128_t{*other} * relation.values[0];
}

}  // namespace

const Tensor* TensorOf(const Term& term, const Case& bound_case) {
  const Port* port = PortOf(term, bound_case);
  if (port == nullptr || port->tensors.empty()) return nullptr;
  const Tensor& tensor = port->tensors[0];
  return tensor.infer_shape || tensor.is_null ? nullptr : &tensor;
}

std::optional<int64_t> ValueOf(const Term& term, const Case& bound_case) {
  if (term.owner == Term::Owner::kAttribute) {
    if (term.index >= bound_case.attrs.size()) return std::nullopt;
    const auto* number = std::get_if<int64_t>(&bound_case.attrs[term.index].value);
    return number != nullptr ? std::optional(*number) : std::nullopt;
  }
  const Tensor* tensor = TensorOf(term, bound_case);
  if (tensor == nullptr) return std::nullopt;
  const Dims& shape = tensor->OriginShape();
  const int64_t at = term.dim < 0 ? std::ssize(shape) + term.dim : term.dim;
  if ((term.rank != Term::kAnyRank && term.rank != std::ssize(shape)) || at < 0 || at >= std::ssize(shape)) {
    return std::nullopt;
  }
  return shape[static_cast<size_t>(at)];
}

std::string NameOf(const Term& term, const Case& bound_case) {
  const Port* port = PortOf(term, bound_case);
  const bool is_attribute = term.owner == Term::Owner::kAttribute && term.index < bound_case.attrs.size();
  std::string name = port != nullptr ? port->name : is_attribute ? bound_case.attrs[term.index].name : "";
  if (!name.empty()) return name;
  constexpr const char* kOwners[] = {"input", "output", "attribute"};
  return kOwners[static_cast<size_t>(term.owner)] + std::to_string(term.index);
}

std::string ModeOf(const Case& bound_case) {
  std::string mode;
  for (const Attribute& attr : bound_case.attrs) {
    if (const auto* text = std::get_if<std::string>(&attr.value)) mode.append(*text).push_back('\n');
  }
  return mode;
}

const Port* LeadingInput(const Case& bound_case) {
  const auto found = std::ranges::find_if(
      bound_case.inputs, [](const Port& port) { return !port.tensors.empty() && !port.tensors[0].value; });
  return found == bound_case.inputs.end() ? nullptr : &*found;
}

bool Holds(const Relation& relation, const Case& bound_case) {
  using enum Relation::Kind;
  const Tensor* tensor = TensorOf(relation.subject, bound_case);
  switch (relation.kind) {
    case kRank: return tensor == nullptr || std::ranges::count(relation.values, std::ssize(tensor->OriginShape())) != 0;
    case kSameShape: {
      const Tensor* other = TensorOf(relation.other, bound_case);
      return tensor == nullptr || other == nullptr || tensor->OriginShape() == other->OriginShape();
    }
    case kTogether: return (tensor == nullptr) == (TensorOf(relation.other, bound_case) == nullptr);
    default: return HoldsBetweenNumbers(relation, bound_case);
  }
}

std::vector<std::string> UnrelatedPorts(const Relations& relations, const Case& bound_case) {
  using enum Relation::Kind;
  std::vector<std::string> names;
  for (const Term::Owner owner : {Term::Owner::kInput, Term::Owner::kOutput}) {
    const std::vector<Port>& ports = owner == Term::Owner::kInput ? bound_case.inputs : bound_case.outputs;
    for (uint32_t index = 0; index < ports.size(); ++index) {
      const Term port{owner, index};
      const Tensor* tensor = TensorOf(port, bound_case);
      if (tensor == nullptr || tensor->value || &ports[index] == LeadingInput(bound_case)) continue;
      const bool related = std::ranges::any_of(relations.list, [&](const Relation& relation) {
        const bool ties_two = relation.kind == kEqual || relation.kind == kMultiple || relation.kind == kSameShape;
        if (relation.subject.SameOwner(port)) return ties_two || relation.kind == kFixed;
        return ties_two && relation.other.SameOwner(port);
      });
      if (!related) names.push_back(NameOf(port, bound_case));
    }
  }
  return names;
}

}  // namespace tilecheck

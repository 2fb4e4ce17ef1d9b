#include "harness/contract/relations/relation.h"

#include <algorithm>

namespace tilecheck {
namespace {

const Port* PortOf(const Term& term, const Case& bound_case) {
  if (term.owner == Term::Owner::kAttribute) return nullptr;
  const std::vector<Port>& ports = term.owner == Term::Owner::kInput ? bound_case.inputs : bound_case.outputs;
  return term.index < ports.size() ? &ports[term.index] : nullptr;
}

int64_t ElementsOf(const Tensor& tensor) { return ElementCount(tensor.OriginShape()).value_or(INT64_MAX); }

// Whether `test` holds for a tensor with a known shape, other than `skipped`.
template <class Test>
bool AnyOtherTensor(const Case& bound_case, const Tensor* skipped, Test test) {
  bool any = false;
  const auto visit = [&](const Tensor& tensor) {
    any = any || (&tensor != skipped && !tensor.infer_shape && !tensor.is_null && test(tensor));
  };
  ForEachTensor(bound_case.inputs, visit);
  ForEachTensor(bound_case.outputs, visit);
  return any;
}

bool IsProductOfAdjacentDims(int64_t count, const Dims& shape) {
  for (size_t first = 0; first < shape.size(); ++first) {
    int64_t product = 1;
    for (size_t last = first; last < shape.size() && !__builtin_mul_overflow(product, shape[last], &product); ++last) {
      if (product == count) return true;
    }
  }
  return false;
}

// One more is allowed because a list of offsets ends with the total.
bool IsCompanion(const Tensor& tensor, const Case& bound_case) {
  const int64_t count = ElementsOf(tensor);
  return AnyOtherTensor(bound_case, &tensor, [&](const Tensor& other) {
    return count == 0 ? ElementsOf(other) == 0 : !other.value && count - 1 <= ElementsOf(other);
  });
}

// A parameter of several dims, such as a scale for each group of channels, is only bounded.
bool IsParameter(const Tensor& tensor, const Case& bound_case) {
  const int64_t count = ElementsOf(tensor);
  if (count == 1) return true;
  if (count == 0) return IsCompanion(tensor, bound_case);
  const Tensor* leading = LeadingInput(bound_case)->tensors.data();
  return AnyOtherTensor(bound_case, &tensor, [&](const Tensor& other) {
    // Two parameters, such as a scale and its offset, do not vouch for each other.
    if (&other != leading && other.OriginShape() == tensor.OriginShape()) return false;
    if (tensor.OriginShape().size() > 1) return !other.value && count <= ElementsOf(other);
    return IsProductOfAdjacentDims(count, other.OriginShape());
  });
}

Dims IntegersNamedBy(const Term& term, const Case& bound_case) {
  if (const Tensor* tensor = TensorOf(term, bound_case)) return IntegersOf(*tensor);
  if (term.owner != Term::Owner::kAttribute || term.index >= bound_case.attrs.size()) return {};
  const AttrValue& value = bound_case.attrs[term.index].value;
  if (const auto* list = std::get_if<Dims>(&value)) return *list;
  if (const auto* number = std::get_if<int64_t>(&value)) return {*number};
  return {};
}

bool AreAxes(Dims axes, const Case& bound_case) {
  int64_t rank = 1;
  ForEachTensor(bound_case.inputs,
                [&](const Tensor& tensor) { rank = std::max(rank, std::ssize(tensor.OriginShape())); });
  for (int64_t& axis : axes) {
    if (axis < -rank || axis >= rank) return false;
    if (axis < 0) axis += rank;
  }
  std::ranges::sort(axes);
  return std::ranges::adjacent_find(axes) == axes.end();
}

bool HoldsBetweenNumbers(const Relation& relation, const Case& bound_case) {
  using enum Relation::Kind;
  const std::optional<int64_t> subject = ValueOf(relation.subject, bound_case);
  if (!subject) return true;
  if (relation.kind == kFixed) return std::ranges::count(relation.values, *subject) != 0;
  if (relation.kind == kAligned) return *subject % relation.values[0] == 0;
  if (relation.kind == kPositive) return *subject > 0 || std::ranges::count(relation.values, *subject) != 0;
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
    case kParameter:
    case kCompanion: {
      const Port* leading = LeadingInput(bound_case);
      if (tensor == nullptr || leading == nullptr || tensor == leading->tensors.data()) return true;
      if (relation.subject.rank != Term::kAnyRank && !ValueOf(relation.subject, bound_case)) return true;
      return relation.kind == kParameter ? IsParameter(*tensor, bound_case) : IsCompanion(*tensor, bound_case);
    }
    case kAxes: {
      const Dims axes = IntegersNamedBy(relation.subject, bound_case);
      return axes == relation.values || AreAxes(axes, bound_case);
    }
    case kNotNegative: {
      const Dims lengths = IntegersNamedBy(relation.subject, bound_case);
      return lengths == relation.values || std::ranges::all_of(lengths, [](int64_t length) { return length >= 0; });
    }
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

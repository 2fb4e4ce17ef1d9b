#include "harness/property/domain.h"

namespace tilecheck {
namespace {

using PortKind = Domain::PortRule::Kind;

// An input and an output may share a name.
template <class Rule>
bool Replaces(const Rule& rule, const Rule& earlier) {
  if constexpr (std::is_same_v<Rule, Domain::PortRule>) {
    if ((rule.kind == PortKind::kOutput) != (earlier.kind == PortKind::kOutput)) return false;
  }
  return rule.name == earlier.name;
}

template <class Rule>
Domain With(Domain domain, std::vector<Rule> Domain::* rules, Rule rule) {
  // A later rule replaces an earlier one, so that one domain can be derived from another.
  if constexpr (requires { rule.name; })
    std::erase_if(domain.*rules, [&](const Rule& other) { return Replaces(rule, other); });
  (domain.*rules).push_back(std::move(rule));
  return domain;
}

}  // namespace

Domain Domain::Input(const std::string& name, Shape shape) const {
  return With(*this, &Domain::ports, {name, PortKind::kInput, std::move(shape)});
}

Domain Domain::Optional(const std::string& name, Shape shape) const {
  return With(*this, &Domain::ports, {name, PortKind::kOptional, std::move(shape)});
}

Domain Domain::List(const std::string& name, Dim count, Shape shape) const {
  return With(*this, &Domain::ports, {name, PortKind::kInput, std::move(shape), std::move(count)});
}

Domain Domain::Constant(const std::string& name, Shape elements) const {
  return With(*this, &Domain::ports, {name, PortKind::kConstant, std::move(elements)});
}

Domain Domain::Scalar(const std::string& name, Dim value) const {
  return With(*this, &Domain::ports, {name, PortKind::kScalar, {std::move(value)}});
}

Domain Domain::Output(const std::string& name, Shape shape) const {
  return With(*this, &Domain::ports, {name, PortKind::kOutput, std::move(shape)});
}

Domain Domain::Dtypes(const std::string& name, std::vector<std::string> allowed) const {
  return With(*this, &Domain::dtypes, {name, std::move(allowed)});
}

Domain Domain::Formats(const std::string& name, std::vector<std::string> allowed) const {
  return With(*this, &Domain::formats, {name, std::move(allowed)});
}

Domain Domain::Attr(const std::string& name, const Value& value) const { return AttrOneOf(name, {value}); }

Domain Domain::Attr(const std::string& name, Dim value) const {
  return With(*this, &Domain::attrs, {.name = name, .numbers = {std::move(value)}});
}

Domain Domain::AttrOneOf(const std::string& name, std::initializer_list<Value> values) const {
  AttrRule rule{name};
  for (const Value& choice : values) rule.choices.push_back(choice.value);
  return With(*this, &Domain::attrs, std::move(rule));
}

Domain Domain::AttrList(const std::string& name, Shape elements) const {
  return With(*this, &Domain::attrs, {.name = name, .numbers = std::move(elements), .is_list = true});
}

Domain Domain::AnyDeterminism() const {
  Domain domain = *this;
  domain.any_determinism = true;
  return domain;
}

Domain Domain::Profiles(std::vector<std::string> names) const {
  Domain domain = *this;
  domain.profiles = std::move(names);
  return domain;
}

Domain Domain::Where(std::function<bool(const Inputs&)> keep) const {
  return With(*this, &Domain::filters, std::move(keep));
}

}  // namespace tilecheck

#include "harness/property/bound_domain.h"

#include <algorithm>
#include <utility>

#include "harness/model/bind.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "harness/property/dim_matching.h"

namespace tilecheck {
namespace {

using PortKind = Domain::PortRule::Kind;

constexpr int64_t kMaxListLength = 4096;

template <class T>
bool Among(const std::vector<T>& values, const T& value) {
  return std::ranges::find(values, value) != values.end();
}

const PortSpec& SpecOf(const OpSignature& signature, const std::string& name) {
  for (const auto* specs : {&signature.inputs, &signature.outputs}) {
    if (const PortSpec* spec = FindNamed(*specs, name)) return *spec;
  }
  std::vector<std::string> known = NamesOf(signature.inputs);
  std::ranges::copy(NamesOf(signature.outputs), std::back_inserter(known));
  throw InputError(UnknownName("tensor", name, known));
}

template <class BoundCase>
auto& TensorsOf(BoundCase& bound_case, const std::string& name) {
  auto* port = FindNamed(bound_case.inputs, name);
  return (port != nullptr ? port : FindNamed(bound_case.outputs, name))->tensors;
}

Port DrawPort(const Domain::PortRule& rule, DimDrawing& drawing) {
  Port port{.name = rule.name};
  const bool present = rule.kind != PortKind::kOptional || drawing.Pick(2) == 1;
  for (int64_t left = std::min(drawing.Draw(rule.count), kMaxListLength); left > 0; --left) {
    Tensor& tensor = port.tensors.emplace_back(Tensor{.shape = drawing.Draw(rule.shape)});
    if (rule.kind != PortKind::kConstant && rule.kind != PortKind::kScalar) {
      if (tensor.shape.size() > kMaxRank) throw InputError(rule.name + ": a shape holds at most 25 dims");
      continue;
    }
    const Dims elements =
        std::exchange(tensor.shape, rule.kind == PortKind::kScalar ? Dims{} : Dims{std::ssize(tensor.shape)});
    tensor.dtype = DataType::kInt64;  // Until the column is chosen.
    SetIntegers(tensor, elements);
  }
  if (!present) port.tensors.clear();
  return port;
}

Attribute DrawAttribute(const Domain::AttrRule& rule, DimDrawing& drawing) {
  if (!rule.choices.empty()) return {rule.name, rule.choices[drawing.Pick(rule.choices.size())]};
  const Dims numbers = drawing.Draw(rule.numbers);
  if (rule.is_list) return {rule.name, numbers};
  return {rule.name, numbers.at(0)};
}

void SetDtype(Tensor& tensor, DataType dtype) {
  const Dims elements = IntegersOf(tensor);
  tensor.dtype = dtype;
  if (tensor.value) SetIntegers(tensor, elements);
}

bool RequirePort(const Domain::PortRule& rule, const Port& port, DimMatching& matching) {
  if (port.tensors.empty() && rule.kind == PortKind::kOptional) return true;
  matching.Require(rule.count, std::ssize(port.tensors));
  for (const Tensor& tensor : port.tensors) {
    const bool constant = rule.kind == PortKind::kConstant || rule.kind == PortKind::kScalar;
    if (tensor.infer_shape || tensor.view ||
        (constant && (!tensor.value || tensor.shape.size() != (rule.kind == PortKind::kScalar ? 0 : 1))))
      return false;
    constant ? matching.Require(rule.shape, IntegersOf(tensor)) : matching.Require(rule.shape, tensor.shape);
  }
  return true;
}

bool RequireAttribute(const Domain::AttrRule& rule, const AttrValue& value, DimMatching& matching) {
  if (!rule.choices.empty()) {
    return std::ranges::any_of(rule.choices,
                               [&](const AttrValue& choice) { return Convert(choice, TypeOf(value)) == value; });
  }
  if (const auto* list = std::get_if<Dims>(&value)) {
    matching.Require(rule.numbers, *list);
    return true;
  }
  const auto* real = std::get_if<float>(&value);
  const auto* whole = std::get_if<int64_t>(&value);
  const int64_t number = whole != nullptr ? *whole : real != nullptr ? ToInteger(double{*real}) : 0;
  matching.Require(rule.numbers, {number});
  return Convert(number, TypeOf(value)) == value;
}

}  // namespace

BoundDomain::BoundDomain(Domain domain, const OpSignature& signature, const PlatformProfile& profile)
    : domain_(std::move(domain)), signature_(signature), profile_(profile), covers_profile_(domain_.profiles.empty()) {
  for (const std::string& name : domain_.profiles)
    covers_profile_ |= LoadProfile(name, {.default_family = profile.Family()}).name == profile.name;
  for (const auto& rule : domain_.ports) SpecOf(signature, rule.name);
  for (const auto& rule : domain_.attrs) {
    if (FindNamed(signature.attrs, rule.name) == nullptr)
      throw InputError(UnknownName("attribute", rule.name, NamesOf(signature.attrs)));
  }
  for (size_t column = 0; column < signature.ColumnCount(); ++column) columns_.push_back(column);
  const auto restrict = [&](const auto& restrictions, auto& parsed, auto parse, auto member) {
    for (const auto& [name, allowed] : restrictions) {
      auto& values = parsed.emplace_back().values;
      parsed.back().name = name;
      for (const std::string& text : allowed) values.push_back(parse(text));
      if (values.empty()) throw InputError(name + ": the list of dtypes or formats is empty");
      const auto& declared = SpecOf(signature, name).*member;
      std::erase_if(columns_,
                    [&](size_t column) { return column < declared.size() && !Among(values, declared[column]); });
    }
  };
  restrict(domain_.dtypes, dtypes_, ParseDataType, &PortSpec::dtypes);
  restrict(domain_.formats, formats_, ParseFormat, &PortSpec::formats);
}

const Domain::PortRule* BoundDomain::RuleFor(const std::string& name, bool output) const {
  const auto rule = std::ranges::find_if(
      domain_.ports, [&](const auto& one) { return one.name == name && (one.kind == PortKind::kOutput) == output; });
  return rule == domain_.ports.end() ? nullptr : &*rule;
}

void BoundDomain::AssignTypes(Case& bound_case, DimDrawing& drawing) const {
  const size_t column = columns_.empty() ? 0 : columns_[drawing.Pick(columns_.size())];
  for (size_t i = 0; i < signature_.inputs.size(); ++i) {
    const PortSpec& spec = signature_.inputs[i];
    for (Tensor& tensor : bound_case.inputs[i].tensors) {
      SetDtype(tensor, column < spec.dtypes.size() ? spec.dtypes[column] : DataType::kFloat32);
      tensor.format = column < spec.formats.size() ? spec.formats[column] : Format::kND;
    }
  }
  for (const auto& [name, values] : dtypes_) {
    const DataType dtype = columns_.empty() || SpecOf(signature_, name).dtypes.empty()
                               ? values[drawing.Pick(values.size())]
                               : SpecOf(signature_, name).dtypes[column];
    for (Tensor& tensor : TensorsOf(bound_case, name)) SetDtype(tensor, dtype);
  }
  for (const auto& [name, values] : formats_) {
    const Format format = columns_.empty() || SpecOf(signature_, name).formats.empty()
                              ? values[drawing.Pick(values.size())]
                              : SpecOf(signature_, name).formats[column];
    for (Tensor& tensor : TensorsOf(bound_case, name)) tensor.format = format;
  }
}

std::optional<Case> BoundDomain::Draw(DimDrawing& drawing) const {
  Case drawn;
  for (const auto& rule : domain_.ports)
    (rule.kind == PortKind::kOutput ? drawn.outputs : drawn.inputs).push_back(DrawPort(rule, drawing));
  for (const auto& rule : domain_.attrs) drawn.attrs.push_back(DrawAttribute(rule, drawing));
  if (domain_.any_determinism) drawn.deterministic = static_cast<int32_t>(drawing.Pick(2));
  if (drawing.Failed()) return std::nullopt;
  drawn = Bind(std::move(drawn), signature_);
  AssignTypes(drawn, drawing);
  if (!MatchesNumbers(drawn)) {
    throw InputError("the domain cannot tell that its own case " + ToString(drawn) +
                     " belongs to it; let every Dim stand by itself in some shape, constant or attribute, and keep "
                     "constants within their dtype");
  }
  return PassesFilters(drawn) ? std::optional(std::move(drawn)) : std::nullopt;
}

bool BoundDomain::MatchesTypes(const Case& bound_case) const {
  const auto all_allowed = [&](const auto& restrictions, auto member, auto unset) {
    return std::ranges::all_of(restrictions, [&](const auto& allowed) {
      return std::ranges::all_of(TensorsOf(bound_case, allowed.name), [&](const Tensor& tensor) {
        return tensor.*member == unset || Among(allowed.values, tensor.*member);
      });
    });
  };
  const bool in_a_column = columns_.empty() || std::ranges::any_of(columns_, [&](size_t column) {
                             return MatchesColumn(signature_.inputs, bound_case.inputs, column);
                           });
  return in_a_column && all_allowed(dtypes_, &Tensor::dtype, DataType::kUndefined) &&
         all_allowed(formats_, &Tensor::format, Format::kRESERVED);
}

bool BoundDomain::MatchesNumbers(const Case& bound_case) const {
  DimMatching matching;
  for (const Port& port : bound_case.inputs) {
    const auto* rule = RuleFor(port.name, false);
    if (rule != nullptr ? !RequirePort(*rule, port, matching) : HasShapes() && !port.tensors.empty()) return false;
  }
  for (const Port& port : bound_case.outputs) {
    const auto* rule = RuleFor(port.name, true);
    if (rule != nullptr && !RequirePort(*rule, port, matching)) return false;
  }
  for (const Attribute& attr : bound_case.attrs) {
    const auto* rule = FindNamed(domain_.attrs, attr.name);
    const AttrSpec* spec = FindNamed(signature_.attrs, attr.name);
    if (rule != nullptr ? !RequireAttribute(*rule, attr.value, matching)
                        : HasShapes() && spec != nullptr && spec->default_value != attr.value)
      return false;
  }
  return matching.Solve();
}

bool BoundDomain::PassesFilters(const Case& bound_case) const {
  const Inputs inputs(bound_case, profile_);
  return std::ranges::all_of(domain_.filters, [&](const auto& keep) { return keep(inputs); });
}

bool BoundDomain::GovernsOutputs(const Case& bound_case) const {
  return std::ranges::all_of(bound_case.outputs, [&](const Port& port) {
    return RuleFor(port.name, true) != nullptr || std::ranges::all_of(port.tensors, &Tensor::infer_shape);
  });
}

bool BoundDomain::Contains(const Case& bound_case) const {
  if (!covers_profile_ || (HasShapes() && bound_case.deterministic != 0 && !domain_.any_determinism)) return false;
  const bool unrestricted = !HasShapes() && domain_.attrs.empty() && dtypes_.empty() && formats_.empty();
  return (unrestricted || (MatchesTypes(bound_case) && MatchesNumbers(bound_case))) && PassesFilters(bound_case);
}

}  // namespace tilecheck

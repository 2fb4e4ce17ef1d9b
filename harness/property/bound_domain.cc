#include "harness/property/bound_domain.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "harness/model/bind.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "harness/model/storage_shape.h"
#include "harness/profiles/load_profile.h"
#include "harness/property/domain_contract.h"

namespace tilecheck {
namespace {

using PortKind = Domain::PortRule::Kind;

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

// Tiling changes course at the ends of a range and around powers of two, and at every order of magnitude.
int64_t PickInDomain(Random& random, contracts::Interval range) {
  enum Kind : uint8_t { kLeast, kGreatest, kNearPower, kEven = 4, kAnyMagnitude = 7, kKinds = 10 };
  const uint64_t span = static_cast<uint64_t>(range.high) - static_cast<uint64_t>(range.low);
  const size_t bits = random.Below(std::max<size_t>(std::bit_width(span), 1));
  const size_t kind = random.Below(kKinds);
  if (kind < kNearPower) return kind == kLeast ? range.low : range.high;
  const int64_t near_power = (int64_t{1} << std::min<size_t>(bits + 1, 62)) + random.Between(-1, 1);
  if (kind < kEven && range.Contains(near_power)) return near_power;
  const uint64_t offset = random.Next() >> (kind < kAnyMagnitude ? 0 : 63 - bits);
  return static_cast<int64_t>(static_cast<uint64_t>(range.low) + (span == UINT64_MAX ? offset : offset % (span + 1)));
}

void SetDtype(Tensor& tensor, DataType dtype) {
  const Dims elements = IntegersOf(tensor);
  tensor.dtype = dtype;
  if (tensor.value) SetIntegers(tensor, elements);
}

// A contract passes over what a case leaves unsaid, while a domain holds only cases that say it.
bool SpellsOut(const Domain::PortRule& rule, const Port& port) {
  const bool is_constant = rule.kind == PortKind::kConstant || rule.kind == PortKind::kScalar;
  return std::ranges::all_of(port.tensors, [&](const Tensor& tensor) {
    if (is_constant && (!tensor.value || tensor.shape.size() != (rule.kind == PortKind::kScalar ? 0 : 1))) return false;
    return !tensor.infer_shape && !tensor.view;
  });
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
  if (HasShapes() || !domain_.attrs.empty()) numbers_ = {ContractOfDomain(domain_, signature), signature, profile};
}

const Domain::PortRule* BoundDomain::RuleFor(const std::string& name, bool output) const {
  const auto rule = std::ranges::find_if(
      domain_.ports, [&](const auto& one) { return one.name == name && (one.kind == PortKind::kOutput) == output; });
  return rule == domain_.ports.end() ? nullptr : &*rule;
}

void BoundDomain::AssignTypes(Case& bound_case, Random& random) const {
  const size_t column = columns_.empty() ? 0 : random.Pick(columns_);
  for (size_t i = 0; i < signature_.inputs.size(); ++i) {
    const PortSpec& spec = signature_.inputs[i];
    for (Tensor& tensor : bound_case.inputs[i].tensors) {
      SetDtype(tensor, column < spec.dtypes.size() ? spec.dtypes[column] : DataType::kFloat32);
      tensor.format = column < spec.formats.size() ? spec.formats[column] : Format::kND;
      SetOriginShape(tensor, tensor.OriginShape());
    }
  }
  for (const auto& [name, values] : dtypes_) {
    const DataType dtype = columns_.empty() || SpecOf(signature_, name).dtypes.empty()
                               ? random.Pick(values)
                               : SpecOf(signature_, name).dtypes[column];
    for (Tensor& tensor : TensorsOf(bound_case, name)) SetDtype(tensor, dtype);
  }
  for (const auto& [name, values] : formats_) {
    const Format format = columns_.empty() || SpecOf(signature_, name).formats.empty()
                              ? random.Pick(values)
                              : SpecOf(signature_, name).formats[column];
    for (Tensor& tensor : TensorsOf(bound_case, name)) {
      tensor.format = format;
      if (!tensor.infer_shape) SetOriginShape(tensor, tensor.OriginShape());
    }
  }
}

// Binding then gives the rest its defaults, and leaves the other outputs to InferShape.
void BoundDomain::KeepOnlyWhatIsNamed(Case& bound_case) const {
  std::erase_if(bound_case.inputs, [&](const Port& port) { return RuleFor(port.name, false) == nullptr; });
  std::erase_if(bound_case.outputs, [&](const Port& port) { return RuleFor(port.name, true) == nullptr; });
  std::erase_if(bound_case.attrs,
                [&](const Attribute& attr) { return FindNamed(domain_.attrs, attr.name) == nullptr; });
  ForEachTensor(bound_case.outputs, [](Tensor& tensor) { tensor = {.shape = tensor.OriginShape()}; });
}

std::optional<Case> BoundDomain::Draw(uint64_t seed) const {
  Random random(seed);
  Drawing drawing{random, [&](const NumberToPick& number) { return PickInDomain(random, number.possible); },
                  kMaxElementsOfAnyTensor};
  Case drawn = PlainCall(signature_);
  if (!numbers_.Draw(drawn, drawing)) return std::nullopt;
  KeepOnlyWhatIsNamed(drawn);
  if (domain_.any_determinism) drawn.deterministic = random.OneOf({0, 1});
  drawn = Bind(std::move(drawn), signature_);
  AssignTypes(drawn, random);
  return MatchesNumbers(drawn) && PassesFilters(drawn) ? std::optional(std::move(drawn)) : std::nullopt;
}

std::optional<Case> BoundDomain::Fit(Case changed, const Case& parent) const {
  const Case typed = changed;
  if (!numbers_.FitSimply(changed, &parent)) return std::nullopt;
  // The contract keeps to the OpDef's columns, and a domain need not.
  for (const auto side : {&Case::inputs, &Case::outputs}) {
    for (size_t i = 0; i < (typed.*side).size(); ++i) {
      if ((typed.*side)[i].tensors.empty()) continue;
      for (Tensor& tensor : (changed.*side)[i].tensors) {
        SetDtype(tensor, (typed.*side)[i].tensors[0].dtype);
        tensor.format = (typed.*side)[i].tensors[0].format;
      }
    }
  }
  return Contains(changed) ? std::optional(std::move(changed)) : std::nullopt;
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
  for (const Port& port : bound_case.inputs) {
    const auto* rule = RuleFor(port.name, false);
    if (rule != nullptr ? !SpellsOut(*rule, port) : HasShapes() && !port.tensors.empty()) return false;
  }
  for (const Port& port : bound_case.outputs) {
    const auto* rule = RuleFor(port.name, true);
    if (rule != nullptr && !SpellsOut(*rule, port)) return false;
  }
  for (const Attribute& attr : bound_case.attrs) {
    const AttrSpec* spec = FindNamed(signature_.attrs, attr.name);
    const bool is_named = FindNamed(domain_.attrs, attr.name) != nullptr;
    if (HasShapes() && !is_named && spec != nullptr && spec->default_value != attr.value) return false;
  }
  return numbers_.Empty() || numbers_.Match(bound_case).IsInside();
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

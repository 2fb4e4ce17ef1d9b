#include "harness/property/property_set.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/error.h"

namespace tilecheck {
namespace {

using Scope = PropertyDeclaration::Scope;

// What the case itself makes impossible, whatever the operator thinks of it.
bool CouldNeverOccur(const Case& bound_case, const Outcome& outcome, const PlatformProfile& profile) {
  double bytes = 0;
  const auto add = [&](const Tensor& tensor) { bytes += static_cast<double>(ByteSize(tensor).value_or(INT64_MAX)); };
  ForEachTensor(bound_case.inputs, add);
  if (outcome.stage != Stage::kInferShape) ForEachTensor(outcome.outputs, add);
  return bytes > static_cast<double>(profile.MemoryBytes());
}

}  // namespace

PropertySet::PropertySet(const std::vector<PropertyDeclaration>& declarations, const OpSignature& signature,
                         const PlatformProfile& profile)
    : declarations_(declarations), signature_(signature), profile_(profile) {
  for (uint32_t i = 0; i < declarations.size(); ++i) {
    try {
      domains_.emplace_back(declarations[i].domain(), signature, profile);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}: {}", LocationOf(i), declarations[i].name, error.what()));
    }
    if (declarations[i].scope == Scope::kLegalInputs && domains_[i].CoversProfile()) legal_.push_back(i);
  }
}

std::string PropertySet::LocationOf(size_t index) const {
  return fmt::format("{}:{}", declarations_[index].file, declarations_[index].line);
}

std::vector<PropertyInfo> PropertySet::Describe() const {
  const bool legal_has_shapes = std::ranges::all_of(legal_, [&](uint32_t i) { return domains_[i].HasShapes(); });
  std::vector<PropertyInfo> infos;
  for (uint32_t i = 0; i < declarations_.size(); ++i) {
    const BoundDomain& domain = domains_[i];
    infos.push_back({declarations_[i].name, LocationOf(i), domain.Profiles(), domain.CoversProfile(),
                     declarations_[i].body != nullptr});
    if (domain.HasShapes()) {
      infos.back().sources = {i};
    } else if (legal_has_shapes) {
      infos.back().sources = legal_;
    }
  }
  return infos;
}

DrawnCase PropertySet::Draw(const DrawRequest& request) const {
  try {
    const BoundDomain& domain = domains_.at(request.source);
    return {request.changed ? domain.Fit(*request.changed, request.parent) : domain.Draw(request.seed)};
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("{}: {}: {}", LocationOf(request.source), declarations_[request.source].name, error.what()));
  }
}

void PropertySet::Reclassify(const Case& bound_case, Outcome& outcome) const {
  if (legal_.empty() || outcome.input_class == InputClass::kOutOfContract) return;
  const auto holder = std::ranges::find_if(legal_, [&](uint32_t i) { return domains_[i].Contains(bound_case); });
  if (holder == legal_.end()) {
    outcome.input_class = InputClass::kOutOfContract;
    outcome.contract_breach = "it is outside every TILECHECK_LEGAL domain";
  } else if (domains_[*holder].HasShapes()) {
    outcome.in_legal_domain = true;
    if (outcome.input_class == InputClass::kEmpty) outcome.input_class = InputClass::kLegal;
  }
}

bool PropertySet::Applies(size_t index, const Case& bound_case, const Outcome& outcome) const {
  const Scope scope = declarations_[index].scope;
  if (scope == Scope::kLegalInputs || (scope == Scope::kAcceptedPlans && !outcome.Accepted())) return false;
  if (!outcome.incomplete.empty() || !outcome.unsupported.empty()) return false;
  // Shapes that an author spells out are meant, even where InferShape or the OpDef objects.
  const bool overrules_contract = domains_[index].HasShapes() && domains_[index].GovernsOutputs(bound_case) &&
                                  !CouldNeverOccur(bound_case, outcome, profile_);
  return (outcome.input_class != InputClass::kOutOfContract || overrules_contract) &&
         domains_[index].Contains(bound_case);
}

void PropertySet::Apply(const Case& bound_case, Outcome& outcome, const Call::Rerun& rerun,
                        const Call::StackWalk& walk_stack) const {
  Reclassify(bound_case, outcome);
  for (uint32_t i = 0; i < declarations_.size(); ++i) {
    const Call call(bound_case, signature_, profile_, outcome, rerun, walk_stack ? &walk_stack : nullptr);
    try {
      if (!Applies(i, bound_case, outcome)) continue;
      declarations_[i].body(call);
    } catch (const std::exception& error) {
      // After a failed rule, the exception is most likely its consequence.
      call.Expect(call.Failure().has_value(), error.what());
    }
    outcome.properties_run.push_back(i);
    const Circumstances circumstances =
        domains_[i].HasShapes() ? Circumstances{Circumstance::kInStatedDomain} : Circumstances{};
    for (const Call::BrokenRule& rule : call.BrokenRules()) {
      outcome.findings.push_back({.kind = FindingKind::kProperty,
                                  .message = declarations_[i].name + ": " + rule.message,
                                  .subject = declarations_[i].name,
                                  .location = LocationOf(i),
                                  .stack = rule.stack,
                                  .circumstances = circumstances});
    }
  }
}

}  // namespace tilecheck

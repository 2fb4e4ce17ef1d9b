#include "fuzzers/triage/assumption.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fuzzers/generation/restore.h"
#include "harness/contract/contract_text.h"

namespace tilecheck {
namespace {

// A number is written as one, so that the line reads as a person would write it.
Json NumberOrExpression(const std::string& text) {
  const Json number = Json::parse(text, nullptr, false);
  return number.is_number_integer() ? number : Json(text);
}

// An empty one if a contract cannot say it, as for an operator without an OpDef.
BoundContract ContractOfLine(const FaultTrial& trial, const std::string& line) {
  try {
    return {WithLine({.source = "a question"}, ParseJson(line, "a question")), trial.Signature(), trial.Profile()};
  } catch (const InputError&) {
    return {};
  }
}

// In a shrunk case most dims are equal, so a wrong guess at which of them another must equal would repair it too.
std::optional<Case> WithDimsSetApart(const Knowledge& knowledge, Case bound_case) {
  const Port* data = LeadingInput(bound_case);
  if (data == nullptr) return std::nullopt;
  const Term port{Term::Owner::kInput, static_cast<uint32_t>(data - bound_case.inputs.data())};
  Dims shape = data->tensors[0].OriginShape();
  if (ElementCount(shape) > INT32_MAX) return std::nullopt;
  for (size_t i = 0; i < shape.size(); ++i) shape[i] *= static_cast<int64_t>(i) + 2;
  if (!SetShape(port, shape, bound_case) || !RestoreRelations(knowledge.relations, bound_case)) return std::nullopt;
  return bound_case;
}

}  // namespace

Assumption AssumeCondition(std::string question, const std::string& condition, std::vector<std::string> names) {
  return {std::move(question), CompactJson({{"where", {condition}}}),
          CompactJson({{"occurs", {"!(" + condition + ")"}}}), std::move(names)};
}

Assumption AssumeRange(std::string question, const std::string& attribute, const std::string& min,
                       const std::string& max, std::vector<std::string> names) {
  Json rule = {{"min", NumberOrExpression(min)}};
  std::string outside = fmt::format("{} < {}", attribute, min);
  if (min == max) {
    rule = NumberOrExpression(min);
    outside = fmt::format("{} != {}", attribute, min);
  } else if (!max.empty()) {
    rule["max"] = NumberOrExpression(max);
    outside += fmt::format(" || {} > {}", attribute, max);
  }
  return {std::move(question), CompactJson({{"attrs", {{attribute, rule}}}}), CompactJson({{"occurs", {outside}}}),
          std::move(names)};
}

Assumption AssumeSomeShape(const Term& port, const Case& bound_case) {
  const std::string name = NameOf(port, bound_case);
  const Dims& shape = TensorOf(port, bound_case)->OriginShape();
  const char* side = port.owner == Term::Owner::kInput ? "inputs" : "outputs";
  return {fmt::format("Does the rest of a call rule out the shape [{}] for `{}`? If so, fill in its dims for \"{}\".",
                      fmt::join(shape, ", "), name, kToFillIn),
          CompactJson({{side, {{name, {{"shape", {kToFillIn}}}}}}}),
          CompactJson({{"occurs", {fmt::format("{}.rank == {}", name, shape.size())}}}),
          {name}};
}

bool SetsTheCaseApart(const FaultTrial& trial, const Knowledge& knowledge, const Assumption& assumption) {
  const BoundContract assumed = ContractOfLine(trial, assumption.if_yes);
  const auto breaks_it = [&](const Case& call) { return assumed.Match(call).IsOutside(); };
  // A given call that the operator refuses tests a check, and says nothing of what callers do.
  const auto speaks_against = [&](const Case& call) { return breaks_it(call) && !trial.IsRefused(call); };
  return breaks_it(trial.Current()) && std::ranges::none_of(knowledge.given, speaks_against);
}

std::optional<Case> RepairedBy(const FaultTrial& trial, const Assumption& assumption, Case bound_case) {
  const BoundContract assumed = ContractOfLine(trial, assumption.if_yes);
  if (assumed.Empty() || !assumed.FitSimply(bound_case, nullptr)) return std::nullopt;
  return bound_case;
}

std::optional<Assumption> FirstThatRepairs(FaultTrial& trial, const Knowledge& knowledge,
                                           const std::vector<Assumption>& assumptions) {
  const std::optional<Case> set_apart = WithDimsSetApart(knowledge, trial.Current());
  for (const Assumption& assumption : assumptions) {
    if (!SetsTheCaseApart(trial, knowledge, assumption)) continue;
    const std::optional<Case> repaired = RepairedBy(trial, assumption, trial.Current());
    if (!repaired || !trial.FaultVanishes(*repaired)) continue;
    const std::optional<Case> other = set_apart ? RepairedBy(trial, assumption, *set_apart) : std::nullopt;
    if (!other || !trial.FaultStays(*other)) return assumption;
  }
  return std::nullopt;
}

}  // namespace tilecheck

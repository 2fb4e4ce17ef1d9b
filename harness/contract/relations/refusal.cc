#include "harness/contract/relations/refusal.h"

#include <algorithm>

#include "harness/contract/relations/likelihood.h"
#include "harness/contract/relations/odd_size.h"

namespace tilecheck {
namespace {

// A refusal may be for anything about a call, also for what no fault is ever put down to.
bool HasPlainSurroundings(const BoundContract& contract, const contracts::CallForm& form, const Case& bound_case) {
  if (bound_case.deterministic != 0 || !bound_case.environment.empty() || !bound_case.group_sizes.empty()) return false;
  for (size_t port = 0; port < form.ports.size(); ++port) {
    const std::vector<Format>& declared = contracts::SpecOfPort(contract.Signature(), port).formats;
    for (const Tensor& tensor : contracts::TensorsOfPort(bound_case, port)) {
      const bool is_listed = tensor.format == Format::kRESERVED || !form.ports[port].formats.empty() ||
                             declared.empty() || std::ranges::count(declared, tensor.format) != 0;
      if (!is_listed || tensor.view) return false;
    }
  }
  return true;
}

}  // namespace

bool SettlesWholeCall(const BoundContract& contract, const contracts::CallForm& form, const Case& bound_case) {
  const contracts::SettledParts settled = contract.PartsSettled(bound_case, form);
  for (size_t port = 0; port < form.ports.size(); ++port) {
    for (const Tensor& tensor : contracts::TensorsOfPort(bound_case, port)) {
      if (tensor.infer_shape || tensor.is_null) continue;
      if (!settled.shapes[port] || ((tensor.value || tensor.fill) && !settled.values[port])) return false;
    }
  }
  for (size_t i = 0; i < form.attributes.size(); ++i) {
    if (!settled.attributes[i] && contract.Signature().attrs[i].default_value != bound_case.attrs[i].value)
      return false;
  }
  return true;
}

bool NoteRefusal(const BoundContract& contract, const Case& bound_case, Outcome& outcome) {
  const bool is_refused = outcome.status == Status::kRejected && outcome.stage == Stage::kTiling &&
                          outcome.unsupported.empty() && outcome.incomplete.empty();
  if (!is_refused || outcome.input_class > InputClass::kLarge || !contract.Counts() || contract.Source().declared)
    return false;
  const ContractMatch match = contract.Match(bound_case);
  if (!match.IsInside() || !SettlesWholeCall(contract, *match.form, bound_case) ||
      !HasPlainSurroundings(contract, *match.form, bound_case)) {
    return false;
  }
  const bool must_be_accepted = match.form->always_accepted;
  if (!must_be_accepted && FindExtremeSize(DefaultsOnly(contract.Signature()), bound_case, outcome.outputs))
    return false;
  const auto error = std::ranges::find(outcome.log, LogLevel::kError, &LogLine::level);
  const bool has_reason = error != outcome.log.end();
  outcome.findings.push_back(
      {.kind = FindingKind::kRefused,
       .severity = must_be_accepted ? Severity::kError : Severity::kWarning,
       .message = "tiling refuses a call that the contract holds" + (has_reason ? ": " + error->text : ""),
       .location = has_reason ? error->location : "",
       .route = outcome.route});
  return true;
}

}  // namespace tilecheck

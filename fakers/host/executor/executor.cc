#include "fakers/host/executor/executor.h"

#include "fakers/host/executor/input_class.h"
#include "fakers/host/executor/legacy_call.h"
#include "fakers/host/executor/modern_call.h"
#include "fakers/host/executor/output_inference.h"
#include "fakers/host/executor/signatures.h"
#include "fakers/host/executor/tiling_capacity.h"
#include "fakers/host/field_names/struct_layouts.h"
#include "fakers/host/op_def/op_def_factory.h"
#include "fakers/host/op_def/op_def_reader.h"
#include "fakers/host/platform/active_profile.h"
#include "fakers/host/toolkit/environment.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

// CANN's platform singletons are global, so executors take turns at them.
const PlatformProfile* active_profile = nullptr;

void Clear(Plan& plan) {
  Plan fresh{.workspaces = std::move(plan.workspaces), .data = std::move(plan.data), .layout = std::move(plan.layout)};
  fresh.workspaces.clear();
  fresh.data.clear();
  fresh.layout.clear();
  plan = std::move(fresh);
}

bool LaunchesWhenEmpty(const std::string& op_type) {
  const ops::OpDef* definition = FindOpDef(op_type);
  return definition != nullptr && OpDefReader::LaunchesWhenEmpty(*definition);
}

std::optional<uint64_t> TilingDependencies(TilingEntry entry) {
  if (entry.modern == nullptr || entry.modern->tiling_from_op_def || entry.modern->functions.tiling == nullptr)
    return std::nullopt;
  return entry.modern->functions.tiling_dependency;
}

OpSignature WithCalls(OpSignature signature, const CallFacts& calls) {
  signature.calls = calls;
  return signature;
}

Route RouteOf(const Case& test_case, const CallFacts& calls) {
  const bool is_overruled = !test_case.route || (calls.chosen && !calls.Has(*test_case.route));
  return is_overruled ? calls.routes.front() : *test_case.route;
}

}  // namespace

class Executor::State {
 public:
  State(const std::string& op_type, TilingEntry entry, PlatformProfile chip, CallGuard& guard, const CallFacts& calls)
      : profile(std::move(chip)),
        signature(WithCalls(SignatureOf(op_type, profile.Family()), calls)),
        capacity(signature),
        limits{profile.MemoryBytes(), LaunchesWhenEmpty(op_type)},
        location(entry.legacy != nullptr ? entry.legacy->location : entry.modern->tiling_location),
        node(op_type),
        watcher(signature, node, guard, TilingDependencies(entry)),
        inference(signature, Register(op_type).functions, node, watcher) {
    if (entry.legacy != nullptr) {
      call = std::make_unique<LegacyCall>(*entry.legacy, signature, profile, watcher);
    } else {
      call = std::make_unique<ModernCall>(*entry.modern, profile, node, watcher);
    }
  }

  const PlatformProfile profile;
  const OpSignature signature;
  const TilingCapacity capacity;
  const CallLimits limits;
  const std::string location;
  Node node;
  Watcher watcher;
  OutputInference inference;
  std::unique_ptr<TilingCall> call;
};

Executor::Executor(const std::string& op_type, PlatformProfile profile, CallGuard& guard, const CallFacts& calls) {
  const TilingEntry entry = FindTilingEntry(op_type);
  if (entry.modern == nullptr && entry.legacy == nullptr) {
    throw InputError("no tiling function is registered for the operator " + op_type);
  }
  if (entry.legacy != nullptr && entry.legacy->version == 0) {
    throw InputError("the legacy tiling of " + op_type +
                     " has neither a V3 nor a V4 pair of functions, and the graph runtime calls no other");
  }
  // Only the graph runtime calls a legacy function, whatever else the operator's files suggest.
  state_ = std::make_unique<State>(
      op_type, entry, std::move(profile), guard,
      entry.legacy != nullptr ? CallFacts{.chosen = true, .kernel_structs = calls.kernel_structs} : calls);
}

Executor::~Executor() {
  if (active_profile == &state_->profile) active_profile = nullptr;
}

const OpSignature& Executor::Signature() const { return state_->signature; }
const PlatformProfile& Executor::Profile() const { return state_->profile; }
const std::vector<size_t>& Executor::InputsRead() const { return state_->watcher.InputsRead(); }
std::vector<uint64_t> Executor::SetterOf(FindingKind kind) const { return state_->watcher.Setters().StackFor(kind); }
const std::string& Executor::TilingLocation() const { return state_->location; }
void Executor::LoadFieldNames() { LoadStructLayouts(); }

void Executor::Run(const Case& bound_case, const RunOptions& options, Outcome& outcome) {
  State& state = *state_;
  if (active_profile != &state.profile) ActivateProfile(*(active_profile = &state.profile));
  Clear(outcome.plan);
  outcome.outputs = bound_case.outputs;
  outcome.contract_breach.clear();
  outcome.unsupported.clear();
  outcome.incomplete.clear();
  outcome.route = RouteOf(bound_case, state.signature.calls);
  state.watcher.Begin(bound_case, options, outcome);
  state.node.SetInputs(bound_case, state.signature, outcome.route);

  if (state.inference.Run(bound_case, outcome)) {
    state.call->Run(bound_case, state.capacity.For(bound_case, outcome.route), options, outcome);
  }

  if (const std::optional<size_t> first = state.inference.GuessedAfter()) {
    for (size_t i = *first; i < outcome.findings.size(); ++i) outcome.findings[i].message += " (with guessed outputs)";
  }
  for (const auto& [name, value] : bound_case.environment) {
    if (VariablesReadEarly().contains(name))
      outcome.unsupported = "setting " + name + ", which is read before any call";
  }
  if (const std::string& input = state.watcher.ValueMissed(); !input.empty()) {
    Breach(outcome, "tiling reads the contents of {}, but the case gives it no value", input);
  }
  if (!state.inference.FitsAColumn() && !FindColumn(state.signature, bound_case.inputs, outcome.outputs) &&
      state.signature.ColumnCount() > 0) {
    Breach(outcome, "the OpDef does not list this combination of dtypes and formats");
  }
  Classify(state.limits, bound_case.inputs, outcome);
}

}  // namespace tilecheck

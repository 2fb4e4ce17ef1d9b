#include "tools/runners/worker/examiner.h"

#include <fmt/format.h>

#include <algorithm>

#include "fakers/host/template_key/selection.h"
#include "harness/checks/repeat_rules.h"
#include "harness/model/binary_codec.h"
#include "harness/verdict/judge.h"
#include "tools/runners/worker/wrap_watch.h"

extern "C" [[gnu::weak]] size_t __sanitizer_get_current_allocated_bytes();

namespace tilecheck {
namespace {

size_t HeapBytes() {
  return __sanitizer_get_current_allocated_bytes != nullptr ? __sanitizer_get_current_allocated_bytes() : 0;
}

}  // namespace

Examiner::Examiner(const Target& target, uint64_t memory_mib)
    : target_(target),
      trap_(target.time_per_call, memory_mib),
      executor_(target.op_type, target.profile, trap_, target.calls),
      rules_(target.profile, target.kernel, target.calls),
      properties_(DeclaredProperties(), executor_.Signature(), executor_.Profile()) {
  if (!properties_.Empty() && !target_.contract.empty())
    contract_ = BoundContract(Decode<Contract>(target_.contract), executor_.Signature(), executor_.Profile());
}

std::string Examiner::WhyKeysUnknown() const {
  return target_.kernel.keys || TemplateKeysKnown() ? "" : target_.kernel.why_unknown;
}

void Examiner::CheckTemplateKey(Outcome& outcome) const {
  if (!outcome.Accepted() || target_.kernel.keys) return;
  if (auto reason = WhyNoKernelHas(outcome.plan.tiling_key))
    outcome.findings.push_back({.kind = FindingKind::kKeyNotInKernel, .message = std::move(*reason)});
}

void Examiner::CheckRepeatedCalls(const Case& bound_case, Outcome& outcome) {
  const auto repeat = [&](uint8_t fill_byte) {
    executor_.Run(bound_case, {.decode_fields = false, .fill_byte = fill_byte}, again_);
    again_.plan.layout = outcome.plan.layout;
  };
  repeat(0);
  if (auto finding = FindUnstableOutput(outcome, again_)) {
    const bool comparable = finding->severity == Severity::kWarning;
    outcome.findings.push_back(std::move(*finding));
    if (!comparable) return;
  }
  repeat(kPoisonByte);
  std::ranges::move(FindUnwrittenOutputs(outcome, again_), std::back_inserter(outcome.findings));
  if (!again_.Accepted()) return;
  // By now caches are warm, ours included, so memory that each further call adds is lost.
  size_t heap[3] = {};
  for (size_t& bytes : heap) {
    repeat(0);
    bytes = HeapBytes();
  }
  if (heap[0] < heap[1] && heap[1] < heap[2] && !Tainted()) {
    outcome.findings.push_back({.kind = FindingKind::kMemory,
                                .severity = Severity::kWarning,
                                .message = fmt::format("every call leaks {} bytes", heap[2] - heap[1]),
                                .subject = "leak"});
  }
}

void Examiner::CheckScalarRejection(const Case& bound_case, Outcome& outcome) {
  const auto widened = WithScalarsAsVectors(bound_case);
  if (!widened) return;
  executor_.Run(*widened, {.decode_fields = false}, again_);
  if (!again_.Accepted()) return;
  outcome.findings.push_back({.kind = FindingKind::kScalarRejected,
                              .severity = Severity::kWarning,
                              .message = "a rank-0 input is refused, but the same input with shape [1] is accepted",
                              .location = outcome.log.empty() ? "" : outcome.log[0].location});
}

// Many operators read a dim first and look at the rank later. The read matters only if another value changes the
// result.
void Examiner::DropHarmlessReadPastRank(const Case& bound_case, Outcome& outcome) {
  const auto is_read = [](const Finding& finding) { return finding.kind == FindingKind::kDimPastRank; };
  if (std::ranges::none_of(outcome.findings, is_read) || Tainted()) return;
  const auto changes_result = [&](int64_t stand_in) {
    executor_.Run(bound_case, {.decode_fields = false, .dim_past_rank = stand_in}, again_);
    again_.plan.layout = outcome.plan.layout;
    return Tainted() || !Compare(outcome, again_).empty();
  };
  if (outcome.status == Status::kRejected || (!changes_result(3) && !changes_result(1 << 20))) {
    std::erase_if(outcome.findings, is_read);
  }
}

void Examiner::RunAndCheck(const Case& bound_case, Depth depth, Outcome& outcome) {
  const bool thorough = depth == Depth::kThorough;
  ForgetTemplateUse();
  WatchWrapsOf(&bound_case);
  executor_.Run(
      bound_case,
      {.decode_fields = thorough || !properties_.Empty(), .log_level = target_.log_level, .quick_fill = !thorough},
      outcome);
  WatchWrapsOf(nullptr);
  outcome.in_legal_domain = false;
  outcome.inputs_read = executor_.InputsRead();
  outcome.properties_run.clear();
  rules_.Apply(outcome);
  rules_.CheckWorkspaceFits(bound_case, outcome);
  CheckTemplateKey(outcome);
  for (Finding& finding : outcome.findings) {
    if (JudgesThePlan(finding.kind)) finding.stack = executor_.SetterOf(finding.kind);
  }
  DropHarmlessReadPastRank(bound_case, outcome);
  if (thorough && outcome.Accepted()) CheckRepeatedCalls(bound_case, outcome);
  if (thorough && outcome.status == Status::kRejected && outcome.stage == Stage::kTiling)
    CheckScalarRejection(bound_case, outcome);
}

// Properties are the user's code too, so they run under the trap.
void Examiner::CheckProperties(const Case& bound_case, Outcome& outcome) {
  auto apply = [&] {
    properties_.Apply(
        bound_case, outcome,
        [this](const Case& other) {
          Outcome result;
          RunAndCheck(other, Depth::kQuick, result);
          if (const ContractMatch match = contract_.Empty() ? ContractMatch{} : contract_.Match(other);
              match.IsOutside()) {
            result.input_class = InputClass::kOutOfContract;
            result.contract_breach = contract_.WhyOutside(match);
          }
          return result;
        },
        [this] { return trap_.Stack(); });
  };
  Outcome trouble;
  if (trap_.Call([](void* function) { (*static_cast<decltype(apply)*>(function))(); }, &apply, trouble)) return;
  for (Finding& finding : trouble.findings) {
    finding.message = "in a property: " + finding.message;
    finding.circumstances.Add(Circumstance::kInProperty);
    outcome.findings.push_back(std::move(finding));
  }
  outcome.status = trouble.status;
}

void Examiner::RunOnOneRoute(const Case& bound_case, Depth depth, Outcome& outcome) {
  RunAndCheck(bound_case, depth, outcome);
  if (!properties_.Empty()) CheckProperties(bound_case, outcome);
  for (Finding& finding : outcome.findings) {
    const bool has_line = !finding.stack.empty() && !JudgesThePlan(finding.kind);
    if (!has_line && finding.location.empty()) finding.location = TilingLocation();
    finding.route = outcome.route;
    if (outcome.status == Status::kRejected) finding.circumstances.Add(Circumstance::kCallWasRefused);
    if (!Signature().calls.Has(outcome.route)) {
      finding.circumstances.Add(Circumstance::kOnAbsentRoute);
      finding.message += fmt::format(" (on the {} route, which the operator does not have)", ToString(outcome.route));
    }
  }
}

void Examiner::AddFindingsOfOtherRoutes(const Case& bound_case, Outcome& outcome) {
  Case routed = bound_case;
  Outcome other;
  for (const Route route : Signature().calls.routes) {
    if (route == outcome.route || Tainted()) continue;
    routed.route = route;
    RunOnOneRoute(routed, Depth::kQuick, other);
    for (Finding& finding : other.findings) {
      const auto twin = std::ranges::find_if(outcome.findings, [&](const Finding& known) {
        const bool same_place = known.stack.empty() || finding.stack.empty() || known.stack[0] == finding.stack[0];
        return known.kind == finding.kind && known.subject == finding.subject && known.location == finding.location &&
               same_place;
      });
      if (twin == outcome.findings.end()) {
        outcome.findings.push_back(std::move(finding));
      } else if (MayDoHarm(finding) && !MayDoHarm(*twin)) {
        *twin = std::move(finding);
      }
    }
  }
}

void Examiner::Run(const Case& bound_case, Depth depth, Outcome& outcome) {
  RunOnOneRoute(bound_case, depth, outcome);
  if (!bound_case.route && Signature().calls.routes.size() > 1) AddFindingsOfOtherRoutes(bound_case, outcome);
  inputs_read_ = outcome.inputs_read;
}

}  // namespace tilecheck

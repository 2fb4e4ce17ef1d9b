#include "harness/contract/bound_contract.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/contract/conflicts.h"
#include "harness/contract/form_reader.h"
#include "harness/contract/form_solver.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

using contracts::CallForm;
using contracts::IntegerProblem;
using contracts::SettledParts;
using contracts::Task;
using Goal = Task::Goal;

// A search makes many calls, so it can afford to lose one.
constexpr int kAttemptsPerCall = 4;

// A solver only keeps memory for its next task, since the fuzzer cannot afford to allocate for each case.
contracts::FormSolver& Solver() {
  thread_local contracts::FormSolver solver;
  return solver;
}

bool HasItsContents(const CallForm& form, const Case& call) {
  for (size_t port = 0; port < call.inputs.size(); ++port) {
    const auto lacks_them = [](const Tensor& tensor) { return !tensor.value && !tensor.fill; };
    const bool has_rule = form.ports[port].fill || form.ports[port].elements;
    if (has_rule && std::ranges::any_of(call.inputs[port].tensors, lacks_them)) return false;
  }
  return true;
}

void SettleWhatIsRead(const CallForm& form, const contracts::Expression& expression, SettledParts& parts) {
  for (const contracts::ExpressionNode& node : expression.nodes) {
    if (node.kind != contracts::ExpressionNode::Kind::kName) continue;
    if (node.reading == contracts::Reading::kPresent) {
      parts.presence[node.index] = true;
    } else if (node.owner == contracts::Owner::kPort) {
      const size_t other =
          node.reading == contracts::Reading::kSameShape ? static_cast<size_t>(node.number) : node.index;
      for (const size_t port : {node.index, other}) parts.shapes[port] = parts.dims[port] = true;
    }
    if (node.owner == contracts::Owner::kAttribute) parts.attributes[node.index] = true;
    if (node.owner == contracts::Owner::kSize && form.sizes[node.index].attribute) {
      parts.attributes[*form.sizes[node.index].attribute] = true;
    }
  }
}

}  // namespace

BoundContract::BoundContract(Contract contract, const OpSignature& signature, const PlatformProfile& profile)
    : contract_(std::move(contract)),
      signature_(signature),
      forms_(contracts::ReadForms(contract_, signature, profile)) {}

void BoundContract::RequireSatisfiable() const {
  for (const CallForm& form : forms_) {
    Random random(1);
    Drawing drawing{random};
    Case call = PlainCall(signature_);
    const Task task{Goal::kDraw, signature_, form, call, nullptr, &drawing};
    const std::vector<std::string> lines = contracts::SolveOrListConflict(Solver(), task, call);
    if (lines.empty()) continue;
    throw InputError(fmt::format("{}: {}: no call keeps all of these lines:\n  {}", contract_.source, form.name,
                                 fmt::join(lines, "\n  ")));
  }
}

ContractMatch BoundContract::Match(const Case& call) const {
  using Place = ContractMatch::Place;
  ContractMatch nearest;
  bool gave_up = false;
  for (const CallForm& form : forms_) {
    const auto [result, line] = Solver().Match({Goal::kMatch, signature_, form, call});
    if (result == IntegerProblem::Result::kSolved) return {Place::kInside, &form};
    gave_up |= result == IntegerProblem::Result::kGaveUp;
    // Shapes are read first, and a call that breaks a form's shapes is most likely not meant to be of that form.
    if (nearest.form == nullptr || line > nearest.broken_line) nearest = {Place::kOutside, &form, line};
  }
  return gave_up ? ContractMatch{} : nearest;
}

std::string BoundContract::WhyOutside(const ContractMatch& match) const {
  const std::string& line = match.form->lines[match.broken_line];
  if (forms_.size() == 1) return fmt::format("it breaks the contract's line {}", line);
  return fmt::format("it fits no form of the contract, and in {} breaks the line {}", match.form->name, line);
}

SettledParts BoundContract::PartsSettled(const Case& call, const CallForm& form) const {
  SettledParts parts = PartsWithRules(form);
  for (const contracts::Condition& condition : form.occurs) {
    const Task task{.signature = signature_, .form = form, .call = call, .also = &condition};
    if (Solver().Match(task).result == IntegerProblem::Result::kSolved)
      SettleWhatIsRead(form, condition.expression, parts);
  }
  return parts;
}

bool BoundContract::Draw(Case& call, Drawing& drawing) const {
  const CallForm& form = drawing.random.Pick(forms_);
  return Solver().Solve({Goal::kDraw, signature_, form, call, nullptr, &drawing}, call, kAttemptsPerCall);
}

bool BoundContract::Fit(Case& call, const Case* parent, Drawing& drawing) const {
  const CallForm* form = forms_.size() == 1 ? forms_.data() : Match(parent != nullptr ? *parent : call).form;
  if (form == nullptr) form = &drawing.random.Pick(forms_);
  return Solver().Solve({Goal::kFit, signature_, *form, call, parent, &drawing}, call, kAttemptsPerCall);
}

bool BoundContract::FitSimply(Case& call, const Case* parent) const {
  Random random(1);
  Drawing drawing{random, [](const NumberToPick&) { return int64_t{1}; }, kMaxElementsOfAnyTensor};
  const ContractMatch match = Match(call);
  return (!match.IsOutside() && (match.form == nullptr || HasItsContents(*match.form, call))) ||
         Fit(call, parent, drawing);
}

bool BoundContract::StepOutside(Case& call, Drawing& drawing) const {
  const ContractMatch match = Match(call);
  if (!match.IsInside()) return false;
  // The first task negates a condition that does not exist, and so only counts them.
  Task task{.goal = Goal::kFit, .signature = signature_, .form = *match.form, .call = call, .drawing = &drawing};
  task.negated = SIZE_MAX;
  if (!Solver().Solve(task, call, 1) || Solver().ConditionCount() == 0) return false;
  task.negated = drawing.random.Below(Solver().ConditionCount());
  return Solver().Solve(task, call, 1) && Match(call).IsOutside();
}

void BoundContract::CallWithSizes(Case& call, const CallForm& form, std::span<const GivenSize> given,
                                  std::vector<GivenSize>& chosen) const {
  Random random(1);
  Drawing drawing{random, {}, kMaxElementsOfAnyTensor};
  const Task task{.goal = Goal::kPlainest,
                  .signature = signature_,
                  .form = form,
                  .call = call,
                  .drawing = &drawing,
                  .given = given};
  const std::vector<std::string> lines = contracts::SolveOrListConflict(Solver(), task, call);
  if (!lines.empty()) throw InputError(fmt::format("the contract rules it out by {}", fmt::join(lines, " and ")));
  for (size_t i = 0; i < form.sizes.size(); ++i) {
    const contracts::Size& size = form.sizes[i];
    if (!size.attribute && !size.varies && Solver().WasFree(i)) chosen.push_back({size.name, Solver().ValueOfSize(i)});
  }
}

Case PlainCall(const OpSignature& signature) {
  Case call;
  for (size_t port = 0; port < signature.inputs.size() + signature.outputs.size(); ++port) {
    const PortSpec& spec = contracts::SpecOfPort(signature, port);
    const bool is_input = port < signature.inputs.size();
    Tensor tensor{.dtype = spec.dtypes.empty() ? DataType::kFloat32 : spec.dtypes[0],
                  .format = spec.formats.empty() ? Format::kND : spec.formats[0],
                  .infer_shape = !is_input && signature.has_infer_shape};
    if (!tensor.infer_shape) tensor.shape = {1};
    if (is_input && spec.NeedsValue()) SetIntegers(tensor, {1});
    Port made{.name = spec.name, .is_list = spec.presence == Presence::kDynamic};
    if (spec.presence != Presence::kOptional) made.tensors.push_back(std::move(tensor));
    (is_input ? call.inputs : call.outputs).push_back(std::move(made));
  }
  for (const AttrSpec& spec : signature.attrs) {
    call.attrs.push_back({spec.name, spec.default_value.value_or(ZeroOf(spec.type.value_or(AttrType::kInt)))});
  }
  return call;
}

}  // namespace tilecheck

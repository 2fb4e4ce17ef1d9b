#include "fuzzers/generation/generator.h"

#include <algorithm>
#include <set>
#include <utility>

#include "fuzzers/generation/blame.h"
#include "fuzzers/generation/choices.h"
#include "fuzzers/generation/comparisons.h"
#include "fuzzers/generation/fresh_case.h"
#include "fuzzers/generation/mutation.h"
#include "fuzzers/generation/parents.h"
#include "fuzzers/generation/restore.h"
#include "fuzzers/generation/runnable.h"
#include "fuzzers/generation/side_climbs.h"
#include "fuzzers/generation/surroundings.h"
#include "fuzzers/generation/within_contract.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

// How the runs are shared out. Below the wanted accepted share, the generator leans harder on what has worked.
constexpr double kWantedAcceptedShare = 0.75;
constexpr double kWantedEmptyShare = 0.05;
constexpr double kTypicalShare = 0.35;
constexpr double kTypicalShareIfKnown = 0.6;  // A model or a contract says what is typical.
constexpr double kFreshShare = 0.04;
constexpr double kFreshShareUntilAccepted = 0.15;
// A case that is drawn from a contract is as likely to be accepted as a changed one, and lies further afield.
constexpr double kFreshShareWithContract = 0.2;
constexpr double kFreshShareWithContractUntilAccepted = 0.5;
// Shares are averages over about this many runs.
constexpr double kShareMemory = 256;

constexpr double kSidestepShare = 0.2;

// A climb avoids empty tensors, since they lead nowhere. But a faulty check may let nothing else through, and then they
// are the only way to the code behind it. So once this many runs have accepted nothing, a few cases get empty dims.
constexpr uint64_t kRunsBeforeEmptying = 4096;
constexpr double kEmptiedShare = 0.02;

// Noting the choices of every accepted case would take a tenth of the time.
constexpr uint64_t kRunsPerNotedCase = 16;
constexpr int kMaxAttemptsPerCase = 200;
constexpr uint64_t kTimeoutCost = 2000;
constexpr uint16_t kCostlyWeight = 16;

void Track(double& average, double sample) { average += (sample - average) / kShareMemory; }

void FillEmptyDims(Case& test_case, int64_t dim) {
  bool any = false;
  for (const auto* ports : {&test_case.inputs, &test_case.outputs}) {
    ForEachTensor(*ports, [&](const Tensor& tensor) { any |= std::ranges::count(tensor.OriginShape(), 0) != 0; });
  }
  if (!any) return;
  std::vector<NumberList> lists = NumberListsOf(test_case);
  for (NumberList& list : lists) {
    for (size_t i = 0; i < list.values.size(); ++i) {
      if (list.IsShape() && list.values[i] == 0) list.Set(i, dim);
    }
  }
  Case filled = test_case;
  if (StoreNumberLists(lists, filled)) test_case = std::move(filled);
}

// Some dims stay, since an operator may demand that they are positive.
bool EmptyMostDims(Random& random, Case& test_case) {
  std::vector<NumberList> lists = NumberListsOf(test_case);
  for (NumberList& list : lists) {
    for (size_t i = 0; i < list.values.size(); ++i) {
      if (list.IsShape() && random.Chance(0.75)) list.Set(i, 0);
    }
  }
  return StoreNumberLists(lists, test_case);
}

bool HasGivenOutputs(const Case& test_case) {
  return std::ranges::any_of(test_case.outputs, [](const Port& port) {
    return std::ranges::any_of(port.tensors, [](const Tensor& t) { return !t.infer_shape && !t.is_null; });
  });
}

// Some InferShape functions set nothing, which looks like a scalar until tiling complains of it.
bool BlamesScalarOutput(const Case& test_case, const Outcome& outcome, const std::string& reason) {
  if (outcome.stage != Stage::kTiling || HasGivenOutputs(test_case)) return false;
  const Case inferred{.outputs = outcome.outputs};
  std::vector<NumberList> lists = NumberListsOf(inferred);
  Blame(reason).Mark(inferred, lists);
  return std::ranges::any_of(lists, [](const NumberList& list) { return list.blamed && list.values.empty(); });
}

void LeaveOutputsToInferShape(Case& test_case) {
  ForEachTensor(test_case.outputs, [](Tensor& tensor) {
    if (!tensor.is_null) tensor = {.dtype = tensor.dtype, .format = tensor.format, .infer_shape = true};
  });
}

// Equal for the rejections by one line. Of an operator that logs nothing, only the depth tells them apart.
uint64_t PlaceOf(const Outcome& outcome, uint32_t edges) {
  const auto error = std::ranges::find(outcome.log, LogLevel::kError, &LogLine::level);
  return error != outcome.log.end() ? std::hash<std::string>()(error->Origin()) : KeyOf(outcome.stage, edges);
}

}  // namespace

class Generator::State {
 public:
  State(OpSignature signature, const PlatformProfile& profile, uint64_t seed, GeneratorHints hints,
        Experience* experience)
      : signature_(std::move(signature)),
        relations_(std::move(hints.relations)),
        typical_share_(hints.model || !hints.contract.Empty() ? kTypicalShareIfKnown : kTypicalShare),
        own_experience_(experience == nullptr ? std::make_unique<Experience>() : nullptr),
        experience_(experience == nullptr ? *own_experience_ : *experience),
        context_{.signature = signature_,
                 .chooser = Chooser(seed, experience_.tallies),
                 .cores = static_cast<int64_t>(std::max<uint64_t>({profile.VectorCores(), profile.CubeCores(), 1})),
                 .ub_bytes = static_cast<int64_t>(profile.UsableUbBytes()),
                 .memory_bytes = static_cast<int64_t>(profile.MemoryBytes()),
                 .model = hints.model.value_or(CommonModelSizes()),
                 .words = std::move(hints.words),
                 .inputs_read = std::vector<bool>(signature_.inputs.size())},
        contract_(context_, BoundContract(std::move(hints.contract), signature_, profile)) {
    for (const AttrSpec& spec : signature_.attrs) {
      const auto* word = spec.default_value ? std::get_if<std::string>(&*spec.default_value) : nullptr;
      if (word != nullptr) context_.words.push_back(*word);
    }
  }

  void AddAccepted(const Case& bound_case, Likelihood likelihood) {
    parents_.AddPioneer(bound_case);
    side_climbs_.NoteAccepted(bound_case, nullptr);
    if (likelihood == Likelihood::kTypical) typical_parents_.AddPioneer(bound_case);
  }

  void AddRejected(const Case& bound_case, uint32_t edges) {
    const uint64_t place = ++rejected_added_;
    if (first_climb_.Wants(bound_case, place, {edges}, false)) first_climb_.Keep({bound_case, place, {edges}});
  }

  Case& Next(const Case* suggestion) {
    if (!signature_.has_op_def && parents_.Empty() && !first_climb_.CanGoOn()) {
      throw InputError(signature_.type + " has no OpDef to generate cases from: give at least one case to start with");
    }
    context_.size_bits = experience_.pace.MaxSizeBits();
    context_.any_accepted = !parents_.Empty();
    context_.chooser.cautious = accepted_share_ < kWantedAcceptedShare;
    for (int attempt = 0; attempt < kMaxAttemptsPerCase; ++attempt) {
      context_.chooser.Forget();
      if (!Propose(suggestion)) continue;
      surroundings_.Vary(context_.chooser, current_);
      return current_;
    }
    // Nothing about this operator can vary.
    climb_ = nullptr;
    parent_ = nullptr;
    if (signature_.has_op_def) return current_ = FreshCase(context_);
    return current_ = parents_.Empty() ? first_climb_.Next().test_case : parents_.Pick(context_.chooser, nullptr);
  }

  void Adopt(Case bound_case) {
    context_.chooser.Forget();
    climb_ = nullptr;
    parent_ = nullptr;
    current_ = std::move(bound_case);
  }

  void Observe(const Outcome& outcome, const Feedback& feedback) {
    // All dims of zero satisfy most relations, but lead nowhere: as a first success they would end the search for one.
    const bool is_empty = outcome.input_class == InputClass::kEmpty;
    const bool accepted = AcceptedInContract(outcome) && (!is_empty || !parents_.Empty());
    const bool is_new = feedback.is_new ? *feedback.is_new : IsNew(outcome);
    const RunDepth progress{EdgesThatCount(outcome, feedback.progress.edges), feedback.progress.matches};
    const uint64_t cost = outcome.status == Status::kTimeout ? kTimeoutCost : feedback.cost;
    const bool costly = feedback.costly || cost >= kSlowCost;
    ++runs_;
    Track(accepted_share_, accepted ? 1 : 0);
    Track(empty_share_, is_empty ? 1 : 0);
    side_climbs_.CountRun(climb_);
    NoteInputsRead(feedback.inputs_read);
    surroundings_.Observe(outcome);
    experience_.pace.Observe(current_, cost);

    const bool too_many_empty = is_empty && empty_share_ > kWantedEmptyShare;
    if (costly) {
      context_.chooser.Learn(false, kCostlyWeight);
    } else if (climb_ != nullptr) {
      // In a climb, a change that neither gains nor loses ground says nothing.
      if (accepted || progress.edges != edges_of_foothold_) {
        context_.chooser.Learn(accepted || progress.edges > edges_of_foothold_);
      }
    } else {
      // Until a case is accepted, getting further than most is the only success there is.
      context_.chooser.Learn((accepted && !too_many_empty) || (parents_.Empty() && progress.edges > average_edges_));
    }
    Track(average_edges_, progress.edges);
    if (accepted) {
      const bool reached_a_goal = climb_ != nullptr && climb_->KeepsAChoice();
      if (climb_ != nullptr || accepted_runs_++ % kRunsPerNotedCase == 0) side_climbs_.NoteAccepted(current_, climb_);
      // What a climb has reached is worth keeping, even if only its next sizes will reach new code.
      if (is_new || parents_.Empty() || reached_a_goal) AddAccepted(current_, outcome.likelihood);
      if (!costly && !too_many_empty) KeepAccepted(outcome, feedback, is_new);
    } else if (!costly && !is_empty) {
      KeepRejected(outcome, feedback, progress, is_new);
    }
  }

 private:
  // Makes `current_`. Returns false if this attempt came to nothing.
  bool Propose(const Case* suggestion) {
    Chooser& chooser = context_.chooser;
    climb_ = nullptr;
    parent_ = nullptr;
    context_.wants_typical = chooser.Chance(typical_share_);
    if (Climb* climb = side_climbs_.Current()) return Repair(*climb);
    if (std::exchange(has_lead_, false)) {
      context_.wants_typical = false;
      return Derive(lead_, [&] { return FollowComparison(context_, current_, lead_clues_); });
    }
    if (signature_.has_op_def && chooser.Chance(FreshShare())) {
      current_ = FreshCase(context_);
      return KeepRelations() && contract_.DrawInto(current_) && MakeRunnable(context_, current_);
    }
    if (parents_.Empty() && runs_ >= kRunsBeforeEmptying && chooser.Chance(kEmptiedShare)) {
      current_ = first_climb_.Next().test_case;
      current_.real_call = false;
      return EmptyMostDims(chooser, current_) && MakeRunnable(context_, current_);
    }
    if (parents_.Empty()) return Repair(first_climb_);
    // Now and then a typical case starts from any parent, or modes that were first reached on odd sizes would stay so.
    const bool from_typical = context_.wants_typical && !typical_parents_.Empty() && chooser.Chance(0.7);
    return Derive(from_typical ? typical_parents_.Pick(chooser, nullptr) : parents_.Pick(chooser, suggestion),
                  [&] { return MutateOnce(context_, current_, ""); });
  }

  double FreshShare() const {
    if (!parents_.Empty()) return contract_.Empty() ? kFreshShare : kFreshShareWithContract;
    if (!first_climb_.CanGoOn()) return 1;
    return contract_.Empty() ? kFreshShareUntilAccepted : kFreshShareWithContractUntilAccepted;
  }

  template <class Change>
  bool Derive(const Case& parent, Change change) {
    parent_ = &parent;
    current_ = parent;
    current_.real_call = false;
    // Outputs that a seed or a guess gave would no longer fit the changed inputs.
    if (signature_.has_infer_shape && HasGivenOutputs(current_) &&
        context_.chooser.Decide(Question(DecisionKind::kReinferOutputs), 0.7)) {
      LeaveOutputsToInferShape(current_);
    }
    if (!change()) return false;
    if (climb_ != nullptr || empty_share_ > kWantedEmptyShare) FillEmptyDims(current_, context_.chooser.Between(1, 4));
    return KeepRelations() && contract_.Follow(current_, parent) && MakeRunnable(context_, current_) &&
           current_ != parent && experience_.pace.Allows(current_);
  }

  // Relations that the operator does not check are only believed, so a climb is not held to them, and a typical case
  // only for as long as the operator accepts the result.
  bool KeepRelations() {
    const bool restores = context_.wants_typical && climb_ == nullptr && !parents_.Empty() &&
                          !relations_.list.empty() &&
                          context_.chooser.Decide(Question(DecisionKind::kRestoreRelations), 0.9);
    return !restores || RestoreRelations(relations_, current_);
  }

  bool Repair(Climb& climb) {
    Chooser& chooser = context_.chooser;
    const Foothold& foothold = climb.Next();
    climb_ = &climb;
    edges_of_foothold_ = foothold.progress.edges;
    // The first turn of a case from an earlier process is to find out why it is rejected.
    if (!foothold.clues && foothold.tries == 1) return current_ = foothold.test_case, true;
    const Clues unknown{.reason = "?"};
    const Clues& clues = foothold.clues ? *foothold.clues : unknown;
    const bool derived = Derive(foothold.test_case, [&] {
      if (foothold.needs_outputs && chooser.Chance(0.7)) return GuessOutputs(context_, current_), true;
      if (chooser.Chance(0.6)) {
        if (FollowComparison(context_, current_, clues)) return true;
        current_ = foothold.test_case;
      }
      return MutateOnce(context_, current_, clues.reason);
    });
    return derived && climb.Allows(current_);
  }

  Clues CollectClues(const Feedback& feedback, std::string reason) {
    Clues clues{.reason = std::move(reason)};
    if (feedback.collect_clues) feedback.collect_clues(clues);
    NoteComparedWords(context_, current_, clues);
    return clues;
  }

  void KeepAccepted(const Outcome& outcome, const Feedback& feedback, bool is_new) {
    Chooser& chooser = context_.chooser;
    parents_.AddRecent(chooser, current_, outcome.plan.tiling_key);
    if (outcome.likelihood == Likelihood::kTypical && context_.wants_typical) {
      if (typical_parents_.Empty()) typical_parents_.AddPioneer(current_);
      typical_parents_.AddRecent(chooser, current_, outcome.plan.tiling_key);
    }
    // Turning a comparison of an accepted case round finds new branches, but is rejected more often than other changes.
    has_lead_ = feedback.collect_clues && (is_new || chooser.Chance(chooser.cautious ? 0.08 : 0.2));
    if (!has_lead_) return;
    lead_ = current_;
    lead_clues_ = CollectClues(feedback, "");
  }

  void KeepRejected(const Outcome& outcome, const Feedback& feedback, RunDepth progress, bool is_new) {
    const uint64_t place = PlaceOf(outcome, progress.edges);
    Climb* climb = parents_.Empty() ? &first_climb_ : climb_;
    if (climb == nullptr) {
      const Case& parent = parent_ != nullptr ? *parent_ : parents_.Pick(context_.chooser, nullptr);
      climb = side_climbs_.Start(context_, current_, parent, place, is_new);
    }
    if (climb == nullptr || !climb->Wants(current_, place, progress, context_.chooser.Chance(kSidestepShare))) return;
    const std::string reason = outcome.Reason() + outcome.incomplete + outcome.contract_breach;
    climb->Keep(
        {.test_case = current_,
         .place = place,
         .progress = progress,
         .clues = CollectClues(feedback, reason.empty() ? "?" : reason),
         .needs_outputs = outcome.incomplete.starts_with("outputs") || BlamesScalarOutput(current_, outcome, reason)});
  }

  bool IsNew(const Outcome& outcome) {
    if (!outcome.Accepted()) return seen_.insert(PlaceOf(outcome, 0)).second;
    bool is_new = seen_.insert(KeyOf(outcome.plan.tiling_key, outcome.likelihood)).second;
    // Another value of a choice is the best guess at another branch.
    const std::vector<uint64_t> choices = ChoicesOf(current_);
    for (size_t i = 0; i < choices.size(); ++i) is_new |= seen_.insert(KeyOf(i, choices[i], choices.size())).second;
    return is_new;
  }

  void NoteInputsRead(std::span<const size_t> flat_indexes) {
    for (size_t index : flat_indexes) {
      size_t port = 0;
      while (port < current_.inputs.size() && index >= current_.inputs[port].tensors.size()) {
        index -= current_.inputs[port++].tensors.size();
      }
      if (port < context_.inputs_read.size()) context_.inputs_read[port] = true;
    }
  }

  OpSignature signature_;
  Relations relations_;
  double typical_share_;
  std::unique_ptr<Experience> own_experience_;
  Experience& experience_;
  GeneratorContext context_;
  WithinContract contract_;

  Surroundings surroundings_{signature_};
  Case current_;
  const Case* parent_ = nullptr;  // What `current_` was derived from, if anything.
  Climb* climb_ = nullptr;        // The climb that `current_` is a step of, if any.
  uint32_t edges_of_foothold_ = 0;

  Parents parents_;
  Parents typical_parents_;
  std::set<uint64_t> seen_;  // Stands in for coverage where there is none.

  Climb first_climb_;  // Towards the first accepted case.
  SideClimbs side_climbs_;
  uint64_t rejected_added_ = 0;
  uint64_t runs_ = 0;
  uint64_t accepted_runs_ = 0;

  Case lead_;  // An accepted case whose comparisons are to be followed next.
  Clues lead_clues_;
  bool has_lead_ = false;

  double accepted_share_ = 0;
  double empty_share_ = 0;
  double average_edges_ = 0;
};

Generator::Generator(OpSignature signature, const PlatformProfile& profile, uint64_t seed, GeneratorHints hints,
                     Experience* experience)
    : state_(std::make_unique<State>(std::move(signature), profile, seed, std::move(hints), experience)) {}
Generator::~Generator() = default;

void Generator::AddAccepted(const Case& bound_case, Likelihood likelihood) {
  state_->AddAccepted(bound_case, likelihood);
}
void Generator::AddRejected(const Case& bound_case, uint32_t edges) { state_->AddRejected(bound_case, edges); }
const Case& Generator::Next(const Case* suggestion) {
  Case& next = state_->Next(suggestion);
  next.generated = true;
  return next;
}
void Generator::Adopt(Case bound_case) { state_->Adopt(std::move(bound_case)); }
void Generator::Observe(const Outcome& outcome, const Feedback& feedback) { state_->Observe(outcome, feedback); }

}  // namespace tilecheck

#include "fuzzers/generation/generator.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "fuzzers/generation/comparisons.h"
#include "fuzzers/generation/fresh_case.h"
#include "fuzzers/generation/mutation.h"
#include "fuzzers/generation/settle.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

constexpr double kWantedAcceptedShare = 0.75;
constexpr double kWantedEmptyShare = 0.05;
constexpr double kShareMemory = 256;  // Runs.
constexpr size_t kManyTensors = 32;
constexpr size_t kRecentCases = 32;
constexpr int kRepairAttempts = 6;
constexpr int kMaxRepairSteps = 24;
constexpr int kMaxAttemptsPerCase = 200;
constexpr int kMinSizeBits = 12;
constexpr uint64_t kTimeoutCost = 2000;
constexpr uint64_t kMaxTimeOwed = 20000;
constexpr uint16_t kCostlyWeight = 16;

// A case that the operator did not accept, and what is known about why.
struct Attempt {
  Case test_case;
  Clues clues{};
  uint32_t reach = 0;
  bool needs_outputs = false;
};

void Track(double& share, bool happened) { share += ((happened ? 1 : 0) - share) / kShareMemory; }

void FillEmptyDims(Case& test_case, int64_t dim) {
  bool any = false;
  for (const auto* ports : {&test_case.inputs, &test_case.outputs}) {
    ForEachTensor(*ports, [&](const Tensor& tensor) { any |= std::ranges::count(tensor.OriginShape(), 0) != 0; });
  }
  if (!any) return;
  std::vector<Row> rows = RowsOf(test_case);
  for (Row& row : rows) {
    for (size_t i = 0; i < row.values.size(); ++i) {
      if (row.IsShape() && row.values[i] == 0) row.Set(i, dim);
    }
  }
  Case filled = test_case;
  if (StoreRows(rows, filled)) test_case = std::move(filled);
}

size_t Tensors(const Case& test_case) { return TensorCount(test_case.inputs) + TensorCount(test_case.outputs); }

// The width of the largest element count or other number in the case.
int SizeBits(const Case& test_case) {
  uint64_t largest = 0;
  for (const Row& row : RowsOf(test_case)) {
    for (const int64_t value : row.values) largest |= static_cast<uint64_t>(value < 0 ? ~value : value);
    if (row.IsShape()) largest |= static_cast<uint64_t>(ElementCount(row.values).value_or(INT64_MAX));
  }
  return static_cast<int>(std::bit_width(largest));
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
  std::vector<Row> rows = RowsOf(inferred);
  MarkBlamed(reason, inferred, rows);
  return std::ranges::any_of(rows, [](const Row& row) { return row.blamed && row.values.empty(); });
}

void LeaveOutputsToInferShape(Case& test_case) {
  ForEachTensor(test_case.outputs, [](Tensor& tensor) {
    if (!tensor.is_null) tensor = {.dtype = tensor.dtype, .format = tensor.format, .infer_shape = true};
  });
}

}  // namespace

class Generator::State {
 public:
  State(OpSignature signature, const PlatformProfile& profile, uint64_t seed, std::vector<std::string> words,
        Habits* habits)
      : signature_(std::move(signature)),
        own_habits_(habits == nullptr ? std::make_unique<Habits>() : nullptr),
        habits_(habits == nullptr ? *own_habits_ : *habits),
        shop_{.signature = signature_,
              .chooser = Chooser(seed, habits_),
              .cores = static_cast<int64_t>(std::max<uint64_t>({profile.VectorCores(), profile.CubeCores(), 1})),
              .ub_bytes = static_cast<int64_t>(profile.UsableUbBytes()),
              .memory_bytes = static_cast<int64_t>(profile.MemoryBytes()),
              .words = std::move(words),
              .inputs_read = std::vector<bool>(signature_.inputs.size())} {
    for (const AttrSpec& spec : signature_.attrs) {
      const auto* word = spec.default_value ? std::get_if<std::string>(&*spec.default_value) : nullptr;
      if (word != nullptr) shop_.words.push_back(*word);
    }
  }

  void AddParent(const Case& bound_case, bool accepted) {
    if (accepted) return accepted_.push_back(bound_case);
    refused_.push_back({bound_case});
  }

  const Case& Next(const Case* suggestion) {
    if (!signature_.has_op_def && accepted_.empty() && refused_.empty()) {
      throw InputError(signature_.type + " has no OpDef to generate cases from: give at least one case to start with");
    }
    shop_.size_bits = habits_.time_owed > 0 ? habits_.quick_bits : kMaxSizeBits;
    shop_.any_accepted = !accepted_.empty();
    shop_.chooser.cautious = accepted_share_ < kWantedAcceptedShare;
    for (int attempt = 0; attempt < kMaxAttemptsPerCase; ++attempt) {
      shop_.chooser.Forget();
      if (Propose(suggestion)) return current_;
    }
    // Nothing about this operator can vary.
    current_ = signature_.has_op_def ? FreshCase(shop_) : accepted_.empty() ? refused_[0].test_case : accepted_[0];
    return current_;
  }

  void Adopt(Case bound_case) {
    shop_.chooser.Forget();
    repairs_left_ = 0;
    repairing_ = false;
    current_ = std::move(bound_case);
  }

  void Observe(const Outcome& outcome, const Feedback& feedback) {
    // All dims of zero satisfy most relations, but lead nowhere: as a first success they would end the search for one.
    const bool accepted =
        AcceptedInContract(outcome) && (outcome.input_class != InputClass::kEmpty || !accepted_.empty());
    const bool is_new = feedback.is_new ? *feedback.is_new : IsNew(outcome);
    Track(accepted_share_, accepted);
    Track(empty_share_, outcome.input_class == InputClass::kEmpty);
    NoteInputsRead(feedback.inputs_read);
    const uint64_t cost = outcome.status == Status::kTimeout ? kTimeoutCost : feedback.cost;
    const bool costly = feedback.costly || cost >= kSlowCost;
    const bool too_many_empty = outcome.input_class == InputClass::kEmpty && empty_share_ > kWantedEmptyShare;
    AdjustSizeLimit(cost);
    if (costly) {
      shop_.chooser.Learn(false, kCostlyWeight);
    } else {
      // Until a case is accepted, getting further is the only success there is.
      shop_.chooser.Learn((accepted && !too_many_empty) || (accepted_.empty() && feedback.reach > typical_reach_));
    }
    typical_reach_ += (feedback.reach - typical_reach_) / kShareMemory;
    if (accepted) {
      repairs_left_ = 0;
      if (is_new || accepted_.empty()) accepted_.push_back(current_);
      if (!costly && !too_many_empty) KeepAccepted(feedback, is_new);
    } else if (!costly) {
      KeepRefused(outcome, feedback, is_new);
    }
  }

 private:
  bool Propose(const Case* suggestion) {
    Chooser& chooser = shop_.chooser;
    repairing_ = repairs_left_ > 0;
    if (repairing_) {
      --repairs_left_;
      return Repair(stuck_);
    }
    if (std::exchange(follow_lead_, false)) {
      return Derive(lead_.test_case, [&] { return FollowComparison(shop_, current_, lead_.clues); });
    }
    if (accepted_.empty() || chooser.Chance(chooser.cautious ? 0.03 : 0.1)) {
      if (!refused_.empty() && (!signature_.has_op_def || chooser.Chance(0.6))) return Repair(PickRefused());
      if (!signature_.has_op_def) return false;
      current_ = FreshCase(shop_);
      return Settle(shop_, current_);
    }
    return Derive(PickAccepted(suggestion), [&] { return MutateOnce(shop_, current_, ""); });
  }

  template <class Change>
  bool Derive(const Case& parent, Change change) {
    current_ = parent;
    if (signature_.has_infer_shape && HasGivenOutputs(current_) && shop_.chooser.Decide(KeyOf('I'), 0.7)) {
      LeaveOutputsToInferShape(current_);
    }
    if (!change()) return false;
    if (empty_share_ > kWantedEmptyShare) FillEmptyDims(current_, shop_.chooser.Between(1, 4));
    return Settle(shop_, current_) && current_ != parent && (habits_.time_owed == 0 || LooksQuick(current_));
  }

  bool LooksQuick(const Case& test_case) const {
    return Tensors(test_case) <= kManyTensors &&
           (shop_.size_bits == kMaxSizeBits || SizeBits(test_case) <= shop_.size_bits);
  }

  bool Repair(const Attempt& attempt) {
    return Derive(attempt.test_case, [&] {
      if (attempt.needs_outputs && shop_.chooser.Chance(0.7)) return GuessOutputs(shop_, current_), true;
      if (shop_.chooser.Decide(KeyOf('P'), 0.6) && FollowComparison(shop_, current_, attempt.clues)) return true;
      current_ = attempt.test_case;
      return MutateOnce(shop_, current_, attempt.clues.reason);
    });
  }

  // Of two parents the one with fewer tensors is taken, since it runs faster.
  const Case& PickAccepted(const Case* suggestion) {
    Chooser& chooser = shop_.chooser;
    const Case& first = suggestion != nullptr && chooser.Chance(0.45) ? *suggestion
                        : !recent_.empty() && chooser.Chance(0.45)    ? chooser.Pick(recent_)
                                                                      : chooser.Pick(accepted_);
    if (Tensors(first) <= kManyTensors || chooser.Chance(0.15)) return first;
    const Case& second = chooser.Pick(accepted_);
    return Tensors(second) < Tensors(first) ? second : first;
  }

  const Attempt& PickRefused() {
    const Attempt* best = &shop_.chooser.Pick(refused_);
    for (int rivals = shop_.chooser.OneOf({0, 1, 3, 8}); rivals > 0; --rivals) {
      const Attempt& rival = shop_.chooser.Pick(refused_);
      if (rival.reach > best->reach) best = &rival;
    }
    return *best;
  }

  void Describe(const Feedback& feedback, std::string reason, Attempt& attempt) const {
    attempt.test_case = current_;
    attempt.reach = feedback.reach;
    attempt.clues = {.reason = std::move(reason)};
    if (feedback.collect_clues) feedback.collect_clues(attempt.clues);
  }

  void KeepAccepted(const Feedback& feedback, bool is_new) {
    Chooser& chooser = shop_.chooser;
    if (recent_.size() < kRecentCases) {
      recent_.push_back(current_);
    } else if (chooser.Chance(0.3)) {
      chooser.Pick(recent_) = current_;
    }
    follow_lead_ = feedback.collect_clues && (is_new || chooser.Chance(chooser.cautious ? 0.08 : 0.2));
    if (follow_lead_) Describe(feedback, "", lead_);
  }

  void KeepRefused(const Outcome& outcome, const Feedback& feedback, bool is_new) {
    Chooser& chooser = shop_.chooser;
    const bool advanced = repairing_ && feedback.reach > stuck_.reach && repair_steps_ < kMaxRepairSteps;
    const bool starts = !repairing_ && chooser.Chance(accepted_.empty() ? 0.2 : (chooser.cautious ? 0.02 : 0.15));
    if (!is_new && !advanced && !starts) return;
    const std::string reason = outcome.Reason() + outcome.incomplete + outcome.contract_breach;
    Describe(feedback, reason.empty() ? "?" : reason, stuck_);
    stuck_.needs_outputs = outcome.incomplete.starts_with("outputs") || BlamesScalarOutput(current_, outcome, reason);
    repair_steps_ = repairing_ ? repair_steps_ + 1 : 0;
    repairs_left_ = kRepairAttempts;
    if (is_new) refused_.push_back(stuck_);
  }

  bool IsNew(const Outcome& outcome) {
    if (outcome.Accepted()) return seen_.insert(std::to_string(outcome.plan.tiling_key)).second;
    return seen_.insert(outcome.log.empty() ? ToString(outcome.status) : outcome.log[0].location).second;
  }

  void NoteInputsRead(std::span<const size_t> flat_indexes) {
    for (size_t index : flat_indexes) {
      size_t port = 0;
      while (port < current_.inputs.size() && index >= current_.inputs[port].tensors.size()) {
        index -= current_.inputs[port++].tensors.size();
      }
      if (port < shop_.inputs_read.size()) shop_.inputs_read[port] = true;
    }
  }

  // An operator that loops over elements would spend the whole run on a few huge tensors. After a slow run, cases stay
  // well below its size until quick ones have had as much time.
  void AdjustSizeLimit(uint64_t cost) {
    if (cost < kSlowCost) {
      if (habits_.time_owed > 0) --habits_.time_owed;
      return;
    }
    habits_.time_owed = std::min(habits_.time_owed + 2 * cost, kMaxTimeOwed);
    const int bits = Tensors(current_) > kManyTensors ? kMaxSizeBits : SizeBits(current_) - 3;
    habits_.quick_bits = std::clamp(bits, kMinSizeBits, shop_.size_bits);
  }

  OpSignature signature_;
  std::unique_ptr<Habits> own_habits_;
  Habits& habits_;
  Workshop shop_;
  Case current_;

  std::vector<Case> accepted_;    // Each reached something new.
  std::vector<Case> recent_;      // Accepted, new or not, so that the search can drift.
  std::vector<Attempt> refused_;  // Each reached something new.
  std::set<std::string> seen_;

  Attempt stuck_;  // The rejected case that is being repaired.
  bool repairing_ = false;
  int repairs_left_ = 0;
  int repair_steps_ = 0;
  Attempt lead_;  // An accepted case whose comparisons are to be followed.
  bool follow_lead_ = false;

  double accepted_share_ = 0;
  double empty_share_ = 0;
  double typical_reach_ = 0;
};

Generator::Generator(OpSignature signature, const PlatformProfile& profile, uint64_t seed,
                     std::vector<std::string> words, Habits* habits)
    : state_(std::make_unique<State>(std::move(signature), profile, seed, std::move(words), habits)) {}
Generator::~Generator() = default;

void Generator::AddParent(const Case& bound_case, bool accepted) { state_->AddParent(bound_case, accepted); }
const Case& Generator::Next(const Case* suggestion) { return state_->Next(suggestion); }
void Generator::Adopt(Case bound_case) { state_->Adopt(std::move(bound_case)); }
void Generator::Observe(const Outcome& outcome, const Feedback& feedback) { state_->Observe(outcome, feedback); }

}  // namespace tilecheck

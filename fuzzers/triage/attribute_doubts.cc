// Doubts about integer attributes. The experiments find out what the fault needs of the value: that it differs from a
// dim, that it is no axis, or that it is beyond some number.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "fuzzers/generation/number_lists.h"
#include "fuzzers/generation/restore.h"
#include "fuzzers/triage/doubts.h"

namespace tilecheck {
namespace {

constexpr size_t kMostDimsTried = 8;
constexpr size_t kMostKnownValuesTried = 8;
// A check speaks for the values that it lets through if it refuses this multiple of the first one that goes wrong. One
// that is wider only keeps out nonsense.
constexpr int64_t kWidestTellingCheck = 16;
constexpr int64_t kBeyondOrdinaryLimits = 8192;
constexpr int64_t kLeastAxis = -8;

class AttributeTrial {
 public:
  AttributeTrial(FaultTrial& trial, const Knowledge& knowledge, uint32_t index)
      : trial_(trial),
        knowledge_(knowledge),
        term_{Term::Owner::kAttribute, index},
        name_(NameOf(term_, trial.Current())) {
    const auto& defaults = knowledge.relations.defaults;
    if (const auto* usual =
            index < defaults.size() && defaults[index] ? std::get_if<int64_t>(&*defaults[index]) : nullptr) {
      known_.push_back(*usual);
    }
    for (const Case& call : knowledge.given) {
      const std::optional<int64_t> value = ValueOf(term_, call);
      if (value && std::ranges::count(known_, *value) == 0) known_.push_back(*value);
    }
  }

  std::optional<Doubt> Run() {
    if (std::ranges::count(known_, Value()) != 0) return std::nullopt;
    const Dims tried(known_.begin(), known_.begin() + std::min(std::ssize(known_), ptrdiff_t{kMostKnownValuesTried}));
    for (const int64_t known : tried) {
      if (trial_.AdoptIfFaultStays({With(known)})) return std::nullopt;
    }
    // Where nothing is known of a value, 1 is the plainest.
    if (known_.empty() && trial_.AdoptIfFaultStays({With(1)})) return std::nullopt;
    std::optional<Assumption> assumption = TieToADim();
    if (!assumption && !IsSingledOut()) assumption = Limit(tried);
    if (!assumption) return std::nullopt;
    return Doubt{"the value of " + name_, std::move(*assumption)};
  }

 private:
  int64_t Value() const { return *ValueOf(term_, trial_.Current()); }
  int64_t LeastUsual() const { return std::min<int64_t>(known_.empty() ? 1 : std::ranges::min(known_), 1); }

  Case With(int64_t value) const {
    Case changed = trial_.Current();
    changed.attrs[term_.index].value = value;
    return changed;
  }

  std::vector<Term> DimsOfInputs() const {
    std::vector<Term> dims;
    for (uint32_t port = 0; port < trial_.Current().inputs.size(); ++port) {
      const Tensor* tensor = TensorOf({Term::Owner::kInput, port}, trial_.Current());
      const int rank = tensor == nullptr || tensor->value ? 0 : static_cast<int>(tensor->OriginShape().size());
      for (int dim = rank; dim-- > 0 && dims.size() < kMostDimsTried;) {
        dims.push_back({Term::Owner::kInput, port, dim + 1 == rank ? -1 : dim});
      }
    }
    return dims;
  }

  // The call with these values of the dim and of the attribute. Tensors that have one shape keep one.
  std::optional<Case> Resized(const Term& dim, int64_t size, int64_t value) const {
    Case changed = With(value);
    const Dims before = TensorOf(dim, changed)->OriginShape();
    for (const Term::Owner owner : {Term::Owner::kInput, Term::Owner::kOutput}) {
      for (uint32_t port = 0; port < (owner == Term::Owner::kInput ? changed.inputs : changed.outputs).size(); ++port) {
        const Tensor* tensor = TensorOf({owner, port}, changed);
        if (tensor == nullptr || tensor->value || tensor->OriginShape() != before) continue;
        if (!SetValue({owner, port, dim.dim}, size, changed)) return std::nullopt;
      }
    }
    const bool is_as_asked = RestoreRelations(knowledge_.relations, changed) && ValueOf(dim, changed) == size &&
                             ValueOf(term_, changed) == value;
    return is_as_asked ? std::optional(std::move(changed)) : std::nullopt;
  }

  // The value is tied to a dim if moving either of them to the other is a repair. A repair that leaves no fault at all
  // is the better sign.
  std::optional<Assumption> TieToADim() {
    const int64_t value = Value();
    if (value < 1 || value > INT32_MAX) return std::nullopt;
    std::optional<Assumption> partial_repair;
    for (const Term& dim : DimsOfInputs()) {
      const int64_t size = *ValueOf(dim, trial_.Current());
      const std::optional<Case> resized = size == value || size < 1 ? std::nullopt : Resized(dim, value, value);
      if (!resized || !trial_.FaultVanishes(*resized) || !trial_.FaultVanishes(With(size))) continue;
      const std::optional<Case> other_side = value > size ? Resized(dim, value + 1, value) : With(size + 1);
      const bool must_equal = other_side && trial_.IsHarmed(*other_side) == true;
      Assumption assumption = AssumeTie(dim, must_equal ? 0 : value > size ? -1 : 1);
      if (!SetsTheCaseApart(trial_, knowledge_, assumption)) continue;
      if (trial_.IsHarmed(*resized) == false) return assumption;
      if (!partial_repair) partial_repair = assumption;
    }
    return partial_repair;
  }

  // `side` is -1 if the value may be less than the dim, 1 if it may be more, and 0 if neither.
  Assumption AssumeTie(const Term& dim, int side) const {
    const std::string tensor = NameOf(dim, trial_.Current());
    const std::string expression = fmt::format("{}.shape[{}]", tensor, dim.dim);
    const std::string words =
        dim.dim < 0 ? fmt::format("the last dim of `{}`", tensor) : fmt::format("dim {} of `{}`", dim.dim, tensor);
    const char* relation = side == 0 ? "equal to" : side < 0 ? "at most" : "at least";
    return AssumeRange(fmt::format("Is `{}` always {} {}?", name_, relation, words), name_,
                       side < 0 ? std::to_string(LeastUsual()) : expression, side > 0 ? "" : expression,
                       {name_, tensor});
  }

  // A positive value whose two neighbours are both free of the fault is one that the code singles out.
  bool IsSingledOut() {
    const int64_t value = Value();
    return value > 0 && value < INT32_MAX && trial_.FaultVanishes(With(value - 1)) &&
           trial_.FaultVanishes(With(value + 1));
  }

  // Moves the value towards `good`, by halving, for as long as the fault stays.
  void Approach(int64_t good) {
    for (int64_t middle = std::midpoint(good, Value()); middle != good; middle = std::midpoint(good, Value())) {
      if (!trial_.AdoptIfFaultStays({With(middle)})) good = middle;
    }
  }

  bool HasTellingCheck() {
    const int64_t distance = std::abs(std::clamp<int64_t>(Value(), -INT32_MAX, INT32_MAX));
    const int64_t far = std::max(kWidestTellingCheck * distance, kBeyondOrdinaryLimits);
    return trial_.IsRefused(With(Value() > 0 ? std::max(far, Value()) : std::min(-far, Value())));
  }

  std::optional<Assumption> Limit(Dims alternatives) {
    alternatives.push_back(1);
    for (const Term& dim : DimsOfInputs()) alternatives.push_back(*ValueOf(dim, trial_.Current()));
    const auto good = std::ranges::find_if(alternatives, [&](int64_t it) { return trial_.FaultVanishes(With(it)); });
    if (good == alternatives.end()) return std::nullopt;
    Approach(*good);
    if (HasTellingCheck()) return std::nullopt;
    for (const Assumption& assumption : LimitsThatRuleOut(*good)) {
      if (SetsTheCaseApart(trial_, knowledge_, assumption)) return assumption;
    }
    const int64_t value = Value();
    Assumption avoided = AssumeCondition(fmt::format("Do real calls always avoid `{}` = {}?", name_, value),
                                         fmt::format("{} != {}", name_, value), {name_});
    avoided.if_yes =
        fmt::format(R"({{"attrs": {{"{0}": {{"min": {1}}}}}, "where": ["{0} != {2}"]}})", name_, LeastUsual(), value);
    return avoided;
  }

  // The value is now the first that goes wrong, as seen from `good`.
  std::vector<Assumption> LimitsThatRuleOut(int64_t good) const {
    const int64_t value = Value();
    std::vector<Assumption> limits;
    if (const Port* data = LeadingInput(trial_.Current())) {
      const int64_t rank = std::ssize(data->tensors[0].OriginShape());
      if (rank > 0 && (value == rank || value == -rank - 1) && LeastUsual() < 1) {
        limits.push_back(AssumeRange(fmt::format("Is `{}` always an axis of `{}`?", name_, data->name), name_,
                                     fmt::format("-{}.rank", data->name), data->name + ".rank - 1",
                                     {name_, data->name}));
      }
    }
    if (value < good) {
      // Nobody knows a limit such as -2305843009213693952, so below every axis the usual least value is asked for
      // first.
      const Dims leasts = value < kLeastAxis ? Dims{LeastUsual(), value + 1} : Dims{value + 1};
      for (const int64_t least : leasts) {
        limits.push_back(AssumeRange(fmt::format("Is `{}` always at least {}?", name_, least), name_,
                                     std::to_string(least), "", {name_}));
      }
      return limits;
    }
    // Where the fault starts may depend on the other sizes, so a round limit below it is asked for first.
    const auto round = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(std::max<int64_t>(value - 1, 0))));
    for (const int64_t most : {std::max(round, good), value - 1}) {
      const std::string question =
          fmt::format("Is `{}` always from {} to {}? It goes wrong at {}.", name_, LeastUsual(), most, value);
      if (most < value)
        limits.push_back(AssumeRange(question, name_, std::to_string(LeastUsual()), std::to_string(most), {name_}));
    }
    return limits;
  }

  FaultTrial& trial_;
  const Knowledge& knowledge_;
  Term term_;
  std::string name_;
  Dims known_;  // The OpDef's default, and the values of the given calls.
};

}  // namespace

std::optional<Doubt> DoubtAttributes(FaultTrial& trial, const Knowledge& knowledge) {
  for (uint32_t index = 0; index < trial.Current().attrs.size(); ++index) {
    const Term attribute{Term::Owner::kAttribute, index};
    if (!ValueOf(attribute, trial.Current()) || trial.IsSettled(attribute)) continue;
    if (CountsTensors(trial.Current(), trial.Current().attrs[index])) continue;
    if (auto doubt = AttributeTrial(trial, knowledge, index).Run()) return doubt;
  }
  return std::nullopt;
}

}  // namespace tilecheck

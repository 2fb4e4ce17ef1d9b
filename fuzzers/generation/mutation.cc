#include "fuzzers/generation/mutation.h"

#include <algorithm>

#include "fuzzers/generation/blame.h"
#include "fuzzers/generation/edge_values.h"
#include "fuzzers/generation/followers.h"
#include "fuzzers/generation/fresh_case.h"

namespace tilecheck {
namespace {

constexpr int kPickAttempts = 12;
// An error message often names the culprit, but may name only what it was compared with.
constexpr double kBlamedShare = 0.7;
// The odds of a port or attribute that the message names, against 1 for any other.
constexpr double kBlamedOdds = 12;

enum class MutationKind : uint8_t {
  kValue,           // One number.
  kManyValues,      // Two to four.
  kLength,          // A rank, or the length of a constant or a list attribute.
  kRederive,        // A whole shape or list, cut from another.
  kSwap,            // Two numbers of one list.
  kColumn,          // The dtypes and formats.
  kOptional,        // Whether an optional port is given.
  kTensorCount,     // How many tensors a dynamic port has.
  kOtherAttribute,  // A flag, string, float or dtype.
  kLayout,          // The plain format that stands for ND.
  kRealConstant,    // An element of a floating-point constant.
  kDeterministic,
};

class Mutation {
 public:
  Mutation(GeneratorContext& context, Case& test_case, const std::string& reason)
      : context_(context),
        chooser_(context.chooser),
        signature_(context.signature),
        case_(test_case),
        lists_(NumberListsOf(test_case)),
        blame_(reason),
        repairing_(!reason.empty()) {
    blame_.Mark(case_, lists_);
  }

  bool Apply() {
    using enum MutationKind;
    // Sizes decide most of a plan, so an accepted case mostly gets other sizes. A rejected one is more often wrong in
    // its form, so a repair mostly tries other ranks, shapes, ports and modes.
    const auto odds = [&](double to_vary, double to_repair) { return repairing_ ? to_repair : to_vary; };
    const Question question(repairing_ ? DecisionKind::kRepairMutation : DecisionKind::kMutation,
                            context_.wants_typical);
    switch (chooser_.Choose<MutationKind>(question, {{kValue, odds(20, 6)},
                                                     {kManyValues, odds(context_.wants_typical ? 16 : 6, 0)},
                                                     {kLength, odds(5, 6)},
                                                     {kRederive, odds(2, 8)},
                                                     {kSwap, odds(1.5, 1)},
                                                     {kColumn, odds(4, 2)},
                                                     {kOptional, odds(2, 3)},
                                                     {kTensorCount, odds(2, 1)},
                                                     {kOtherAttribute, odds(4, 3)},
                                                     {kLayout, odds(0.7, 1)},
                                                     {kRealConstant, odds(0.5, 0.5)},
                                                     {kDeterministic, odds(0.7, 0.1)}})) {
      case kValue: return Value();
      case kManyValues: return ManyValues();
      case kLength: return Length();
      case kRederive: return Rederive();
      case kSwap: return Swap();
      case kColumn: return Column();
      case kOptional: return Optional();
      case kTensorCount: return TensorCountOfList();
      case kOtherAttribute: return OtherAttribute();
      case kLayout: return Layout();
      case kRealConstant: return RealConstant();
      case kDeterministic: break;
    }
    return Deterministic();
  }

 private:
  // Lists whose changes get accepted come up more often.
  template <class Usable>
  std::optional<size_t> PickList(DecisionKind purpose, Usable usable) {
    const bool wants_blamed = std::ranges::any_of(lists_, &NumberList::blamed) && chooser_.Chance(kBlamedShare);
    for (int attempt = 0; attempt < kPickAttempts && !lists_.empty(); ++attempt) {
      size_t index = chooser_.Below(lists_.size());
      // The shapes of a long dynamic port must not crowd out the attributes after them.
      if (lists_.size() > 16 && chooser_.Chance(0.3)) index = lists_.size() - 1 - chooser_.Below(4);
      const NumberList& list = lists_[index];
      if (!usable(list) || (wants_blamed && !list.blamed) || !context_.MayChange(list)) continue;
      const Question question(purpose, list.Id());
      if (!repairing_ && !chooser_.Chance(chooser_.Merit(question, 0))) continue;
      chooser_.Note(question, 0);
      return index;
    }
    return std::nullopt;
  }

  bool ChangeOneValue() {
    const auto list =
        PickList(DecisionKind::kListForValue, [](const NumberList& candidate) { return !candidate.values.empty(); });
    if (!list) return false;
    Slot slot{*list, 0};
    const auto question = [&] { return Question(DecisionKind::kSlotForValue, lists_[*list].SlotId(slot.index)); };
    for (int attempt = 0; attempt < kPickAttempts; ++attempt) {
      slot.index = chooser_.Below(lists_[*list].values.size());
      if (chooser_.Chance(chooser_.Merit(question(), 0))) break;
    }
    chooser_.Note(question(), 0);
    ChangeValue(chooser_, lists_, slot, PickValue(context_, case_, lists_, slot));
    return true;
  }

  bool Value() { return ChangeOneValue() && StoreNumberLists(lists_, case_); }

  bool ManyValues() {
    for (int64_t left = chooser_.Between(2, 4); left > 0; --left) ChangeOneValue();
    return StoreNumberLists(lists_, case_);
  }

  bool Length() {
    const auto list =
        PickList(DecisionKind::kListForLength, [](const NumberList& candidate) { return candidate.IsResizable(); });
    if (!list) return false;
    const size_t old = lists_[*list].values.size();
    // Most operators take up to eight dims; a little more shows whether they check.
    const size_t usual = 1 + chooser_.Below(5);
    const size_t high = 6 + chooser_.Below(4);
    const auto length = chooser_.Choose<size_t>(
        Question(DecisionKind::kNewLength, lists_[*list].Id(), old),
        {{old + 1, old < 9 ? 4.0 : 0.0}, {old - 1, old > 1 ? 4.0 : 0.0}, {usual, 3}, {high, 1}, {0, 0.5}});
    if (length == old) return false;
    ChangeLength(chooser_, lists_, *list, length);
    return StoreNumberLists(lists_, case_);
  }

  // Replaces a whole list with one that is cut from another.
  bool Rederive() {
    const auto index = PickList(DecisionKind::kListForRederiving, [](const NumberList&) { return true; });
    if (!index) return false;
    const NumberList target = lists_[*index];
    const NumberList& other = chooser_.Pick(lists_);
    const bool usable =
        other.values.size() <= kMaxRank && std::ranges::all_of(other.values, [](auto v) { return v >= 0; });
    const Dims base = usable && (other.IsShape() || target.IsShape()) ? other.values : BaseShape(case_);
    const bool keeps_length = !target.IsResizable() || chooser_.Chance(0.5);
    const uint64_t id = target.Id();
    const Dims values = target.IsShape()
                            ? DeriveShape(chooser_, id, base)
                            : DeriveIntegers(chooser_, id, base,
                                             keeps_length ? target.values.size() : DeriveLength(chooser_, id, base));
    const bool with_twins = chooser_.Decide(Question(DecisionKind::kTwinsAreRederived, id), 0.4);
    for (NumberList& list : lists_) {
      const bool is_twin = with_twins && list.values == target.values && list.IsShape() && target.IsShape();
      if (list.Id() != id && !is_twin) continue;
      list.values = values;
      list.changed = true;
    }
    return StoreNumberLists(lists_, case_);
  }

  bool Swap() {
    const auto index =
        PickList(DecisionKind::kListForSwap, [](const NumberList& candidate) { return candidate.values.size() > 1; });
    if (!index) return false;
    const Dims before = lists_[*index].values;
    const size_t first = chooser_.Below(before.size());
    const size_t second = chooser_.Below(before.size());
    const bool all_of_its_rank = chooser_.Decide(Question(DecisionKind::kSameRankSwaps, lists_[*index].Id()), 0.5);
    for (NumberList& list : lists_) {
      if (all_of_its_rank ? list.values.size() != before.size() : list.values != before) continue;
      std::swap(list.values[first], list.values[second]);
      list.changed = true;
    }
    return StoreNumberLists(lists_, case_);
  }

  bool Column() {
    if (signature_.ColumnCount() == 0) return false;
    ApplyColumn(context_, case_, chooser_.ChooseAmong(Question(DecisionKind::kColumn), signature_.ColumnCount()));
    return true;
  }

  bool Optional() {
    const size_t inputs = signature_.inputs.size();
    std::vector<double> priors;
    for (const auto* specs : {&signature_.inputs, &signature_.outputs}) {
      for (const PortSpec& spec : *specs)
        priors.push_back(spec.presence == Presence::kOptional ? OddsOf(spec.name) : 0);
    }
    if (std::ranges::count(priors, 0) == std::ssize(priors)) return false;
    const auto column = FindColumn(signature_, case_.inputs, case_.outputs);
    const Dims base = lists_.empty() || !lists_[0].IsShape() ? Dims{1} : PickShape();
    // Optional ports often come in pairs, such as a scale and its offset.
    do {
      const size_t index = chooser_.ChooseIndex(Question(DecisionKind::kOptionalPort, repairing_), priors);
      auto& tensors = (index < inputs ? case_.inputs[index] : case_.outputs[index - inputs]).tensors;
      if (!tensors.empty()) {
        tensors.clear();
      } else {
        tensors.push_back(index < inputs ? FreshInput(context_, index, base) : Tensor{.infer_shape = true});
      }
    } while (chooser_.Chance(0.3));
    ApplyColumn(context_, case_, column.value_or(0));
    return true;
  }

  double OddsOf(const std::string& name) const { return blame_.Names(name) ? kBlamedOdds : 1; }

  const Dims& PickShape() {
    const NumberList& list = chooser_.Pick(lists_);
    return list.IsShape() ? list.values : lists_[0].values;
  }

  bool TensorCountOfList() {
    std::vector<size_t> lengths;
    for (const auto* ports : {&case_.inputs, &case_.outputs}) {
      for (const Port& port : *ports) {
        if (port.is_list && !port.tensors.empty()) lengths.push_back(port.tensors.size());
      }
    }
    if (lengths.empty()) return false;
    const size_t from = chooser_.Pick(lengths);
    return ChangeTensorCount(chooser_, case_, from, PickTensorCount(context_, from));
  }

  // The attributes that are no NumberList.
  bool OtherAttribute() {
    std::vector<double> priors;
    priors.reserve(case_.attrs.size());
    for (const Attribute& attr : case_.attrs) {
      const AttrType type = TypeOf(attr.value);
      priors.push_back(type == AttrType::kInt || type == AttrType::kListInt ? 0 : OddsOf(attr.name));
    }
    if (std::ranges::count(priors, 0) == std::ssize(priors)) return false;
    const size_t index = chooser_.ChooseIndex(Question(DecisionKind::kOtherAttribute, repairing_), priors);
    AttrValue& value = case_.attrs[index].value;
    value = FreshAttribute(context_, index, TypeOf(value), BaseShape(case_));
    return true;
  }

  // Where the OpDef says ND, a graph may hand over any plain format of the right rank.
  bool Layout() {
    using enum Format;
    const size_t rank = BaseShape(case_).size();
    const auto column = FindColumn(signature_, case_.inputs, case_.outputs);
    if (rank < 3 || rank > 5 || !column) return false;
    const std::array<Format, 3> formats = rank == 3   ? std::array{kND, kNCL, kNCL}
                                          : rank == 4 ? std::array{kND, kNCHW, kNHWC}
                                                      : std::array{kND, kNCDHW, kNDHWC};
    const Format format = formats[chooser_.ChooseAmong(Question(DecisionKind::kLayout, rank), formats.size())];
    const auto relabel = [&](Tensor& tensor) {
      if (!IsPlainFormat(tensor.format) || (!tensor.infer_shape && tensor.shape.size() != rank)) return;
      tensor.format = format;
      tensor.origin_format.reset();
    };
    ForEachTensor(case_.inputs, relabel);
    if (!case_.outputs.empty() && (format == kND || chooser_.Decide(Question(DecisionKind::kOutputTakesLayout), 0.5)))
      std::ranges::for_each(case_.outputs[0].tensors, relabel);
    return MatchesColumn(signature_.inputs, case_.inputs, *column) &&
           MatchesColumn(signature_.outputs, case_.outputs, *column);
  }

  bool RealConstant() {
    const auto index = PickList(DecisionKind::kListForReal, [&](const NumberList& list) {
      return list.kind == ListKind::kConstant && !list.values.empty() &&
             IsFloating(case_.inputs[list.owner].tensors[list.item].dtype);
    });
    if (!index) return false;
    const NumberList& list = lists_[*index];
    Tensor& tensor = case_.inputs[list.owner].tensors[list.item];
    const size_t element = chooser_.Below(list.values.size());
    StoreElement(*tensor.value, tensor.dtype, element, double{PickFloat(chooser_)});
    return true;
  }

  bool Deterministic() {
    case_.deterministic = case_.deterministic == 0 ? 1 : 0;
    case_.deterministic_level = case_.deterministic * chooser_.OneOf({1, 1, 2});
    return true;
  }

  GeneratorContext& context_;
  Chooser& chooser_;
  const OpSignature& signature_;
  Case& case_;
  std::vector<NumberList> lists_;
  Blame blame_;
  bool repairing_;
};

}  // namespace

bool MutateOnce(GeneratorContext& context, Case& test_case, const std::string& reason) {
  return Mutation(context, test_case, reason).Apply();
}

}  // namespace tilecheck

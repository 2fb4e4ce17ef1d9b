#include "fuzzers/generation/mutation.h"

#include <algorithm>

#include "fuzzers/generation/edge_values.h"
#include "fuzzers/generation/fresh_case.h"
#include "fuzzers/generation/relations.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

constexpr int kPickAttempts = 12;

class Mutation {
 public:
  Mutation(Workshop& shop, Case& test_case, const std::string& reason)
      : shop_(shop), chooser_(shop.chooser), signature_(shop.signature), case_(test_case), rows_(RowsOf(test_case)) {
    MarkBlamed(reason, case_, rows_);
    repairing_ = !reason.empty();
  }

  bool Apply() {
    using Step = bool (Mutation::*)();
    static constexpr Step kSteps[] = {&Mutation::Value,    &Mutation::ManyValues,   &Mutation::Length,
                                      &Mutation::Rederive, &Mutation::Swap,         &Mutation::Column,
                                      &Mutation::Optional, &Mutation::ListLength,   &Mutation::OtherAttribute,
                                      &Mutation::Layout,   &Mutation::RealConstant, &Mutation::Deterministic};
    const size_t step = repairing_ ? chooser_.Choose(KeyOf('R'), {6, 0, 6, 8, 1, 2, 2, 1, 3, 1, 0.5, 0.1})
                                   : chooser_.Choose(KeyOf('M'), {20, 6, 5, 2, 1.5, 4, 2, 2, 4, 0.7, 0.5, 0.7});
    return (this->*kSteps[step])();
  }

 private:
  // Rows whose changes get accepted come up more often.
  template <class Usable>
  std::optional<size_t> PickRow(char purpose, Usable usable) {
    const bool wants_blamed = std::ranges::any_of(rows_, &Row::blamed) && chooser_.Chance(0.7);
    for (int attempt = 0; attempt < kPickAttempts && !rows_.empty(); ++attempt) {
      size_t index = chooser_.Below(rows_.size());
      // A long list must not crowd out the rows after it.
      if (rows_.size() > 16 && chooser_.Chance(0.3)) index = rows_.size() - 1 - chooser_.Below(4);
      const Row& row = rows_[index];
      if (!usable(row) || (wants_blamed && !row.blamed) || !shop_.MayChange(row)) continue;
      const uint64_t key = KeyOf(row.Key(), purpose);
      if (!repairing_ && !chooser_.Chance(chooser_.Merit(key, 0))) continue;
      chooser_.Note(key, 0);
      return index;
    }
    return std::nullopt;
  }

  bool ChangeOneValue() {
    const auto row = PickRow('v', [](const Row& candidate) { return !candidate.values.empty(); });
    if (!row) return false;
    Slot slot{*row, 0};
    for (int attempt = 0; attempt < kPickAttempts; ++attempt) {
      slot.index = chooser_.Below(rows_[*row].values.size());
      if (chooser_.Chance(chooser_.Merit(rows_[*row].SlotKey(slot.index), 0))) break;
    }
    chooser_.Note(rows_[*row].SlotKey(slot.index), 0);
    ChangeValue(chooser_, rows_, slot, PickValue(shop_, case_, rows_, slot));
    return true;
  }

  bool Value() { return ChangeOneValue() && StoreRows(rows_, case_); }

  bool ManyValues() {
    for (int64_t left = chooser_.Between(2, 4); left > 0; --left) ChangeOneValue();
    return StoreRows(rows_, case_);
  }

  bool Length() {
    const auto row = PickRow('l', [](const Row& candidate) { return candidate.IsResizable(); });
    if (!row) return false;
    const size_t old = rows_[*row].values.size();
    // Most operators take up to eight dims; a little more shows whether they check.
    const std::array<size_t, 5> lengths{old + 1, old - 1, 1 + chooser_.Below(5), 6 + chooser_.Below(4), 0};
    const size_t length = lengths[chooser_.Choose(KeyOf(rows_[*row].Key(), 'L', old),
                                                  {old < 9 ? 4.0 : 0.0, old > 1 ? 4.0 : 0.0, 3, 1, 0.5})];
    if (length == old) return false;
    ChangeLength(chooser_, rows_, *row, length);
    return StoreRows(rows_, case_);
  }

  // Replaces a whole row with one that is cut from another.
  bool Rederive() {
    const auto index = PickRow('d', [](const Row&) { return true; });
    if (!index) return false;
    const Row target = rows_[*index];
    const Row& other = chooser_.Pick(rows_);
    const bool usable =
        other.values.size() <= kMaxRank && std::ranges::all_of(other.values, [](auto v) { return v >= 0; });
    const Dims base = usable && (other.IsShape() || target.IsShape()) ? other.values : BaseShape(case_);
    const bool keeps_length = !target.IsResizable() || chooser_.Chance(0.5);
    const uint64_t key = target.Key();
    const Dims values = target.IsShape()
                            ? DeriveShape(chooser_, key, base)
                            : DeriveIntegers(chooser_, key, base,
                                             keeps_length ? target.values.size() : DeriveLength(chooser_, key, base));
    const bool with_twins = chooser_.Decide(KeyOf(key, 't'), 0.4);
    for (Row& row : rows_) {
      const bool is_twin = with_twins && row.values == target.values && row.IsShape() && target.IsShape();
      if (row.Key() != key && !is_twin) continue;
      row.values = values;
      row.changed = true;
    }
    return StoreRows(rows_, case_);
  }

  bool Swap() {
    const auto index = PickRow('s', [](const Row& candidate) { return candidate.values.size() > 1; });
    if (!index) return false;
    const Dims before = rows_[*index].values;
    const size_t first = chooser_.Below(before.size());
    const size_t second = chooser_.Below(before.size());
    const bool all_of_its_rank = chooser_.Decide(KeyOf(rows_[*index].Key(), 'S'), 0.5);
    for (Row& row : rows_) {
      if (all_of_its_rank ? row.values.size() != before.size() : row.values != before) continue;
      std::swap(row.values[first], row.values[second]);
      row.changed = true;
    }
    return StoreRows(rows_, case_);
  }

  bool Column() {
    const std::vector<double> priors(signature_.ColumnCount(), 1);
    if (priors.empty()) return false;
    ApplyColumn(shop_, case_, chooser_.Choose(KeyOf('C'), priors));
    return true;
  }

  bool Optional() {
    const size_t inputs = signature_.inputs.size();
    std::vector<double> priors;
    for (const auto* specs : {&signature_.inputs, &signature_.outputs}) {
      for (const PortSpec& spec : *specs) priors.push_back(spec.presence == Presence::kOptional ? 1 : 0);
    }
    if (std::ranges::count(priors, 1) == 0) return false;
    const auto column = FindColumn(signature_, case_.inputs, case_.outputs);
    const Dims base = rows_.empty() || !rows_[0].IsShape() ? Dims{1} : PickShape();
    // Optional ports often come in pairs, such as a scale and its offset.
    do {
      const size_t index = chooser_.Choose(KeyOf('O'), priors);
      auto& tensors = (index < inputs ? case_.inputs[index] : case_.outputs[index - inputs]).tensors;
      if (!tensors.empty()) {
        tensors.clear();
      } else {
        tensors.push_back(index < inputs ? FreshInput(shop_, index, base) : Tensor{.infer_shape = true});
      }
    } while (chooser_.Chance(0.3));
    ApplyColumn(shop_, case_, column.value_or(0));
    return true;
  }

  const Dims& PickShape() {
    const Row& row = chooser_.Pick(rows_);
    return row.IsShape() ? row.values : rows_[0].values;
  }

  bool ListLength() {
    std::vector<size_t> lengths;
    for (const auto* ports : {&case_.inputs, &case_.outputs}) {
      for (const Port& port : *ports) {
        if (port.is_list && !port.tensors.empty()) lengths.push_back(port.tensors.size());
      }
    }
    if (lengths.empty()) return false;
    const size_t from = chooser_.Pick(lengths);
    return ChangeListLength(chooser_, case_, from, PickListLength(shop_, from));
  }

  // The attributes that are not rows.
  bool OtherAttribute() {
    std::vector<double> priors;
    priors.reserve(case_.attrs.size());
    for (const Attribute& attr : case_.attrs) {
      const AttrType type = TypeOf(attr.value);
      priors.push_back(type == AttrType::kInt || type == AttrType::kListInt ? 0 : 1);
    }
    if (std::ranges::count(priors, 1) == 0) return false;
    const size_t index = chooser_.Choose(KeyOf('A'), priors);
    AttrValue& value = case_.attrs[index].value;
    value = FreshAttribute(shop_, KeyOf('a', index), TypeOf(value), BaseShape(case_));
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
    const Format format = formats[chooser_.Choose(KeyOf('F', rank), {1, 1, 1})];
    const auto relabel = [&](Tensor& tensor) {
      if (!IsPlainFormat(tensor.format) || (!tensor.infer_shape && tensor.shape.size() != rank)) return;
      tensor.format = format;
      tensor.origin_format.reset();
    };
    ForEachTensor(case_.inputs, relabel);
    if (!case_.outputs.empty() && (format == kND || chooser_.Decide(KeyOf('G'), 0.5)))
      std::ranges::for_each(case_.outputs[0].tensors, relabel);
    return MatchesColumn(signature_.inputs, case_.inputs, *column) &&
           MatchesColumn(signature_.outputs, case_.outputs, *column);
  }

  bool RealConstant() {
    const auto index = PickRow('r', [&](const Row& row) {
      return row.kind == RowKind::kConstant && !row.values.empty() &&
             IsFloating(case_.inputs[row.owner].tensors[row.item].dtype);
    });
    if (!index) return false;
    const Row& row = rows_[*index];
    Tensor& tensor = case_.inputs[row.owner].tensors[row.item];
    const size_t element = chooser_.Below(row.values.size());
    StoreElement(*tensor.value, tensor.dtype, element, double{PickFloat(chooser_)});
    return true;
  }

  bool Deterministic() {
    case_.deterministic = case_.deterministic == 0 ? 1 : 0;
    case_.deterministic_level = case_.deterministic * chooser_.OneOf({1, 1, 2});
    return true;
  }

  Workshop& shop_;
  Chooser& chooser_;
  const OpSignature& signature_;
  Case& case_;
  std::vector<Row> rows_;
  bool repairing_ = false;
};

// "x" is named by "x" and "xShape", and "gamma" by any word that holds it.
bool Names(const std::vector<std::string>& words, const std::string& name, bool is_output) {
  const std::string folded = FoldName(name);
  return !folded.empty() && std::ranges::any_of(words, [&](const std::string& word) {
    if (is_output && word.starts_with("out")) return true;
    return folded.size() > 2 ? word.find(folded) != std::string::npos
                             : word == folded || word == folded + "shape" || word == "input" + folded;
  });
}

}  // namespace

bool MutateOnce(Workshop& shop, Case& test_case, const std::string& reason) {
  return Mutation(shop, test_case, reason).Apply();
}

void MarkBlamed(const std::string& reason, const Case& test_case, std::vector<Row>& rows) {
  if (reason.empty()) return;
  std::string text = FoldName(reason);
  std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
  const std::vector<std::string> words = Split(text, ' ');
  for (size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    const std::string& name = row.kind >= RowKind::kIntegerAttr   ? test_case.attrs[row.owner].name
                              : row.kind == RowKind::kOutputShape ? test_case.outputs[row.owner].name
                                                                  : test_case.inputs[row.owner].name;
    row.blamed = row.item > 0 ? rows[i - 1].blamed : Names(words, name, row.kind == RowKind::kOutputShape);
  }
}

}  // namespace tilecheck

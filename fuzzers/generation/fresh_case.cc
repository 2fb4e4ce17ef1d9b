#include "fuzzers/generation/fresh_case.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "fuzzers/generation/edge_values.h"
#include "fuzzers/generation/model_values.h"
#include "harness/model/names.h"
#include "harness/model/storage_shape.h"

namespace tilecheck {
namespace {

// Dims that are all equal satisfy most relations between tensors as soon as the ranks are right.
Dims FreshBase(GeneratorContext& context) {
  Chooser& chooser = context.chooser;
  Dims base(
      chooser.Choose<size_t>(Question(DecisionKind::kBaseRank), {{1, 2}, {2, 4}, {3, 3}, {4, 4}, {5, 2}, {6, 0.5}}));
  if (context.wants_typical) return PickModelShape(context, base.size());
  const bool roomy = base.size() <= 4;
  const auto nice = [&] {
    return roomy ? chooser.OneOf({1, 2, 2, 4, 8, 16, 32, 64, 128}) : chooser.OneOf({1, 2, 4, 16});
  };
  const bool all_equal = chooser.Decide(Question(DecisionKind::kAllDimsEqual), 0.6);
  for (size_t i = 0; i < base.size(); ++i) base[i] = all_equal && i > 0 ? base[0] : nice();
  return base;
}

void SetTypes(const std::vector<PortSpec>& specs, std::vector<Port>& ports, size_t column) {
  for (size_t i = 0; i < std::min(specs.size(), ports.size()); ++i) {
    const bool declared = column < specs[i].dtypes.size();
    for (Tensor& tensor : ports[i].tensors) {
      if (tensor.is_null || (!declared && tensor.dtype != DataType::kUndefined)) continue;
      const DataType dtype = declared ? specs[i].dtypes[column] : DataType::kFloat32;
      const Format format = declared ? specs[i].formats[column] : Format::kND;
      const bool keeps_format = format == Format::kND && IsPlainFormat(tensor.format);
      if (dtype == tensor.dtype && (keeps_format || format == tensor.format)) continue;
      Dims elements = IntegersOf(tensor);
      tensor.dtype = dtype;
      if (!keeps_format) tensor.format = format;
      if (!tensor.infer_shape) SetOriginShape(tensor, tensor.OriginShape());
      if (!tensor.value) continue;
      elements.resize(static_cast<size_t>(std::min(ElementCount(tensor.shape).value_or(0), kMaxConstantElements)), 1);
      SetIntegers(tensor, elements);
    }
  }
}

// An operator that lists no dtypes gets float32. Once it has refused many such cases and accepted none, others are
// tried: one dtype for most inputs, and another for a few.
void GuessDtypes(GeneratorContext& context, Case& made) {
  constexpr uint64_t kCasesOfFloat32 = 100;
  if (context.signature.ColumnCount() != 0) return;
  if (!context.any_accepted) ++context.fruitless_fresh_cases;
  if (context.fruitless_fresh_cases <= kCasesOfFloat32) return;
  const auto choose = [&](Question question) {
    using enum DataType;
    return context.chooser.Choose<DataType>(
        question, {{kFloat16, 4}, {kBfloat16, 2}, {kFloat32, 3}, {kInt32, 2}, {kInt64, 2}, {kInt8, 1}, {kBool, 0.5}});
  };
  const DataType common = choose(Question(DecisionKind::kCommonDtype));
  for (size_t i = 0; i < made.inputs.size(); ++i) {
    const bool has_own = context.chooser.Decide(Question(DecisionKind::kInputHasOwnDtype, i), 0.15);
    const DataType dtype = has_own ? choose(Question(DecisionKind::kOwnDtype, i)) : common;
    for (Tensor& tensor : made.inputs[i].tensors) {
      if (tensor.dtype == DataType::kUndefined) tensor.dtype = dtype;
    }
  }
}

// By convention such an attribute repeats the dtype of the first output as an enum value.
bool NamesDataType(const Attribute& attr) { return Lowercase(attr.name).ends_with("type"); }

// A string that the operator compared this attribute with is nearly always one that it knows.
std::string PickWord(GeneratorContext& context, size_t attribute) {
  constexpr double kComparedWordShare = 0.75;
  Chooser& chooser = context.chooser;
  if (attribute < context.compared_words.size() && !context.compared_words[attribute].empty() &&
      chooser.Chance(kComparedWordShare)) {
    return chooser.Pick(context.compared_words[attribute]);
  }
  if (context.words.empty()) return "";
  return context.words[chooser.ChooseAmong(Question(DecisionKind::kWordValue, attribute), context.words.size())];
}

template <class T, class Make>
std::vector<T> Repeat(size_t length, Make make) {
  return std::vector<T>(length, make());
}

}  // namespace

Dims BaseShape(const Case& test_case) {
  for (const Port& port : test_case.inputs) {
    if (!port.tensors.empty() && !port.tensors[0].value) return port.tensors[0].OriginShape();
  }
  return {1};
}

Dims DeriveShape(Chooser& chooser, uint64_t id, const Dims& base) {
  enum Part : uint8_t { kSame, kOne, kScalar, kLast, kFirst, kAnyDim, kSuffix, kPrefix, kKeptDim, kOtherRank };
  if (base.empty()) return chooser.Chance(0.5) ? Dims{} : Dims{1};
  const auto cut = static_cast<ptrdiff_t>(chooser.Below(base.size()));
  Dims shape = base;
  // Most inputs are a second operand of the same shape, one number, or a value for each channel or row.
  switch (chooser.Choose<Part>(Question(DecisionKind::kShapeFromBase, id), {{kSame, 8},
                                                                            {kOne, 3},
                                                                            {kScalar, 0.7},
                                                                            {kLast, 2},
                                                                            {kFirst, 2},
                                                                            {kAnyDim, 1},
                                                                            {kSuffix, 1},
                                                                            {kPrefix, 1.5},
                                                                            {kKeptDim, 1},
                                                                            {kOtherRank, 2}})) {
    case kSame: return shape;
    case kOne: return {1};
    case kScalar: return {};
    case kLast: return {base.back()};
    case kFirst: return {base.front()};
    case kAnyDim: return {chooser.Pick(base)};
    case kSuffix: return {base.begin() + cut, base.end()};
    case kPrefix: return {base.begin(), base.end() - std::min<ptrdiff_t>(chooser.OneOf<ptrdiff_t>({1, cut}), cut + 1)};
    case kKeptDim: shape[chooser.OneOf({shape.size() - 1, static_cast<size_t>(cut)})] = 1; return shape;
    default: shape.resize(static_cast<size_t>(chooser.Between(1, 6)), std::min<int64_t>(base.back(), 16)); return shape;
  }
}

size_t DeriveLength(Chooser& chooser, uint64_t id, const Dims& base) {
  const size_t rank = base.size();
  const size_t pads = 2 * rank;
  const size_t spatial_dims = rank - std::min<size_t>(rank, 2);
  return chooser.Choose<size_t>(
      Question(DecisionKind::kLengthFromBase, id),
      {{rank, 5}, {1, 4}, {2, 2}, {3, 1}, {4, 1}, {pads, 1.5}, {spatial_dims, 1}, {6, 0.5}, {0, 0.2}});
}

Dims DeriveIntegers(Chooser& chooser, uint64_t id, const Dims& base, size_t length) {
  enum Pattern : uint8_t { kOnes, kZeros, kSmall, kAxes, kReversedAxes, kDims, kLastAxis };
  Dims values(length, 1);
  // Ones and zeros come first because they are valid as strides, multiples, offsets and pads alike.
  switch (chooser.Choose<Pattern>(
      Question(DecisionKind::kIntegersFromBase, id),
      {{kOnes, 4}, {kZeros, 3}, {kSmall, 2}, {kAxes, 1.5}, {kReversedAxes, 0.7}, {kDims, 3}, {kLastAxis, 0.7}})) {
    case kOnes: break;
    case kZeros: std::ranges::fill(values, 0); break;
    case kSmall: std::ranges::fill(values, chooser.OneOf({2, 2, 3, 4, 8})); break;
    case kAxes: std::iota(values.begin(), values.end(), 0); break;
    case kReversedAxes: std::iota(values.rbegin(), values.rend(), 0); break;
    case kDims: std::copy_n(base.rbegin(), std::min(length, base.size()), values.rbegin()); break;
    default: std::iota(values.begin(), values.end(), -static_cast<int64_t>(length));
  }
  return values;
}

AttrValue FreshAttribute(GeneratorContext& context, size_t index, AttrType type, const Dims& base) {
  Chooser& chooser = context.chooser;
  const uint64_t id = NumberList{ListKind::kListAttr, index}.Id();
  const auto flag = [&] { return chooser.Decide(Question(DecisionKind::kFlagValue, index), 0.5); };
  const auto real = [&] { return PickFloat(chooser); };
  const auto dtype = [&] { return chooser.OneOf({DataType::kFloat32, DataType::kFloat16, DataType::kInt32}); };
  const auto length = [&] { return DeriveLength(chooser, id, base); };
  const auto word = [&] { return PickWord(context, index); };
  switch (type) {
    case AttrType::kBool: return flag();
    case AttrType::kInt: return DeriveIntegers(chooser, id, base, 1)[0];
    case AttrType::kFloat: return real();
    case AttrType::kString: return word();
    case AttrType::kDataType: return dtype();
    case AttrType::kTensor: {
      Tensor tensor{.shape = {1}, .dtype = dtype(), .format = Format::kND};
      SetIntegers(tensor, DeriveIntegers(chooser, id, base, 1));
      return tensor;
    }
    case AttrType::kListBool: return Repeat<bool>(length(), flag);
    case AttrType::kListInt: return DeriveIntegers(chooser, id, base, length());
    case AttrType::kListFloat: return Repeat<float>(length(), real);
    case AttrType::kListString: return Repeat<std::string>(length(), word);
    case AttrType::kListDataType: return Repeat<DataType>(length(), dtype);
    case AttrType::kListListInt: return Repeat<Dims>(length(), [&] { return DeriveIntegers(chooser, id, base, 2); });
    case AttrType::kListListFloat: return Repeat<std::vector<float>>(length(), [&] { return Repeat<float>(2, real); });
  }
  return ZeroOf(type);
}

Tensor FreshInput(GeneratorContext& context, size_t port, const Dims& base) {
  const PortSpec& spec = context.signature.inputs[port];
  const uint64_t id = IdOfInput(port);
  if (!spec.NeedsValue() && !context.inputs_read[port]) {
    if (spec.scalar) return {.shape = {1}};
    const bool leads = std::all_of(context.signature.inputs.data(), &spec, std::mem_fn(&PortSpec::NeedsValue));
    return {.shape = leads && !context.chooser.Decide(Question(DecisionKind::kLeaderDiffersFromBase, port), 0.1)
                         ? base
                         : DeriveShape(context.chooser, id, base)};
  }
  const size_t length = spec.scalar ? 1 : DeriveLength(context.chooser, id, base);
  const auto count = static_cast<int64_t>(length);
  Tensor tensor{.shape = {count}, .dtype = DataType::kInt64};
  if (count == 1 && context.chooser.Decide(Question(DecisionKind::kConstantIsScalar, port), 0.2)) tensor.shape = {};
  if (count % 2 == 0 && context.chooser.Decide(Question(DecisionKind::kConstantIsPairs, port), 0.3))
    tensor.shape = {count / 2, 2};
  SetIntegers(tensor, DeriveIntegers(context.chooser, id, base, length));
  return tensor;
}

void ApplyColumn(GeneratorContext& context, Case& test_case, size_t column) {
  SetTypes(context.signature.inputs, test_case.inputs, column);
  SetTypes(context.signature.outputs, test_case.outputs, column);
  if (test_case.outputs.empty() || test_case.outputs[0].tensors.empty()) return;
  const DataType result = test_case.outputs[0].tensors[0].dtype;
  for (size_t i = 0; i < test_case.attrs.size(); ++i) {
    AttrValue& value = test_case.attrs[i].value;
    if (TypeOf(value) == AttrType::kDataType) value = result;
    if (TypeOf(value) == AttrType::kInt && NamesDataType(test_case.attrs[i]) &&
        context.chooser.Decide(Question(DecisionKind::kAttributeRepeatsDtype, i), 0.8)) {
      value = static_cast<int64_t>(result);
    }
  }
}

void GuessOutputs(GeneratorContext& context, Case& test_case) {
  std::vector<NumberList> lists = NumberListsOf(test_case);
  std::erase_if(lists, [](const NumberList& list) {
    return list.values.size() > kMaxRank || std::ranges::any_of(list.values, [](int64_t dim) { return dim < 0; });
  });
  for (size_t port = 0; port < test_case.outputs.size(); ++port) {
    const uint64_t id = NumberList{ListKind::kOutputShape, port}.Id();
    Dims shape = BaseShape(test_case);
    if (!lists.empty() && context.chooser.Decide(Question(DecisionKind::kOutputCopiesList, port), 0.3))
      shape = context.chooser.Pick(lists).values;
    if (context.chooser.Decide(Question(DecisionKind::kOutputIsDerived, port), 0.15))
      shape = DeriveShape(context.chooser, id, shape);
    for (Tensor& tensor : test_case.outputs[port].tensors) {
      if (std::exchange(tensor.infer_shape, false)) SetOriginShape(tensor, shape);
    }
  }
}

Case FreshCase(GeneratorContext& context) {
  const OpSignature& signature = context.signature;
  Chooser& chooser = context.chooser;
  const size_t column = chooser.Below(std::max<size_t>(signature.ColumnCount(), 1));
  Dims base = FreshBase(context);
  if (!signature.inputs.empty() && column < signature.inputs[0].formats.size()) {
    base.resize(RankOf(signature.inputs[0].formats[column]).value_or(base.size()), base[0]);
  }
  const auto list_length = static_cast<size_t>(chooser.Between(1, 3));
  // Some operators need nearly all of their optional inputs, and others refuse most combinations of them.
  const double optional_share = chooser.OneOf({0.05, 0.5, 0.95});
  bool has_list = false;
  const auto make_port = [&](const PortSpec& spec, Question given, const Tensor& tensor) {
    const bool is_list = spec.presence == Presence::kDynamic;
    const bool present = spec.presence != Presence::kOptional || chooser.Decide(given, optional_share);
    has_list |= is_list;
    return Port{spec.name, std::vector(is_list ? list_length : size_t{present}, tensor), is_list};
  };
  Case made;
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    made.inputs.push_back(
        make_port(signature.inputs[i], Question(DecisionKind::kInputGiven, i), FreshInput(context, i, base)));
  }
  for (size_t i = 0; i < signature.outputs.size(); ++i) {
    made.outputs.push_back(
        make_port(signature.outputs[i], Question(DecisionKind::kOutputGiven, i), {.infer_shape = true}));
  }
  for (size_t i = 0; i < signature.attrs.size(); ++i) {
    const AttrSpec& spec = signature.attrs[i];
    if (has_list && spec.type == AttrType::kInt && IsCountName(spec.name)) {
      made.attrs.push_back({spec.name, static_cast<int64_t>(list_length)});
    } else if (spec.default_value &&
               (spec.is_private || chooser.Decide(Question(DecisionKind::kKeepDefault, i), 0.85))) {
      made.attrs.push_back({spec.name, *spec.default_value});
    } else {
      made.attrs.push_back({spec.name, FreshAttribute(context, i, spec.type.value_or(AttrType::kInt), base)});
    }
  }
  GuessDtypes(context, made);
  ApplyColumn(context, made, column);
  if (!signature.has_infer_shape) GuessOutputs(context, made);
  return made;
}

}  // namespace tilecheck

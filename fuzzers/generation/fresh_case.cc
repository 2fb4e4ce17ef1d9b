#include "fuzzers/generation/fresh_case.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "fuzzers/generation/edge_values.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

// Dims that are all equal satisfy most relations between tensors as soon as the ranks are right.
Dims FreshBase(Chooser& chooser) {
  Dims base(1 + chooser.Choose(KeyOf('r'), {2, 4, 3, 4, 2, 0.5}));
  const bool roomy = base.size() <= 4;
  const auto nice = [&] {
    return roomy ? chooser.OneOf({1, 2, 2, 4, 8, 16, 32, 64, 128}) : chooser.OneOf({1, 2, 4, 16});
  };
  const bool all_equal = chooser.Decide(KeyOf('e'), 0.6);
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

// By convention such an attribute repeats the dtype of the first output as an enum value.
bool NamesDataType(const Attribute& attr) { return Lowercase(attr.name).ends_with("type"); }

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

Dims DeriveShape(Chooser& chooser, uint64_t key, const Dims& base) {
  enum : uint8_t { kSame, kOne, kScalar, kLast, kFirst, kAnyDim, kSuffix, kPrefix, kKeptDim, kOtherRank };
  if (base.empty()) return chooser.Chance(0.5) ? Dims{} : Dims{1};
  const auto cut = static_cast<ptrdiff_t>(chooser.Below(base.size()));
  Dims shape = base;
  switch (chooser.Choose(KeyOf(key, 'd'), {8, 3, 0.7, 2, 2, 1, 1, 1.5, 1, 2})) {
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

size_t DeriveLength(Chooser& chooser, uint64_t key, const Dims& base) {
  const size_t rank = base.size();
  const std::array<size_t, 9> lengths{rank, 1, 2, 3, 4, 2 * rank, rank - std::min<size_t>(rank, 2), 6, 0};
  return lengths[chooser.Choose(KeyOf(key, 'l'), {5, 4, 2, 1, 1, 1.5, 1, 0.5, 0.2})];
}

Dims DeriveIntegers(Chooser& chooser, uint64_t key, const Dims& base, size_t length) {
  enum : uint8_t { kOnes, kZeros, kSmall, kAxes, kReversedAxes, kDims, kLastAxis };
  Dims values(length, 1);
  switch (chooser.Choose(KeyOf(key, 'i'), {4, 3, 2, 1.5, 0.7, 3, 0.7})) {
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

AttrValue FreshAttribute(Workshop& shop, uint64_t key, AttrType type, const Dims& base) {
  Chooser& chooser = shop.chooser;
  const auto flag = [&] { return chooser.Decide(key, 0.5); };
  const auto real = [&] { return PickFloat(chooser); };
  const auto dtype = [&] { return chooser.OneOf({DataType::kFloat32, DataType::kFloat16, DataType::kInt32}); };
  const auto length = [&] { return DeriveLength(chooser, key, base); };
  const auto word = [&] {
    if (shop.words.empty()) return std::string();
    const std::vector<double> priors(shop.words.size(), 1);
    return shop.words[chooser.Choose(key, priors)];
  };
  switch (type) {
    case AttrType::kBool: return flag();
    case AttrType::kInt: return DeriveIntegers(chooser, key, base, 1)[0];
    case AttrType::kFloat: return real();
    case AttrType::kString: return word();
    case AttrType::kDataType: return dtype();
    case AttrType::kTensor: {
      Tensor tensor{.shape = {1}, .dtype = dtype(), .format = Format::kND};
      SetIntegers(tensor, DeriveIntegers(chooser, key, base, 1));
      return tensor;
    }
    case AttrType::kListBool: return Repeat<bool>(length(), flag);
    case AttrType::kListInt: return DeriveIntegers(chooser, key, base, length());
    case AttrType::kListFloat: return Repeat<float>(length(), real);
    case AttrType::kListString: return Repeat<std::string>(length(), word);
    case AttrType::kListDataType: return Repeat<DataType>(length(), dtype);
    case AttrType::kListListInt: return Repeat<Dims>(length(), [&] { return DeriveIntegers(chooser, key, base, 2); });
    case AttrType::kListListFloat: return Repeat<std::vector<float>>(length(), [&] { return Repeat<float>(2, real); });
  }
  return ZeroOf(type);
}

Tensor FreshInput(Workshop& shop, size_t port, const Dims& base) {
  const PortSpec& spec = shop.signature.inputs[port];
  const uint64_t key = KeyOf('t', port);
  if (!spec.NeedsValue() && !shop.inputs_read[port]) {
    if (spec.scalar) return {.shape = {1}};
    const bool leads = std::all_of(shop.signature.inputs.data(), &spec, std::mem_fn(&PortSpec::NeedsValue));
    return {.shape = leads && !shop.chooser.Decide(key, 0.1) ? base : DeriveShape(shop.chooser, key, base)};
  }
  const size_t length = spec.scalar ? 1 : DeriveLength(shop.chooser, key, base);
  const auto count = static_cast<int64_t>(length);
  Tensor tensor{.shape = {count}, .dtype = DataType::kInt64};
  if (count == 1 && shop.chooser.Decide(KeyOf(key, 0), 0.2)) tensor.shape = {};
  if (count % 2 == 0 && shop.chooser.Decide(KeyOf(key, 2), 0.3)) tensor.shape = {count / 2, 2};
  SetIntegers(tensor, DeriveIntegers(shop.chooser, key, base, length));
  return tensor;
}

void ApplyColumn(Workshop& shop, Case& test_case, size_t column) {
  SetTypes(shop.signature.inputs, test_case.inputs, column);
  SetTypes(shop.signature.outputs, test_case.outputs, column);
  if (test_case.outputs.empty() || test_case.outputs[0].tensors.empty()) return;
  const DataType result = test_case.outputs[0].tensors[0].dtype;
  for (size_t i = 0; i < test_case.attrs.size(); ++i) {
    AttrValue& value = test_case.attrs[i].value;
    if (TypeOf(value) == AttrType::kDataType) value = result;
    if (TypeOf(value) == AttrType::kInt && NamesDataType(test_case.attrs[i]) &&
        shop.chooser.Decide(KeyOf('y', i), 0.8)) {
      value = static_cast<int64_t>(result);
    }
  }
}

void GuessOutputs(Workshop& shop, Case& test_case) {
  std::vector<Row> rows = RowsOf(test_case);
  std::erase_if(rows, [](const Row& row) {
    return row.values.size() > kMaxRank || std::ranges::any_of(row.values, [](int64_t dim) { return dim < 0; });
  });
  for (size_t port = 0; port < test_case.outputs.size(); ++port) {
    const uint64_t key = KeyOf('o', port);
    Dims shape = BaseShape(test_case);
    if (!rows.empty() && shop.chooser.Decide(key, 0.3)) shape = shop.chooser.Pick(rows).values;
    if (shop.chooser.Decide(KeyOf(key, 1), 0.15)) shape = DeriveShape(shop.chooser, key, shape);
    for (Tensor& tensor : test_case.outputs[port].tensors) {
      if (std::exchange(tensor.infer_shape, false)) SetOriginShape(tensor, shape);
    }
  }
}

Case FreshCase(Workshop& shop) {
  const OpSignature& signature = shop.signature;
  Chooser& chooser = shop.chooser;
  const size_t column = chooser.Below(std::max<size_t>(signature.ColumnCount(), 1));
  Dims base = FreshBase(chooser);
  if (!signature.inputs.empty() && column < signature.inputs[0].formats.size()) {
    base.resize(RankOf(signature.inputs[0].formats[column]).value_or(base.size()), base[0]);
  }
  const auto list_length = static_cast<size_t>(chooser.Between(1, 3));
  const double optional_share = chooser.OneOf({0.05, 0.5, 0.95});
  bool has_list = false;
  const auto make_port = [&](const PortSpec& spec, uint64_t key, const Tensor& tensor) {
    const bool is_list = spec.presence == Presence::kDynamic;
    const bool present = spec.presence != Presence::kOptional || chooser.Decide(key, optional_share);
    has_list |= is_list;
    return Port{spec.name, std::vector(is_list ? list_length : size_t{present}, tensor), is_list};
  };
  Case made;
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    made.inputs.push_back(make_port(signature.inputs[i], KeyOf('p', i), FreshInput(shop, i, base)));
  }
  for (size_t i = 0; i < signature.outputs.size(); ++i) {
    made.outputs.push_back(make_port(signature.outputs[i], KeyOf('q', i), {.infer_shape = true}));
  }
  for (size_t i = 0; i < signature.attrs.size(); ++i) {
    const AttrSpec& spec = signature.attrs[i];
    const uint64_t key = KeyOf('a', i);
    if (has_list && spec.type == AttrType::kInt && IsCountName(spec.name)) {
      made.attrs.push_back({spec.name, static_cast<int64_t>(list_length)});
    } else if (spec.default_value && (spec.is_private || chooser.Decide(KeyOf(key, 'd'), 0.85))) {
      made.attrs.push_back({spec.name, *spec.default_value});
    } else {
      made.attrs.push_back({spec.name, FreshAttribute(shop, key, spec.type.value_or(AttrType::kInt), base)});
    }
  }
  ApplyColumn(shop, made, column);
  if (!signature.has_infer_shape) GuessOutputs(shop, made);
  return made;
}

}  // namespace tilecheck

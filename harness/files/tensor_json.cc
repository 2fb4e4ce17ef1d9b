#include "harness/files/tensor_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "harness/model/fill.h"

namespace tilecheck {
namespace {

Dims DimsFromJson(const JsonNode& node) {
  if (node.Value().is_array() && node.Value().size() > kMaxRank)
    node.Fail(fmt::format("has {} dims, but a shape holds at most {}", node.Value().size(), kMaxRank));
  Dims dims;
  for (const JsonNode& dim : node.Items()) dims.push_back(dim.Integer());
  return dims;
}

void AppendElements(const JsonNode& node, DataType type, Bytes& bytes) {
  if (node.Value().is_array()) {
    for (size_t i = 0; i < node.Value().size(); ++i) AppendElements(node.Item(i), type, bytes);
    return;
  }
  const Number number = node.AnyNumber();
  const size_t width = static_cast<size_t>(BitsOf(type)) / 8;
  const size_t index = bytes.size() / width;
  bytes.resize(bytes.size() + width);
  StoreElement(bytes, type, index, number);
  const Number stored = LoadElement(bytes, type, index);
  // From 2^53 on, a number with a point or an exponent, or one beyond 64 bits, has lost digits in being parsed.
  const bool rounded = std::holds_alternative<double>(number) && std::abs(ToDouble(number)) >= 0x1p53;
  const bool fits = IsFloating(type)
                        ? std::isinf(ToDouble(stored)) == std::isinf(ToDouble(number))
                        : !rounded && ToInteger(stored) == ToInteger(number) && ToDouble(stored) == ToDouble(number);
  if (!fits) node.Fail(fmt::format("{} is not a value of {}", CompactJson(node.Value()), ToString(type)));
}

// Numbers cannot say a NaN's sign and payload, nor a bool above 1.
bool NumbersSayAll(const Bytes& bytes, DataType type) {
  if (!HasNumericElements(type)) return false;
  Bytes again(bytes.size());
  for (size_t i = 0; i < bytes.size() * 8 / static_cast<size_t>(BitsOf(type)); ++i) {
    const Number element = LoadElement(bytes, type, i);
    StoreElement(again, type, i, std::isnan(ToDouble(element)) ? Number(double{NAN}) : element);
  }
  return again == bytes;
}

void ReadContents(const JsonNode& node, Tensor& tensor) {
  const auto hex = node.Find("value_hex");
  const auto numbers = node.Find("value");
  if (hex && numbers) node.Fail(R"(give "value" or "value_hex", not both)");
  const auto& given = hex ? hex : numbers;
  if (!given) return;
  const auto size = ByteSize(tensor);
  if (!size || static_cast<size_t>(*size) > kMaxConstantBytes) {
    given->Fail(fmt::format("a constant needs a known shape and at most {} MiB", kMaxConstantBytes >> 20));
  }
  if (numbers && !HasNumericElements(tensor.dtype))
    given->Fail(fmt::format("give a {} constant as \"value_hex\"", ToString(tensor.dtype)));
  Bytes& bytes = tensor.value.emplace(hex ? given->Hex() : Bytes{});
  if (numbers) AppendElements(*given, tensor.dtype, bytes);
  if (bytes.size() == static_cast<size_t>(*size)) return;
  given->Fail(hex ? fmt::format("has {} bytes, but the shape holds {}", bytes.size(), *size)
                  : fmt::format("has {} elements, but the shape holds {}", IntegersOf(tensor).size(),
                                ElementCount(tensor.shape).value_or(0)));
}

constexpr std::array<std::pair<const char*, Fill::Kind>, 3> kKeysOfTotals{
    {{"offsets", Fill::Kind::kOffsets}, {"ends", Fill::Kind::kEnds}, {"counts", Fill::Kind::kCounts}}};

void ReadFill(const JsonNode& node, Tensor& tensor) {
  if (tensor.value) node.Fail(R"(give "fill" or a value, not both)");
  Fill& fill = tensor.fill.emplace();
  const auto total =
      std::ranges::find_if(kKeysOfTotals, [&](const auto& key) { return node.Find(key.first).has_value(); });
  if (total != kKeysOfTotals.end()) {
    node.AllowOnly({total->first, "min", "seed"});
    fill.kind = total->second;
    fill.high = node.At(total->first).Integer();
  } else {
    node.AllowOnly({"offsets", "ends", "counts", "min", "max", "distinct", "seed"});
    if (const auto distinct = node.Find("distinct"); distinct && distinct->Bool()) fill.kind = Fill::Kind::kDistinct;
    fill.high = node.At("max").Integer();
  }
  if (const auto min = node.Find("min")) fill.low = min->Integer();
  if (const auto seed = node.Find("seed")) fill.seed = static_cast<uint64_t>(seed->Integer(0, INT64_MAX));
  if (const std::string why = WhyFillDoesNotFit(tensor); !why.empty()) node.Fail(why);
}

Json FillToJson(const Fill& fill) {
  const auto total = std::ranges::find(kKeysOfTotals, fill.kind, &std::pair<const char*, Fill::Kind>::second);
  Json json = {{"min", fill.low}, {total == kKeysOfTotals.end() ? "max" : total->first, fill.high}};
  if (fill.kind == Fill::Kind::kDistinct) json["distinct"] = true;
  json["seed"] = fill.seed;
  return json;
}

// Lists take the widest type of their items, so that [1, 2.5] is a list of floats.
template <class T>
std::optional<AttrValue> ListOf(const std::vector<AttrValue>& items) {
  std::vector<T> list;
  const AttrType type = TypeOf(AttrValue(std::in_place_type<T>));
  if (!items.empty() && std::ranges::find(items, type, TypeOf) == items.end()) return std::nullopt;
  for (const AttrValue& item : items) {
    // Converting would read a dtype's name as its number.
    if (type == AttrType::kInt && TypeOf(item) != type) return std::nullopt;
    const auto converted = Convert(item, type);
    if (!converted) return std::nullopt;
    list.push_back(std::get<T>(*converted));
  }
  return list;
}

AttrValue ListFromJson(const JsonNode& node) {
  std::vector<AttrValue> items;
  for (const JsonNode& item : node.Items()) items.push_back(AttrFromJson(item));
  for (const auto make : {ListOf<int64_t>, ListOf<float>, ListOf<bool>, ListOf<std::string>,
                          ListOf<std::vector<int64_t>>, ListOf<std::vector<float>>}) {
    if (auto list = make(items)) return std::move(*list);
  }
  // Only a list of lists whose items are all non-finite gets here with a use.
  std::vector<std::vector<float>> rows;
  for (const AttrValue& item : items) {
    const auto row = Convert(item, AttrType::kListFloat);
    if (!row) node.Fail("the items of a list must have one type");
    rows.push_back(std::get<std::vector<float>>(*row));
  }
  return rows;
}

template <class T>
Json PlainJson(const T& value) {
  if constexpr (std::is_same_v<T, float>) {
    return NumberToJson(double{value}, DataType::kFloat32);
  } else if constexpr (std::is_same_v<T, DataType>) {
    return ToString(value);
  } else if constexpr (std::is_same_v<T, Tensor>) {
    return TensorToJson(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return ExactText(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return value;
  } else {
    Json list = Json::array();
    for (const typename T::value_type& item : value) list.push_back(PlainJson(item));
    return list;
  }
}

}  // namespace

Tensor TensorFromJson(const JsonNode& node, Direction direction) {
  node.AllowOnly({"shape", "dtype", "format", "origin_shape", "origin_format", "expand_dims", "value", "value_hex",
                  "fill", "strides", "offset", "null"});
  Tensor tensor;
  const bool input = direction == Direction::kInput;
  tensor.infer_shape = !input && !node.Find("shape");
  if (!tensor.infer_shape) tensor.shape = DimsFromJson(node.At("shape"));
  if (input || node.Find("dtype")) tensor.dtype = node.At("dtype").Parsed(ParseDataType);
  if (const auto format = node.Find("format")) tensor.format = format->Parsed(ParseFormat);
  if (const auto shape = node.Find("origin_shape")) tensor.origin_shape = DimsFromJson(*shape);
  if (const auto format = node.Find("origin_format")) tensor.origin_format = format->Parsed(ParseFormat);
  if (const auto rule = node.Find("expand_dims")) {
    tensor.expand_dims = rule->String();
    if (tensor.expand_dims.find_first_not_of("01") != std::string::npos || tensor.expand_dims.size() > kMaxRank) {
      rule->Fail("expected a 0 or 1 for each dim, such as \"1100\"");
    }
  }
  if (const auto offset = node.Find("offset"); offset || node.Find("strides")) {
    tensor.view = View{DimsFromJson(node.At("strides")), offset ? offset->Integer() : 0};
  }
  if (const auto null = node.Find("null")) {
    if (input) null->Fail("only an output can be null; leave an absent input out");
    tensor.is_null = null->Bool();
    if (tensor.is_null) tensor.infer_shape = false;
  }
  ReadContents(node, tensor);
  if (const auto fill = node.Find("fill")) {
    if (!input) fill->Fail("only an input has contents");
    ReadFill(*fill, tensor);
  }
  return tensor;
}

Json TensorToJson(const Tensor& tensor) {
  Json json = Json::object();
  if (!tensor.infer_shape) json["shape"] = tensor.shape;
  if (tensor.dtype != DataType::kUndefined || !tensor.infer_shape) json["dtype"] = ToString(tensor.dtype);
  if (tensor.format != Format::kRESERVED) json["format"] = ToString(tensor.format);
  if (tensor.origin_shape) json["origin_shape"] = *tensor.origin_shape;
  if (tensor.origin_format) json["origin_format"] = ToString(*tensor.origin_format);
  if (!tensor.expand_dims.empty()) json["expand_dims"] = tensor.expand_dims;
  if (tensor.view) {
    json["strides"] = tensor.view->strides;
    json["offset"] = tensor.view->offset;
  }
  if (tensor.is_null) json["null"] = true;
  if (tensor.value && NumbersSayAll(*tensor.value, tensor.dtype)) {
    Json& elements = json["value"] = Json::array();
    for (size_t i = 0, count = IntegersOf(tensor).size(); i < count; ++i) {
      elements.push_back(NumberToJson(LoadElement(*tensor.value, tensor.dtype, i), tensor.dtype));
    }
  } else if (tensor.value) {
    json["value_hex"] = ToHex(*tensor.value);
  } else if (tensor.fill && WhyFillDoesNotFit(tensor).empty()) {
    json["fill"] = FillToJson(*tensor.fill);
  }
  return json;
}

AttrValue AttrFromJson(const JsonNode& node) {
  const Json& json = node.Value();
  if (json.is_boolean()) return node.Bool();
  if (json.is_number_integer()) return node.Integer();
  if (json.is_number()) {
    const auto narrowed = static_cast<float>(json.get<double>());
    if (std::isinf(narrowed)) node.Fail("is too large for a float; write \"inf\" for infinity");
    return narrowed;
  }
  if (IsText(json)) return node.String();
  if (json.is_array()) return ListFromJson(node);
  if (json.is_null()) node.Fail("is null; leave an attribute out to use its default");
  if (json.contains("shape")) return TensorFromJson(node, Direction::kInput);
  node.AllowOnly({"type", "value"});
  const AttrType type = node.At("type").Parsed(ParseAttrType);
  auto value = Convert(AttrFromJson(node.At("value")), type);
  if (!value) node.At("value").Fail("expected " + ToString(type));
  return std::move(*value);
}

Json AttrToJson(const AttrValue& value) {
  Json plain = std::visit([](const auto& held) { return PlainJson(held); }, value);
  if (TypeOf(AttrFromJson(JsonNode(plain, "attribute"))) == TypeOf(value)) return plain;
  return {{"type", ToString(TypeOf(value))}, {"value", std::move(plain)}};
}

}  // namespace tilecheck

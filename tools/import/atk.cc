// Reads the cases of ATK, Huawei's test kit for aclnn functions.
#include <fmt/format.h>

#include <algorithm>

#include "harness/model/names.h"
#include "tools/import/api_call.h"
#include "tools/import/loose_values.h"

namespace tilecheck {
namespace {

// Matching takes time that is quadratic in the arguments, and no function has nearly this many.
constexpr size_t kMaxApiArguments = 256;

// `range_values` is a value, a list of choices, a [low, high], or a normal distribution whose mean has such a range.
Json RangeIn(const Json& values) {
  const Json& range = values.contains("mean") ? values["mean"] : values;
  if (range.is_number()) return {range, range};
  if (!range.is_array() || range.empty() || range.size() > 2 || !std::ranges::all_of(range, &Json::is_number)) {
    return nullptr;
  }
  return {std::min(range.front(), range.back()), std::max(range.front(), range.back())};
}

// Of a range, the value nearest to 1; of choices, the first.
Json ValueIn(const Json& values) {
  const Json one = 1;
  if (const Json range = RangeIn(values); !range.is_null()) return std::clamp(one, range[0], range[1]);
  return values.is_array() && !values.empty() ? values[0] : values;
}

// Plain arguments have types of their own, such as "attr_bool", which name no dtype.
DataType DtypeOfValue(const JsonNode& item, const Json& value) {
  const std::optional<JsonNode> name = item.Find("dtype");
  const std::optional<DataType> stated = name ? FindDataType(name->String()) : std::nullopt;
  return stated.value_or(value.is_number_float() ? DataType::kFloat32 : DataType::kInt64);
}

Tensor TensorIn(const JsonNode& item) {
  Tensor tensor{.dtype = item.At("dtype").Parsed(ParseDataType)};
  try {
    tensor.shape = LooseDims(item.At("shape").Value());
  } catch (const InputError& error) {
    item.At("shape").Fail(error.what());
  }
  if (const auto format = item.Find("format")) tensor.format = format->Parsed(ParseFormat);
  return tensor;
}

ApiArgument::Kind KindOfArgument(const JsonNode& type) {
  const std::string name = Lowercase(type.String());
  if (name.starts_with("tensor")) return ApiArgument::Kind::kTensor;
  if (name.starts_with("scalar")) return ApiArgument::Kind::kScalar;
  if (!name.starts_with("attr")) type.Fail(UnknownName("type", name, {"tensor", "scalar", "attr"}));
  return ApiArgument::Kind::kPlain;
}

// A list is an array of items that all have the argument's name and type.
ApiArgument ArgumentIn(const JsonNode& node) {
  ApiArgument argument{.is_list = node.Value().is_array()};
  const std::vector<JsonNode> items = argument.is_list ? node.Items() : std::vector{node};
  if (const auto name = items[0].Find("name")) argument.name = name->String();
  argument.kind = KindOfArgument(items[0].At("type"));
  Json values = Json::array();
  for (const JsonNode& item : items) {
    const std::optional<JsonNode> stated = item.Find("range_values");
    values.push_back(stated ? ValueIn(stated->Value()) : Json());
    if (stated && !argument.is_list) argument.range = RangeIn(stated->Value());
    if (argument.kind == ApiArgument::Kind::kTensor && item.Find("shape")) argument.tensors.push_back(TensorIn(item));
  }
  argument.value = argument.is_list ? values : values[0];
  if (argument.kind == ApiArgument::Kind::kTensor) {
    argument.may_be_absent = argument.tensors.empty() || argument.value == "default" || argument.value == "null";
  } else {
    argument.tensors = {{.shape = {std::ssize(values)}, .dtype = DtypeOfValue(items[0], values[0])}};
  }
  return argument;
}

ApiCall CallIn(const JsonNode& entry) {
  ApiCall call;
  if (const auto function = entry.Find("aclnn_name")) call.function = function->String();
  const JsonNode inputs = entry.At("inputs");
  if (inputs.Value().size() > kMaxApiArguments)
    inputs.Fail(fmt::format("has more than the limit of {}", kMaxApiArguments));
  for (const JsonNode& node : inputs.Items()) {
    if (!node.Value().empty()) call.arguments.push_back(ArgumentIn(node));
  }
  return call;
}

}  // namespace

bool LooksLikeAtk(const Json& document) {
  return document.is_array() && std::ranges::any_of(document, [](const Json& entry) {
           return entry.contains("inputs") && !entry.contains("input_desc");
         });
}

Imported ImportAtk(const Json& document, const OpSignature& signature) {
  Imported imported{.unit = "entry"};
  for (size_t position = 1; position <= document.size(); ++position) {
    const Json& entry = document[position - 1];
    const auto text_of = [&](const char* key, const std::string& otherwise) {
      if (!entry.contains(key) || entry[key].is_null()) return otherwise;
      const std::string text = entry[key].is_string() ? entry[key].get<std::string>() : CompactJson(entry[key]);
      return text.empty() ? otherwise : text;
    };
    const std::string name = text_of("aclnn_name", "atk") + "_" + text_of("id", std::to_string(position));
    if (!text_of("expected_error_msg", "").empty()) {
      imported.disabled.push_back({position, name, "it expects the function to refuse the call"});
      continue;
    }
    try {
      Draft draft = DraftOfApiCall(CallIn(JsonNode(entry, "case")), signature);
      draft.name = name;
      AddDraft(std::move(draft), position, signature, imported);
    } catch (const InputError& error) {
      imported.skipped.push_back({position, name, error.what()});
    }
  }
  return imported;
}

}  // namespace tilecheck

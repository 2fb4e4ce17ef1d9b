#include "tools/import/loose_values.h"

#include <fmt/format.h>

#include <cmath>

#include "harness/files/tensor_json.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

std::optional<int64_t> WholeNumber(const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (value.is_number_unsigned() && value.get<uint64_t>() > INT64_MAX) return std::nullopt;
  if (value.is_number_integer()) return value.get<int64_t>();
  if (!value.is_number()) return std::nullopt;
  const double real = value.get<double>();
  return real == std::trunc(real) && std::abs(real) < 0x1p63 ? std::optional(static_cast<int64_t>(real)) : std::nullopt;
}

template <class T>
bool Read(const Json& value, T& result) {
  if (value.is_array()) return value.size() == 1 && Read(value[0], result);
  if (value.is_string()) {
    const auto converted = Convert(value.get<std::string>(), TypeOf(AttrValue(result)));
    if (converted) result = std::get<T>(*converted);
    if (converted) return true;
    const Json number = Json::parse(Lowercase(value.get<std::string>()), nullptr, false);
    return (number.is_number() || number.is_boolean()) && Read(number, result);
  }
  const auto whole = WholeNumber(value);
  if constexpr (std::is_same_v<T, float>) {
    if (value.is_number()) result = static_cast<float>(value.get<double>());
    return value.is_number() && std::isinf(result) == std::isinf(value.get<double>());
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, Tensor>) {
    return false;
  } else {
    result = static_cast<T>(whole.value_or(0));
    return whole == static_cast<int64_t>(result);
  }
}

template <class T>
bool Read(const Json& value, std::vector<T>& result) {
  for (const Json& item : value.is_array() ? value : Json::array({value})) {
    T element{};
    if (!Read(item, element)) return false;
    result.push_back(std::move(element));
  }
  return true;
}

Dims NestingOf(const Json& value) {
  Dims dims;
  for (const Json* level = &value; level->is_array(); level = &level->front()) {
    dims.push_back(static_cast<int64_t>(level->size()));
    if (level->empty()) break;
  }
  return dims;
}

}  // namespace

Dims LooseDims(const Json& value) {
  Dims dims;
  // Read would take "float16" for its enum value.
  const auto is_number = [](const Json& dim) {
    return dim.is_number() || (dim.is_string() && !FindDataType(dim.get<std::string>()));
  };
  if (!value.is_array() || !std::ranges::all_of(value, is_number) || !Read(value, dims)) {
    throw InputError(fmt::format("{} is not a shape", CompactJson(value)));
  }
  if (dims.size() > kMaxRank) {
    throw InputError(fmt::format("a shape has {} dims, but the limit is {}", dims.size(), kMaxRank));
  }
  return dims;
}

AttrValue LooseAttribute(const Json& value, AttrType type) {
  AttrValue result = ZeroOf(type);
  if (!std::visit([&](auto& held) { return Read(value, held); }, result)) {
    throw InputError(fmt::format("expected {}, found {}", ToString(type), CompactJson(value)));
  }
  return result;
}

void SetLooseConstant(Tensor& tensor, const Json& value) {
  if (const Dims nesting = NestingOf(value); ElementCount(nesting) != ElementCount(tensor.shape)) {
    tensor.shape = nesting;
    tensor.origin_shape.reset();
  }
  const Json strict = {{"shape", tensor.shape}, {"dtype", ToString(tensor.dtype)}, {"value", value}};
  tensor.value = TensorFromJson(JsonNode(strict, "constant"), Direction::kInput).value;
}

}  // namespace tilecheck

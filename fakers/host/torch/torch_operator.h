// Makes an operator of a function that PyTorch calls. Its tensors become the inputs and its other parameters the
// attributes. The C++ types say what each one is, and the schema gives the names and the defaults.
#pragma once

#include <functional>
#include <tuple>
#include <utility>

#include "fakers/host/torch/tensor.h"

namespace tilecheck::direct {

struct ParameterType {
  enum class Kind : uint8_t { kTensor, kTensors, kInt, kFloat, kBool, kString, kDtype, kInts, kFloats };

  Kind kind;
  bool is_optional = false;
  bool is_reference = false;  ///< The function takes it as `at::Tensor&`.
};

/// The value of one parameter, in the member for its kind. Those of an optional parameter may be empty.
struct ParameterValue {
  bool is_none = false;
  std::vector<at::Tensor> tensors{};
  std::vector<int64_t> ints{};
  std::vector<double> floats{};
  std::string text{};
};

/// Calls the function, and gives the tensors that it returns.
using TorchFunction = std::function<std::vector<at::Tensor>(std::vector<ParameterValue>&)>;

int RegisterTorchFunction(const char* type, const char* schema, std::vector<ParameterType> types,
                          TorchFunction function, const char* file, int line);

template <class T>
struct IsOptional : std::false_type {};
template <class T>
struct IsOptional<std::optional<T>> : std::true_type {};

template <class T, class Element>
constexpr bool kIsListOf = std::is_same_v<T, at::ArrayRef<Element>> || std::is_same_v<T, std::vector<Element>>;

template <class T>
constexpr ParameterType TypeOfParameter() {
  using Kind = ParameterType::Kind;
  if constexpr (IsOptional<T>::value) {
    return {TypeOfParameter<typename T::value_type>().kind, true};
  } else if constexpr (std::is_same_v<T, at::Tensor>) {
    return {Kind::kTensor};
  } else if constexpr (kIsListOf<T, at::Tensor>) {
    return {Kind::kTensors};
  } else if constexpr (kIsListOf<T, int64_t> || kIsListOf<T, double>) {
    return {kIsListOf<T, double> ? Kind::kFloats : Kind::kInts};
  } else if constexpr (std::is_same_v<T, at::ScalarType>) {
    return {Kind::kDtype};
  } else if constexpr (std::is_integral_v<T>) {
    return {std::is_same_v<T, bool> ? Kind::kBool : Kind::kInt};
  } else if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, at::Scalar>) {
    return {Kind::kFloat};
  } else {
    static_assert(std::is_constructible_v<T, std::string&>,
                  "tilecheck cannot pass a parameter of this type; write an adapter");
    return {Kind::kString};
  }
}

/// The result may borrow from `value`.
template <class T>
T ValueOfParameter(ParameterValue& value) {
  using Kind = ParameterType::Kind;
  constexpr Kind kKind = TypeOfParameter<T>().kind;
  if constexpr (IsOptional<T>::value) {
    return value.is_none ? T() : T(ValueOfParameter<typename T::value_type>(value));
  } else if constexpr (kKind == Kind::kTensor) {
    return value.tensors[0];
  } else if constexpr (kKind == Kind::kTensors) {
    return value.tensors;
  } else if constexpr (kKind == Kind::kInts) {
    return value.ints;
  } else if constexpr (kKind == Kind::kFloats) {
    return value.floats;
  } else if constexpr (kKind == Kind::kFloat) {
    return static_cast<T>(value.floats[0]);
  } else if constexpr (kKind == Kind::kString) {
    return T(value.text);
  } else {
    return static_cast<T>(value.ints[0]);
  }
}

template <class T>
struct IsTuple : std::false_type {};
template <class... Parts>
struct IsTuple<std::tuple<Parts...>> : std::true_type {};

template <class T>
void CollectTensors(const T& result, std::vector<at::Tensor>& tensors) {
  if constexpr (std::is_same_v<T, at::Tensor>) {
    tensors.push_back(result);
  } else if constexpr (kIsListOf<T, at::Tensor>) {
    tensors.insert(tensors.end(), result.begin(), result.end());
  } else if constexpr (IsOptional<T>::value) {
    if (result) CollectTensors(*result, tensors);
  } else if constexpr (IsTuple<T>::value) {
    std::apply([&](const auto&... parts) { (CollectTensors(parts, tensors), ...); }, result);
  }
}

template <class Result, class... Parameters, size_t... kIndexes>
std::vector<at::Tensor> CallWithValues(const std::function<Result(Parameters...)>& function,
                                       [[maybe_unused]] std::vector<ParameterValue>& values,
                                       std::index_sequence<kIndexes...>) {
  std::tuple<std::decay_t<Parameters>...> arguments{ValueOfParameter<std::decay_t<Parameters>>(values[kIndexes])...};
  std::vector<at::Tensor> results;
  if constexpr (std::is_void_v<Result>) {
    std::apply(function, arguments);
  } else {
    CollectTensors(std::apply(function, arguments), results);
  }
  return results;
}

/// The builder writes a call of this in place of the function's `impl` or `def`.
template <class Result, class... Parameters>
int RegisterTorchOperator(const char* type, const char* schema, std::function<Result(Parameters...)> function,
                          const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  const std::vector<ParameterType> types = {{TypeOfParameter<std::decay_t<Parameters>>().kind,
                                             TypeOfParameter<std::decay_t<Parameters>>().is_optional,
                                             std::is_same_v<Parameters, at::Tensor&>}...};
  const auto call = [function](std::vector<ParameterValue>& values) {
    return CallWithValues(function, values, std::index_sequence_for<Parameters...>());
  };
  return RegisterTorchFunction(type, schema, types, call, file, line);
}

}  // namespace tilecheck::direct

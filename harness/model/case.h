// The input of one tiling call. Goldens, properties and the fuzzer all use this one type.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/attribute.h"
#include "harness/model/route.h"
#include "harness/model/tensor.h"

namespace tilecheck {

/// One IR input or output: no tensor if it is an absent optional, any number if it is dynamic.
struct Port {
  std::string name{};  ///< Empty where the case gives its tensors by position.
  std::vector<Tensor> tensors{};
  bool is_list = false;

  bool operator==(const Port&) const = default;
  TILECHECK_FIELDS(name, tensors, is_list)
};

/// In `Case::group_sizes`, the name that stands for every group that is not listed.
constexpr const char* kEveryGroup = "*";
/// The size of a communication group that a case does not give: the devices of one server.
constexpr int64_t kDefaultGroupSize = 8;

/// A case is *bound* (see bind.h) when its ports and attributes are complete and in IR order.
struct Case {
  std::string name{};
  std::string profile{};  ///< Empty for the default.
  std::vector<Port> inputs{};
  std::vector<Port> outputs{};
  std::vector<Attribute> attrs{};
  int32_t deterministic = 0;
  int32_t deterministic_level = 0;
  std::string compile_info{};       ///< The JSON text that TilingParse receives; empty for "{}".
  std::string compile_info_key{};   ///< What the legacy parse cache files the compile info under.
  uint64_t tiling_capacity = 0;     ///< Size of the tiling data buffer in bytes; 0 for the default.
  std::vector<std::string> mask{};  ///< Glob patterns of the fields that goldens ignore.
  bool real_call = false;           ///< A profiler recorded this call in a real run, so it counts as typical.
  bool generated = false;           ///< tilecheck drew this call, so it does not show that anybody makes it.
  std::optional<Route> route{};     ///< Unset for the operator's first.
  std::map<std::string, int64_t> group_sizes{};      ///< The number of ranks in each communication group, by its name.
  std::map<std::string, std::string> environment{};  ///< The only variables that the operator finds set.

  bool operator==(const Case&) const = default;
  TILECHECK_FIELDS(name, profile, inputs, outputs, attrs, deterministic, deterministic_level, compile_info,
                   compile_info_key, tiling_capacity, mask, real_call, generated, route, group_sizes, environment)
};

/// Calls `visit` on every tensor of the ports, in flat order.
template <class Ports, class Visit>
void ForEachTensor(Ports& ports, Visit&& visit) {
  for (auto& port : ports) {
    for (auto& tensor : port.tensors) visit(tensor);
  }
}

size_t TensorCount(const std::vector<Port>& ports);

/// One line: `x=float16[4, 1000] axis=1 -> y=float16[4]`.
std::string ToString(const Case& test_case);

}  // namespace tilecheck

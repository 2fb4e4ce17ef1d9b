// What a schema such as `add(Tensor x, Tensor(a!) out, *, float alpha=1) -> Tensor` says beyond the C++ function's
// types.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tilecheck::direct {

struct SchemaParameter {
  std::string name{};
  bool is_mutable = false;
  std::optional<std::string> default_text{};  ///< As it is written, such as "None" or "[1, 2]".

  bool operator==(const SchemaParameter&) const = default;
};

/// Any text can be read. A parameter may lack its type.
std::vector<SchemaParameter> ParametersOfSchema(std::string_view schema);

}  // namespace tilecheck::direct

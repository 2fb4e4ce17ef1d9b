// Tensors and attribute values as they stand in case files.
#pragma once

#include "harness/files/json.h"
#include "harness/model/attribute.h"

namespace tilecheck {

constexpr size_t kMaxConstantBytes = size_t{16} << 20;

/// An output may leave out its shape and dtype; an input may not.
enum class Direction : uint8_t { kInput, kOutput };

Tensor TensorFromJson(const JsonNode& node, Direction direction);
Json TensorToJson(const Tensor& tensor);

/// Takes the type from the value, or from the explicit form {"type": "list_float", "value": []}.
AttrValue AttrFromJson(const JsonNode& node);
/// Writes the explicit form only where the plain one would read back as another type.
Json AttrToJson(const AttrValue& value);

}  // namespace tilecheck

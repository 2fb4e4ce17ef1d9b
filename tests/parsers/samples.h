// What the parsers' properties and fuzz targets share: an operator to read cases for, and the stored fixtures.
#pragma once

#include <filesystem>

#include "harness/model/signature.h"

namespace tilecheck {

/// Has a port of each kind and an attribute of each type, named after the type.
inline OpSignature SampleSignature() {
  const std::vector<DataType> floats = {DataType::kFloat16, DataType::kFloat32};
  const std::vector<Format> formats = {Format::kND, Format::kNCHW};
  OpSignature signature{.type = "Op",
                        .inputs = {{.name = "x", .dtypes = floats, .formats = formats},
                                   {.name = "axes", .presence = Presence::kOptional, .value_depend = true},
                                   {.name = "rest", .presence = Presence::kDynamic}},
                        .outputs = {{.name = "y", .dtypes = floats, .formats = formats}},
                        .has_op_def = true,
                        .has_infer_shape = true};
  for (size_t i = 0; i < std::variant_size_v<AttrValue>; ++i) {
    const auto type = static_cast<AttrType>(i);
    signature.attrs.push_back({ToString(type), type, ZeroOf(type)});
  }
  return signature;
}

/// A file as version 1 of its format has it. These files are never edited: a new version gets a new folder.
inline std::filesystem::path Version1(const std::string& name) {
  return std::filesystem::path(TILECHECK_SOURCE_DIR) / "tests/fixtures/formats/v1" / name;
}

}  // namespace tilecheck

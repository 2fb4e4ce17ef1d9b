#include "harness/buckets/prebuilt_binaries.h"

#include <algorithm>

#include "harness/files/json.h"
#include "harness/files/tensor_json.h"
#include "harness/model/names.h"

namespace tilecheck {

struct PrebuiltBinaries::Contents {
  std::string file;
  Json json;
};

namespace {

std::string TextAt(const JsonNode& node, const char* key) {
  const auto member = node.Find(key);
  return member ? member->String() : "";
}

bool TensorFits(const JsonNode& listed, const Tensor& tensor) {
  const std::optional<DataType> dtype = FindDataType(TextAt(listed, "dtype"));
  const bool by_size = TextAt(listed, "dtype_match_mode") == "DtypeByte";
  if (!dtype || (by_size ? BitsOf(*dtype) != BitsOf(tensor.dtype) : *dtype != tensor.dtype)) return false;
  const std::optional<Format> format = FindFormat(TextAt(listed, "format"));
  const std::string mode = TextAt(listed, "format_match_mode");
  return mode == "FormatAgnostic" || format == tensor.format ||
         (mode != "FormatFixed" && format == Format::kND && IsPlainFormat(tensor.format));
}

/// A dynamic port is listed as an array, and an absent one as null.
bool PortsFit(const std::optional<JsonNode>& listed, const std::vector<Port>& ports) {
  const std::vector<JsonNode> entries = listed ? listed->Items() : std::vector<JsonNode>{};
  for (size_t i = 0; i < ports.size(); ++i) {
    if (ports[i].tensors.empty() || ports[i].tensors[0].is_null) continue;
    if (i >= entries.size() || entries[i].Value().empty()) return false;
    if (!TensorFits(entries[i].Value().is_array() ? entries[i].Items()[0] : entries[i], ports[i].tensors[0]))
      return false;
  }
  return true;
}

/// Only strings and bools are compiled into a binary.
bool AttributesFit(const std::optional<JsonNode>& listed, const std::vector<Attribute>& attrs) {
  return !listed || std::ranges::all_of(listed->Items(), [&](const JsonNode& entry) {
    const auto value = entry.Value().is_object() ? entry.Find("value") : std::nullopt;
    if (!value || !(value->Value().is_string() || value->Value().is_boolean())) return true;
    const Attribute* given = FindNamed(attrs, TextAt(entry, "name"));
    return given == nullptr || AttrToJson(given->value) == value->Value();
  });
}

}  // namespace

std::optional<PrebuiltBinaries> PrebuiltBinaries::Find(const std::filesystem::path& operator_folder,
                                                       const std::string& op_type, const std::string& family) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(operator_folder / "op_host/config" / family, absent)) {
    if (!entry.path().native().ends_with("binary.json")) continue;
    PrebuiltBinaries binaries;
    binaries.contents_ = std::make_shared<Contents>(Contents{entry.path(), ReadJsonFile(entry.path())});
    if (JsonNode(binaries.contents_->json, entry.path()).At("op_type").String() == op_type) return binaries;
  }
  return std::nullopt;
}

std::optional<std::string> PrebuiltBinaries::Serving(const Case& bound_case, const std::string& custom_key) const {
  const JsonNode root(contents_->json, contents_->file);
  for (const JsonNode& binary : root.At("op_list").Items()) {
    const std::string key = custom_key.empty() ? "" : TextAt(binary, "simplified_key");
    const bool serves = !key.empty() ? custom_key.ends_with("/" + key)
                                     : PortsFit(binary.Find("inputs"), bound_case.inputs) &&
                                           PortsFit(binary.Find("outputs"), bound_case.outputs) &&
                                           AttributesFit(binary.Find("attrs"), bound_case.attrs);
    if (serves) return binary.At("bin_filename").String();
  }
  return std::nullopt;
}

}  // namespace tilecheck

// Reads the entries of an msopst case file as drafts.
#include <fmt/format.h>

#include <algorithm>

#include "harness/files/python_json.h"
#include "harness/model/names.h"
#include "tools/import/draft.h"
#include "tools/import/loose_values.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxSubCases = 4096;
constexpr size_t kMaxExpandedTensors = 64 * kMaxSubCases;

// Look-alikes of the format use the second spelling.
std::optional<JsonNode> FindEither(const JsonNode& node, const std::string& key, const std::string& other) {
  return node.Find(key) ? node.Find(key) : node.Find(other);
}

void RefuseFuzz(const JsonNode& node) {
  if (node.Value() == "fuzz") node.Fail("is left to a Python script; give a value, or use `tilecheck fuzz`");
}

std::vector<JsonNode> Alternatives(const std::optional<JsonNode>& field, bool is_shape) {
  if (!field) return {};
  const Json& value = field->Value();
  const bool several =
      value.is_array() && (!is_shape || (!value.empty() && (value[0].is_array() || value[0] == "fuzz")));
  std::vector<JsonNode> nodes = several ? field->Items() : std::vector{*field};
  std::ranges::for_each(nodes, RefuseFuzz);
  return nodes;
}

Dims ShapeOf(const JsonNode& node) {
  try {
    return LooseDims(node.Value());
  } catch (const InputError& error) {
    node.Fail(error.what());
  }
}

// The product of a tensor's formats, shapes and types, with the type changing fastest.
std::vector<DraftSlot> Expand(const JsonNode& tensor) {
  const auto formats = Alternatives(tensor.Find("format"), false);
  const auto origin_formats = Alternatives(tensor.Find("ori_format"), false);
  const auto shapes = Alternatives(tensor.At("shape"), true);
  const auto origin_shapes = Alternatives(tensor.Find("ori_shape"), true);
  const auto types = Alternatives(FindEither(tensor, "type", "data_type"), false);
  if (types.empty()) tensor.Fail("has no \"type\"");
  const size_t count = std::max<size_t>(formats.size(), 1) * shapes.size() * types.size();
  if (count > kMaxSubCases) tensor.Fail(fmt::format("has {} combinations; the limit is {}", count, kMaxSubCases));

  DraftSlot common{.name = tensor.Find("name") ? tensor.At("name").String() : ""};
  // A string here is the path of a data file.
  if (const auto value = tensor.Find("value"); value && !value->Value().is_string()) common.value = value->Value();
  if (const auto range = tensor.Find("value_range"); range && range->Value().is_array() && !range->Value().empty()) {
    common.value_range = range->Value()[0].is_array() ? range->Value()[0] : range->Value();
  }
  const auto paired = [](const std::vector<JsonNode>& nodes, size_t i) { return nodes[std::min(i, nodes.size() - 1)]; };
  std::vector<DraftSlot> slots(count, common);
  for (size_t i = 0; i < count; ++i) {
    const JsonNode& type = types[i % types.size()];
    if (Lowercase(type.String()) == "undefined") continue;  // An absent optional tensor.
    const size_t shape = i / types.size() % shapes.size();
    const size_t format = i / types.size() / shapes.size();
    Tensor& made =
        slots[i].tensors.emplace_back(Tensor{.shape = ShapeOf(shapes[shape]), .dtype = type.Parsed(ParseDataType)});
    if (!formats.empty()) made.format = formats[format].Parsed(ParseFormat);
    if (!origin_formats.empty()) made.origin_format = paired(origin_formats, format).Parsed(ParseFormat);
    if (!origin_shapes.empty()) made.origin_shape = ShapeOf(paired(origin_shapes, shape));
  }
  return slots;
}

// Draft i takes the i-th combination of every tensor. A tensor with only one has it in every draft.
void AddTensors(const std::optional<JsonNode>& list, std::vector<DraftSlot> Draft::* side, std::vector<Draft>& drafts) {
  if (!list) return;
  for (const JsonNode& tensor : list->Items()) {
    const std::vector<DraftSlot> slots = Expand(tensor);
    if (slots.size() * list->Value().size() > kMaxExpandedTensors)
      list->Fail(fmt::format("expands to more than the limit of {} tensors", kMaxExpandedTensors));
    if (drafts.size() == 1 && slots.size() != 1) drafts.resize(slots.size(), Draft(drafts[0]));
    if (slots.size() != 1 && slots.size() != drafts.size()) {
      tensor.Fail(fmt::format("has {} combinations, but the tensors before it have {}", slots.size(), drafts.size()));
    }
    for (size_t i = 0; i < drafts.size(); ++i) (drafts[i].*side).push_back(slots[i % slots.size()]);
  }
}

std::vector<Draft> ReadEntry(const JsonNode& entry, const OpSignature& signature) {
  if (const auto op = FindEither(entry, "op", "op_name"); op && FoldName(op->String()) != FoldName(signature.type)) {
    op->Fail(fmt::format("is \"{}\", not {}", op->String(), signature.type));
  }
  std::vector<Draft> drafts(1);
  if (const auto attrs = FindEither(entry, "attr", "attr_desc")) {
    for (const JsonNode& attr : attrs->Items()) {
      const auto value = attr.Find("value");
      if (!value) continue;
      RefuseFuzz(*value);
      const std::string name = attr.At("name").String();
      if (drafts[0].attributes.Has(name)) attr.Fail(fmt::format("duplicate attribute \"{}\"", name));
      drafts[0].attributes.Set(name, value->Value());
    }
  }
  AddTensors(entry.At("input_desc"), &Draft::inputs, drafts);
  AddTensors(entry.Find("output_desc"), &Draft::outputs, drafts);
  return drafts;
}

}  // namespace

Imported ImportMsopst(std::string_view text, const OpSignature& signature) {
  const Json document = ParsePythonJson(text, "msopst JSON");
  if (!document.is_array()) throw InputError("expected an array of msopst cases, or of ATK's");
  Imported imported{.unit = "entry"};
  for (size_t position = 1; position <= document.size(); ++position) {
    const Json& entry = document[position - 1];
    const bool named =
        entry.contains("case_name") && entry["case_name"].is_string() && !entry["case_name"].get<std::string>().empty();
    const std::string name = named ? entry["case_name"].get<std::string>() : fmt::format("entry_{}", position);
    const auto attempt = [&](const std::string& as, const auto& action) {
      try {
        action();
      } catch (const InputError& error) {
        imported.skipped.push_back({position, as, error.what()});
      }
    };
    std::vector<Draft> drafts;
    attempt(name, [&] { drafts = ReadEntry(JsonNode(entry, "case"), signature); });
    for (size_t i = 0; i < drafts.size(); ++i) {
      drafts[i].name = drafts.size() == 1 ? name : fmt::format("{}_{}", name, i + 1);
      attempt(std::string(drafts[i].name), [&] { AddDraft(std::move(drafts[i]), position, signature, imported); });
    }
  }
  return imported;
}

}  // namespace tilecheck

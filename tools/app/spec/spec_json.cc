#include "tools/app/spec/spec_json.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

Json ValueToJson(bool value) { return value; }
Json ValueToJson(uint64_t value) { return value; }
Json ValueToJson(double value) { return value; }
Json ValueToJson(const std::string& text) { return ExactText(text); }

Json ValueToJson(const std::vector<std::string>& texts) {
  Json list = Json::array();
  for (const std::string& text : texts) list.push_back(ExactText(text));
  return list;
}

template <class Value>
Json ValueToJson(const std::optional<Value>& value) {
  return ValueToJson(*value);
}

void ReadValue(const JsonNode& node, bool& value) { value = node.Bool(); }
void ReadValue(const JsonNode& node, double& value) { value = ToDouble(node.AnyNumber()); }
void ReadValue(const JsonNode& node, std::string& text) { text = node.String(); }
void ReadValue(const JsonNode& node, std::vector<std::string>& texts) { texts = node.Strings(); }

void ReadValue(const JsonNode& node, uint64_t& value) {
  if (!node.Value().is_number_unsigned()) node.Fail("expected a whole number that is not negative");
  value = node.Value().get<uint64_t>();
}

template <class Value>
void ReadValue(const JsonNode& node, std::optional<Value>& value) {
  ReadValue(node, value.emplace());
}

}  // namespace

Json SpecToJson(const RunSpec& spec, const fs::path& project) {
  const RunSpec portable = WithPathsChanged(
      spec, [&](const fs::path& path) { return RelativeTo(fs::weakly_canonical(fs::absolute(path)), project); });
  const RunSpec nothing_given;
  Json json = Json::object();
  for (const SpecField& field : SpecFields()) {
    if (field.holds == SpecField::Holds::kLocal) continue;
    std::visit(
        [&](auto member) {
          if (portable.*member != nothing_given.*member) json[field.key] = ValueToJson(portable.*member);
        },
        field.member);
  }
  return json;
}

RunSpec SpecFromJson(const JsonNode& node, const fs::path& project, std::vector<std::string> other_keys) {
  for (const SpecField& field : SpecFields()) other_keys.push_back(field.key);
  node.AllowOnly(other_keys);
  RunSpec spec;
  for (const SpecField& field : SpecFields()) {
    if (const auto value = node.Find(field.key))
      std::visit([&](auto member) { ReadValue(*value, spec.*member); }, field.member);
  }
  return WithPathsChanged(
      spec, [&](const fs::path& path) { return path == "." ? project : (project / path).lexically_normal(); });
}

}  // namespace tilecheck

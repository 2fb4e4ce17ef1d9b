#include "harness/files/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "harness/files/text_file.h"
#include "harness/model/attribute.h"
#include "harness/model/names.h"
#include "harness/model/plan.h"

namespace tilecheck {
namespace {

// The library's own builder keeps the last of two equal keys, has no limit on nesting, and takes time that is quadratic
// in the keys of an object.
class StrictBuilder {
 public:
  StrictBuilder(Json& result, const std::string& source) : result_(result), source_(source) {}

  // NOLINTBEGIN(readability-identifier-naming): the names of the SAX interface
  bool null() { return Add(nullptr); }
  bool boolean(bool value) { return Add(value); }
  bool number_integer(int64_t value) { return Add(value); }
  bool number_unsigned(uint64_t value) { return Add(value); }
  bool number_float(double value, const std::string& /*text*/) { return Add(value); }
  bool binary(Json::binary_t& bytes) { return Add(bytes); }
  bool string(std::string& text) {
    if (!open_.empty() && open_.back().key == "name") open_.back().name = text;
    return Add(text);
  }
  bool start_object(size_t /*size*/) { return Open(Json::object()); }
  bool start_array(size_t /*size*/) { return Open(Json::array()); }
  bool end_object() { return Close(); }
  bool end_array() { return Close(); }
  bool key(std::string& name) {
    if (!open_.back().keys.insert(name).second)
      throw InputError(fmt::format("{}: {}duplicate key \"{}\"", source_, Where(), name));
    open_.back().key = name;
    return true;
  }
  bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& error) const {
    const std::string_view message = error.what();
    throw InputError(fmt::format("{}: {}not valid JSON: {}", source_, Where(), message.substr(message.find("] ") + 2)));
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  /// The named object and the keys that lead to the current position.
  std::string Where() const {
    std::string where;
    for (size_t i = 0; i < open_.size(); ++i) {
      if (!open_[i].name.empty()) where = fmt::format("case \"{}\": ", open_[i].name);
      if (i + 1 < open_.size() && !open_[i].key.empty()) where += open_[i].key + ": ";
    }
    return where;
  }

  struct Level {
    Json value;
    std::set<std::string> keys;
    std::string key;
    std::string name;
  };

  bool Add(Json value) {
    if (open_.empty()) {
      result_ = std::move(value);
    } else if (Json& parent = open_.back().value; parent.is_array()) {
      parent.push_back(std::move(value));
    } else {
      parent.get_ref<Json::object_t&>().emplace_back(open_.back().key, std::move(value));
    }
    return true;
  }
  bool Open(Json empty) {
    if (open_.size() >= kMaxJsonDepth)
      throw InputError(fmt::format("{}: nested deeper than the limit of {}", source_, kMaxJsonDepth));
    open_.emplace_back().value = std::move(empty);
    return true;
  }
  bool Close() {
    Json value = std::move(open_.back().value);
    open_.pop_back();
    return Add(std::move(value));
  }

  Json& result_;
  const std::string& source_;
  std::vector<Level> open_;
};

bool FitsOneLine(const Json& value) {
  if (value.is_object())
    return value.empty() || IsText(value) || (value.contains("dtype") && value["dtype"].is_string());
  return std::ranges::all_of(
      value, [&](const Json& item) { return item.is_primitive() || (item.is_array() && FitsOneLine(item)); });
}

// A negative indent writes one line.
void Write(const Json& value, int indent, std::string& out) {
  if (value.is_primitive()) {
    out += value.dump(-1, ' ', false, Json::error_handler_t::replace);
    return;
  }
  if (FitsOneLine(value)) indent = -1;
  const auto new_line = [&](int depth) {
    if (indent >= 0) out += "\n" + std::string(static_cast<size_t>(depth), ' ');
  };
  out += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) out += indent < 0 ? ", " : ",";
    new_line(indent + 2);
    if (value.is_object()) out += CompactJson(item.key()) + ": ";
    Write(*item, indent < 0 ? -1 : indent + 2, out);
  }
  new_line(indent);
  out += value.is_object() ? '}' : ']';
}

}  // namespace

Json ParseJson(std::string_view text, const std::string& source) {
  Json result;
  StrictBuilder builder(result, source);
  Json::sax_parse(text, &builder);
  return result;
}

Json ReadJsonFile(const std::filesystem::path& path) { return ParseJson(ReadFile(path), path.string()); }

std::string FormatJson(const Json& value) {
  std::string out;
  Write(value, 0, out);
  return out + "\n";
}

std::string CompactJson(const Json& value) {
  std::string out;
  Write(value, -1, out);
  return out;
}

Json NumberToJson(Number value, DataType type) {
  const auto* real = std::get_if<double>(&value);
  if (real == nullptr) {
    if (type == DataType::kBool && ToInteger(value) <= 1) return ToInteger(value) == 1;
    return std::visit([](auto number) { return Json(number); }, value);
  }
  if (std::isnan(*real)) return "nan";
  if (std::isinf(*real)) return *real < 0 ? "-inf" : "inf";
  // Through text, so that the float 0.1 is written as 0.1 and not as 0.10000000149011612.
  return std::strtod(ToString(value, type).c_str(), nullptr);
}

std::string ValidUtf8(std::string_view bytes) { return Json::parse(CompactJson(bytes)); }

Json ExactText(const std::string& bytes) {
  return ValidUtf8(bytes) == bytes ? Json(bytes) : Json{{"hex", ToHex({bytes.begin(), bytes.end()})}};
}

bool IsText(const Json& value) {
  return value.is_string() || (value.size() == 1 && value.contains("hex") && value["hex"].is_string());
}

std::string ToHex(const Bytes& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

void JsonNode::Fail(std::string_view message) const {
  throw InputError(fmt::format("{}: {}{}", context_, path_.empty() ? "" : path_ + ": ", message));
}

void JsonNode::Expect(bool holds, std::string_view what) const {
  if (!holds)
    Fail(fmt::format("expected {}, found {}", what,
                     value_->is_primitive() ? CompactJson(*value_) : std::string("an ") + value_->type_name()));
}

JsonNode JsonNode::Child(const Json& value, const std::string& step, std::string key) const {
  JsonNode child(value, context_);
  child.path_ = path_ + (path_.empty() || step.starts_with('[') ? "" : ".") + step;
  child.key_ = std::move(key);
  return child;
}

void JsonNode::AllowOnly(const std::vector<std::string>& keys) const {
  Expect(value_->is_object(), "an object");
  for (const auto& member : value_->items()) {
    if (std::ranges::find(keys, member.key()) == keys.end()) Fail(UnknownName("key", member.key(), keys));
  }
}

int64_t JsonNode::Version(int64_t newest) const {
  const JsonNode node = At("version");
  const int64_t version = node.Integer(1, INT64_MAX);
  if (version > newest)
    node.Fail(
        fmt::format("the file has version {}, but this tilecheck reads up to {}: upgrade tilecheck", version, newest));
  return version;
}

std::optional<JsonNode> JsonNode::Find(const std::string& key) const {
  Expect(value_->is_object(), "an object");
  const auto member = value_->find(key);
  if (member == value_->end() || member->is_null()) return std::nullopt;
  return Child(*member, key, key);
}

JsonNode JsonNode::At(const std::string& key) const {
  auto member = Find(key);
  if (!member) Fail(fmt::format("\"{}\" is missing", key));
  return std::move(*member);
}

std::vector<JsonNode> JsonNode::Members() const {
  Expect(value_->is_object(), "an object");
  std::vector<JsonNode> members;
  for (const auto& member : value_->items()) members.push_back(Child(member.value(), member.key(), member.key()));
  return members;
}

std::vector<JsonNode> JsonNode::Items() const {
  Expect(value_->is_array(), "an array");
  std::vector<JsonNode> items;
  items.reserve(value_->size());
  for (size_t i = 0; i < value_->size(); ++i) items.push_back(Item(i));
  return items;
}

JsonNode JsonNode::Item(size_t index) const { return Child(value_->at(index), fmt::format("[{}]", index), ""); }

bool JsonNode::Bool() const {
  Expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

int64_t JsonNode::Integer() const {
  // Spreadsheets and data frames write 4 as 4.0.
  const double real = value_->is_number_float() ? value_->get<double>() : NAN;
  Expect(value_->is_number_integer() || (std::abs(real) < 0x1p53 && real == std::trunc(real)), "an integer");
  Expect(!value_->is_number_unsigned() || value_->get<uint64_t>() <= INT64_MAX, "an integer below 2^63");
  return value_->get<int64_t>();
}

int64_t JsonNode::Integer(int64_t min, int64_t max) const {
  const int64_t value = Integer();
  Expect(value >= min, fmt::format("at least {}", min));
  Expect(value <= max, fmt::format("at most {}", max));
  return value;
}

Number JsonNode::AnyNumber() const {
  if (value_->is_boolean()) return int64_t{Bool() ? 1 : 0};
  if (value_->is_number_unsigned()) return value_->get<uint64_t>();
  if (value_->is_number_integer()) return value_->get<int64_t>();
  if (value_->is_number()) return value_->get<double>();
  const auto special = value_->is_string() ? Convert(String(), AttrType::kFloat) : std::nullopt;
  Expect(special.has_value(), "a number");
  return double{std::get<float>(special.value_or(0.0F))};
}

std::string JsonNode::String() const {
  if (value_->is_object() && IsText(*value_)) {
    const Bytes bytes = At("hex").Hex();
    return {bytes.begin(), bytes.end()};
  }
  Expect(value_->is_string(), "a string");
  return value_->get<std::string>();
}

std::vector<std::string> JsonNode::Strings() const {
  std::vector<std::string> strings;
  for (const JsonNode& item : Items()) strings.push_back(item.String());
  return strings;
}

Bytes JsonNode::Hex() const {
  const std::string text = String();
  Expect(text.size() % 2 == 0, "pairs of hex digits");
  Bytes bytes(text.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i) {
    const char* pair = text.data() + 2 * i;
    Expect(std::from_chars(pair, pair + 2, bytes[i], 16).ptr == pair + 2, "pairs of hex digits");
  }
  return bytes;
}

}  // namespace tilecheck

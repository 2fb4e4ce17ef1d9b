// Strict JSON reading whose errors name the file and the field, and diff-friendly writing.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/error.h"
#include "harness/model/tensor.h"

namespace tilecheck {

using Json = nlohmann::ordered_json;

constexpr int kMaxJsonDepth = 64;

/// Throws InputError, starting with `source`, for broken JSON, duplicate keys and nesting beyond the limit.
Json ParseJson(std::string_view text, const std::string& source);
Json ReadJsonFile(const std::filesystem::path& path);

/// Indented text with a final newline. Lists of numbers, and tensors, stay on one line.
std::string FormatJson(const Json& value);

/// The value on one line.
std::string CompactJson(const Json& value);

/// Numbers as JSON numbers; NaN and the infinities, which JSON lacks, as "nan", "inf" and "-inf".
Json NumberToJson(Number value, DataType type);

/// The bytes, with U+FFFD for each that is not part of a UTF-8 character. Sources saved as GBK hold such bytes.
std::string ValidUtf8(std::string_view bytes);

/// Text that must be read back byte for byte: a JSON string if it is UTF-8, and otherwise `{"hex": "b0b4"}`.
Json ExactText(const std::string& bytes);
bool IsText(const Json& value);

std::string ToHex(const Bytes& bytes);

/// A value and the path that leads to it. Every accessor throws InputError with that path on a wrong type.
/// It borrows the value.
class JsonNode {
 public:
  /// `context` starts each message, such as `add.json: case "tail"`.
  JsonNode(const Json& value, std::string context) : value_(&value), context_(std::move(context)) {}

  const Json& Value() const { return *value_; }
  const std::string& Key() const { return key_; }

  [[noreturn]] void Fail(std::string_view message) const;

  /// Calls `parse` on this string, adding the path to the InputError that it throws.
  template <class Parse>
  auto Parsed(Parse&& parse) const {
    const std::string text = String();
    try {
      return parse(text);
    } catch (const InputError& error) {
      Fail(error.what());
    }
  }

  /// Requires an object with no keys but these.
  void AllowOnly(const std::vector<std::string>& keys) const;
  /// Requires a "version" from 1 to `newest`, and returns it.
  int64_t Version(int64_t newest) const;

  /// A member that is neither missing nor null.
  std::optional<JsonNode> Find(const std::string& key) const;
  JsonNode At(const std::string& key) const;
  std::vector<JsonNode> Members() const;
  std::vector<JsonNode> Items() const;
  /// One of Items(), for arrays that may be long.
  JsonNode Item(size_t index) const;

  bool Bool() const;
  int64_t Integer() const;
  int64_t Integer(int64_t min, int64_t max) const;
  /// Any number, a boolean, or one of the strings of NumberToJson.
  Number AnyNumber() const;
  /// Either form of ExactText.
  std::string String() const;
  std::vector<std::string> Strings() const;
  Bytes Hex() const;

 private:
  JsonNode Child(const Json& value, const std::string& step, std::string key) const;
  void Expect(bool holds, std::string_view what) const;

  const Json* value_;
  std::string context_;
  std::string path_;
  std::string key_;
};

}  // namespace tilecheck

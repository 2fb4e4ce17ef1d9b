#include "tests/parsers/fuzz/json_mutation.h"

#include <random>

#include "harness/files/json.h"

namespace tilecheck {
namespace {

void Collect(Json& value, std::vector<Json*>& all) {
  all.push_back(&value);
  if (value.is_primitive()) return;
  for (Json& item : value) Collect(item, all);
}

}  // namespace

std::optional<std::string> MutateJson(const std::string& text, unsigned seed) {
  static const Json kEdges = ParseJson(R"([null, true, 0, -1, 1, 2.0, -0.0, 1e39, 1e-46, 65536, 4294967296,
    9223372036854775807, -9223372036854775808, 18446744073709551615, "", "nan", "-inf", "bool", "string", "float64",
    "undefined", "fuzz", "0280ff7f", "尾\n", [], [[]], {}])",
                                       "edge values");
  if (!text.starts_with('{') && !text.starts_with('[')) return std::nullopt;
  Json root;
  try {
    root = ParseJson(text, "input");
  } catch (const InputError&) {
    return std::nullopt;
  }
  std::vector<Json*> all;
  Collect(root, all);
  std::mt19937 random(seed);
  Json& value = *all[random() % all.size()];
  const Json other = *all[random() % all.size()];
  const auto any_item = [&](auto& parent) {
    return std::next(parent.begin(), std::ptrdiff_t(random() % parent.size()));
  };
  const unsigned choice = random() % 5;
  if (choice == 0 && value.is_structured() && !value.empty()) {
    value.erase(any_item(value));
  } else if (choice <= 2 && value.is_array()) {
    value.push_back(value.empty() || choice == 1 ? other : Json(*any_item(value)));
  } else if (choice <= 2 && value.is_object() && other.is_object() && !other.empty()) {
    const auto member = any_item(other);
    value[member.key()] = *member;
  } else {
    value = choice == 3 ? other : *any_item(kEdges);
  }
  return CompactJson(root);
}

}  // namespace tilecheck

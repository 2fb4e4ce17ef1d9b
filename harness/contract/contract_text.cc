#include "harness/contract/contract_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tilecheck {
namespace {

constexpr size_t kContractLineWidth = 120;

std::string FormatKeyOfForm(const std::string& key, const Json& value) {
  const std::string head = CompactJson(key) + ": ";
  const bool lists_tensors = (key == "inputs" || key == "outputs") && value.size() > 1;
  std::string whole = head + CompactJson(value);
  if (value.is_primitive() || (!lists_tensors && whole.size() < kContractLineWidth)) return whole;
  std::vector<std::string> parts;
  for (const auto& item : value.items()) {
    parts.push_back((value.is_object() ? CompactJson(item.key()) + ": " : "") + CompactJson(item.value()));
  }
  const char* brackets = value.is_object() ? "{}" : "[]";
  return fmt::format("{}{}\n     {}{}", head, brackets[0], fmt::join(parts, ",\n     "), brackets[1]);
}

std::string FormatForm(const Json& form) {
  std::vector<std::string> keys;
  for (const auto& item : form.items()) keys.push_back(FormatKeyOfForm(item.key(), item.value()));
  return fmt::format("\n  {{{}}}", fmt::join(keys, ",\n   "));
}

enum class OnClash : uint8_t { kRefuse, kKeepOwn };

// `place` is empty for a form. Objects are merged for `rule_depth` more levels, below which a rule is one whole.
void MergeKeys(Json& own, const Json& added, const std::string& place, int rule_depth, OnClash on_clash) {
  for (const auto& [key, value] : added.items()) {
    const std::string inner = place.empty() ? key : place + "." + key;
    const int depth = !place.empty() ? rule_depth - 1 : key == "inputs" || key == "outputs" ? 2 : 1;
    if (!own.contains(key)) {
      own[key] = value;
    } else if (place.empty() && value.is_array() && own[key].is_array() && key != "chips") {
      for (const Json& item : value) {
        if (std::ranges::count(own[key], item) == 0) own[key].push_back(item);
      }
    } else if (depth > 0 && value.is_object() && own[key].is_object()) {
      MergeKeys(own[key], value, inner, depth, on_clash);
    } else if (own[key] != value && on_clash == OnClash::kRefuse) {
      throw InputError(fmt::format("{} is {} already, so it cannot become {}; edit the file to change it", inner,
                                   CompactJson(own[key]), CompactJson(value)));
    }
  }
}

// A size that only a replaced shape had would be left without a use.
void DropUnusedSizes(Json& declared_form, const Json& own_form) {
  for (const char* side : {"inputs", "outputs"}) {
    const Json own = own_form.value(side, Json::object());
    for (const auto& [name, tensor] : own.items()) {
      if (tensor.is_object() && tensor.contains("shape")) declared_form[side].erase(name);
    }
  }
  const std::string shapes = CompactJson(declared_form["inputs"]) + CompactJson(declared_form["outputs"]);
  const Json sizes = declared_form["sizes"];
  for (const auto& size : sizes.items()) {
    const bool is_listed = own_form.value("attrs", Json::object()).contains(size.key());
    if (is_listed || shapes.find(CompactJson(size.key())) == std::string::npos)
      declared_form["sizes"].erase(size.key());
  }
}

}  // namespace

std::string FormatContract(const Json& document) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : document.items()) {
    std::vector<std::string> forms;
    for (const Json& form : key == "calls" ? value : Json::array()) forms.push_back(FormatForm(form));
    keys.push_back(CompactJson(key) + ": " +
                   (forms.empty() ? CompactJson(value) : fmt::format("[{}]", fmt::join(forms, ","))));
  }
  return fmt::format("{{{}}}\n", fmt::join(keys, ", "));
}

Contract ContractOfForms(const Json& forms, const std::string& op, std::string source) {
  return ParseContract(FormatContract({{"version", kContractVersion}, {"op", op}, {"calls", forms}}),
                       std::move(source));
}

Contract WithLine(const Contract& contract, const Json& line) {
  if (contract.Empty()) return ContractOfForms(Json::array({line}), contract.op, contract.source);
  Json document = ParseJson(contract.text, contract.source);
  std::vector<std::string> clashes;
  for (Json& form : document["calls"]) {
    try {
      Json merged = form;
      if (merged.is_object()) MergeKeys(merged, line, "", 0, OnClash::kRefuse);
      form = std::move(merged);
    } catch (const InputError& error) {
      clashes.emplace_back(error.what());
    }
  }
  if (clashes.size() == document["calls"].size()) throw InputError(fmt::format("{}: {}", contract.source, clashes[0]));
  return ParseContract(FormatContract(document), contract.source);
}

Contract AsReviewed(const Contract& contract) {
  Json document = ParseJson(contract.text, contract.source);
  document.erase("draft");
  return ParseContract(FormatContract(document), contract.source);
}

Contract WithDeclaredShapes(const Contract& contract, const Contract& declared) {
  if (contract.Empty() || declared.Empty()) return contract.Empty() ? declared : contract;
  const Json declared_form = ParseJson(declared.text, declared.source)["calls"][0];
  Json document = ParseJson(contract.text, contract.source);
  for (Json& form : document["calls"]) {
    if (!form.is_object()) continue;
    Json added = declared_form;
    DropUnusedSizes(added, form);
    MergeKeys(form, added, "", 0, OnClash::kKeepOwn);
  }
  return ParseContract(FormatContract(document), contract.source);
}

}  // namespace tilecheck

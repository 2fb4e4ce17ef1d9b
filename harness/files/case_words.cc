#include "harness/files/case_words.h"

#include <algorithm>

#include "harness/files/tensor_json.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

Tensor TensorFromWord(const std::string& text, const std::string& word) {
  const size_t open = text.find('[');
  const size_t close = text.find(']');
  const size_t equals = std::min(text.find('='), text.size());
  if (open == std::string::npos || close == std::string::npos || close < open || close > equals ||
      (close + 1 < equals && text[close + 1] != ':')) {
    throw InputError(word + ": expected a tensor such as float16[4,1000]");
  }
  Json json = {{"dtype", text.substr(0, open)}, {"shape", ParseJson(text.substr(open, close - open + 1), word)}};
  if (close + 1 < equals) json["format"] = text.substr(close + 2, equals - close - 2);
  if (equals < text.size()) json["value"] = ParseJson("[" + text.substr(equals + 1) + "]", word);
  return TensorFromJson(JsonNode(json, word), Direction::kInput);
}

}  // namespace

Case CaseFromWords(const std::vector<std::string>& words, const OpSignature& signature) {
  Case typed;
  for (const std::string& word : words) {
    const size_t equals = word.find('=');
    if (equals == std::string::npos)
      throw InputError(word + ": expected NAME=VALUE, such as x=float16[4,1000] or axis=1");
    const std::string name = word.substr(0, equals);
    const std::string text = word.substr(equals + 1);
    const PortSpec* input = FindNamed(signature.inputs, name);
    const PortSpec* spec = input != nullptr ? input : FindNamed(signature.outputs, name);
    if (spec != nullptr) {
      std::vector<Port>& ports = input != nullptr ? typed.inputs : typed.outputs;
      Port* port = FindNamed(ports, name);
      if (port == nullptr)
        port = &ports.emplace_back(Port{.name = name, .is_list = spec->presence == Presence::kDynamic});
      port->tensors.push_back(TensorFromWord(text, word));
      continue;
    }
    const AttrSpec* attr = FindNamed(signature.attrs, name);
    if (attr == nullptr) {
      std::vector<std::string> known = NamesOf(signature.inputs);
      for (const auto& more : {NamesOf(signature.outputs), NamesOf(signature.attrs)})
        known.insert(known.end(), more.begin(), more.end());
      throw InputError(word + ": " + UnknownName("tensor or attribute", name, known));
    }
    if (FindNamed(typed.attrs, name) != nullptr) throw InputError(word + ": the attribute is given twice");
    const Json json = attr->type != AttrType::kString && Json::accept(text) ? ParseJson(text, word) : Json(text);
    typed.attrs.push_back({name, AttrFromJson(JsonNode(json, word))});
  }
  return typed;
}

}  // namespace tilecheck

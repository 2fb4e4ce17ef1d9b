#include "harness/contract/call_form.h"

#include <algorithm>

namespace tilecheck::contracts {
namespace {

bool IsAlwaysAbsent(const PortRule& rule) {
  if (!rule.present) return false;
  const ExpressionNode& condition = rule.present->expression.Root();
  return condition.kind == ExpressionNode::Kind::kNumber && condition.number == 0;
}

}  // namespace

SettledParts PartsWithRules(const CallForm& form) {
  SettledParts parts;
  for (const PortRule& rule : form.ports) {
    parts.shapes.push_back(rule.shape || rule.elements || IsAlwaysAbsent(rule));
    parts.dims.push_back(parts.shapes.back() || rule.dims_are_read);
    parts.presence.push_back(rule.present || rule.count);
    parts.values.push_back(rule.fill || rule.elements);
  }
  for (const AttributeRule& rule : form.attributes) {
    parts.attributes.push_back(rule.elements || rule.range || !rule.choices.empty());
  }
  for (const Size& size : form.sizes) {
    if (size.attribute && !size.is_open) parts.attributes[*size.attribute] = true;
  }
  return parts;
}

int64_t NumberOfAttribute(const CallForm& form, const AttrValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  const auto* word = std::get_if<std::string>(&value);
  if (word == nullptr) return std::get<int64_t>(value);
  const auto known = std::ranges::find(form.words, *word);
  return known == form.words.end() ? kOtherWord : known - form.words.begin();
}

}  // namespace tilecheck::contracts

#include "harness/property/domain_contract.h"

#include <fmt/format.h>

#include <map>

#include "harness/contract/contract_text.h"
#include "harness/files/tensor_json.h"
#include "harness/model/names.h"
#include "harness/property/dim_nodes.h"

namespace tilecheck {
namespace {

using internal::DimNode;

// Dims and runs have no names, so each is named by the order in which it is met.
class DomainWriter {
 public:
  explicit DomainWriter(const OpSignature& signature) : signature_(signature) {}

  Json Form(const Domain& domain) {
    for (const Domain::PortRule& rule : domain.ports) AddPort(rule);
    for (const Domain::AttrRule& rule : domain.attrs) AddAttribute(rule);
    form_["sizes"] = sizes_;
    return form_;
  }

 private:
  Json RuleOf(const DimNode& variable) {
    if (variable.kind == DimNode::Kind::kChoice) return {{"choices", variable.choices}};
    const Json low = NumberOf(variable.operands[0]);
    const Json high = NumberOf(variable.operands[1]);
    return {{"min", low}, {"max", high}, {"step", std::max<int64_t>(variable.number, 1)}};
  }

  std::string TextOf(const DimNode& node) {
    using enum DimNode::Kind;
    if (node.kind == kConstant) return fmt::format("({})", node.number);
    if (!node.IsVariable() && node.kind != kEach) {
      const std::string left = TextOf(node.operands[0].Node());
      const std::string right = TextOf(node.operands[1].Node());
      return fmt::format("({} {} {})", left, node.kind == kSum ? '+' : node.kind == kDifference ? '-' : '*', right);
    }
    const auto [known, is_new] = names_.try_emplace(&node, fmt::format("Dim{}", names_.size() + 1));
    if (is_new) {
      Json rule = RuleOf(node.kind == kEach ? node.operands[0].Node() : node);
      rule["varies"] = node.kind == kEach;
      sizes_[known->second] = std::move(rule);
    }
    return known->second;
  }

  Json NumberOf(const Dim& dim) {
    return dim.Node().kind == DimNode::Kind::kConstant ? Json(dim.Node().number) : Json(TextOf(dim.Node()));
  }

  std::string GroupOf(const Shape::Part& part) {
    const auto [known, is_new] = names_.try_emplace(part.run.get(), fmt::format("*Dims{}", names_.size() + 1));
    if (is_new) {
      const DimNode& each = part.dim.Node();
      const Json dims = each.kind == DimNode::Kind::kEach ? RuleOf(each.operands[0].Node()) : NumberOf(part.dim);
      const Json rank = NumberOf(part.run->length);
      sizes_[known->second] = {{"rank", rank}, {"dims", dims}};
    }
    return known->second;
  }

  Json ListOf(const Shape& shape) {
    Json list = Json::array();
    for (const Shape::Part& part : shape.parts) list.push_back(part.run ? Json(GroupOf(part)) : NumberOf(part.dim));
    return list;
  }

  void AddPort(const Domain::PortRule& rule) {
    using enum Domain::PortRule::Kind;
    const PortSpec* spec = FindNamed(rule.kind == kOutput ? signature_.outputs : signature_.inputs, rule.name);
    Json port = Json::object();
    port[rule.kind == kConstant || rule.kind == kScalar ? "values" : "shape"] = ListOf(rule.shape);
    if (rule.kind == kScalar) port["shape"] = Json::array();
    if (rule.shape.broadcast && port.contains("shape")) port["broadcast"] = true;
    const Presence presence = spec == nullptr ? Presence::kRequired : spec->presence;
    if (presence == Presence::kDynamic) port["count"] = rule.kind == kOptional ? Json{0, 1} : NumberOf(rule.count);
    if (presence == Presence::kOptional && rule.kind != kOptional) port["present"] = NumberOf(rule.count);
    form_[rule.kind == kOutput ? "outputs" : "inputs"][rule.name] = std::move(port);
  }

  void AddAttribute(const Domain::AttrRule& rule) {
    const std::optional<AttrType> type = FindNamed(signature_.attrs, rule.name)->type;
    Json said = Json::array();
    for (const AttrValue& choice : rule.choices) {
      said.push_back(AttrToJson(Convert(choice, type.value_or(TypeOf(choice))).value_or(choice)));
    }
    if (rule.is_list) {
      said = {{"elements", ListOf(rule.numbers)}};
    } else if (rule.choices.empty()) {
      said = type == AttrType::kFloat ? RealsOf(rule.numbers.parts.at(0).dim) : NumberOf(rule.numbers.parts.at(0).dim);
    }
    form_["attrs"][rule.name] = std::move(said);
  }

  // A contract has no sizes that are floats, so the Dim's own limits are written out.
  Json RealsOf(const Dim& dim) {
    if (!dim.Node().IsVariable()) return NumberOf(dim);
    Json rule = RuleOf(dim.Node());
    rule.erase("step");
    return rule.contains("choices") ? rule["choices"] : rule;
  }

  const OpSignature& signature_;
  Json form_ = Json::object();
  Json sizes_ = Json::object();
  std::map<const void*, std::string> names_;
};

}  // namespace

Contract ContractOfDomain(const Domain& domain, const OpSignature& signature) {
  return ContractOfForms(Json::array({DomainWriter(signature).Form(domain)}), signature.type, "the domain");
}

}  // namespace tilecheck

#include "harness/contract/form_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/contract/form_names.h"
#include "harness/files/tensor_json.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"

namespace tilecheck::contracts {
namespace {

using NewNames = FormNames::NewNames;

constexpr size_t kMaxListItems = 256;
// A table that another operator makes for the kernel has a few numbers for every core.
constexpr size_t kMaxListedValues = 4096;

std::vector<JsonNode> MembersAt(const JsonNode& node, const std::string& key) {
  const auto object = node.Find(key);
  return object ? object->Members() : std::vector<JsonNode>{};
}

std::vector<JsonNode> LimitedItems(const JsonNode& list, size_t limit = kMaxListItems) {
  if (list.Value().is_array() && list.Value().size() > limit) {
    list.Fail(fmt::format("has {} items, and the limit is {}", list.Value().size(), limit));
  }
  return list.Items();
}

// Where a list is expected, one item may stand by itself.
std::vector<JsonNode> OneOrMore(const JsonNode& node) {
  if (!node.Value().is_array()) return {node};
  if (node.Value().empty()) node.Fail("the list of choices is empty");
  return LimitedItems(node);
}

// Calls `action`, adding the node's place to the InputError that it throws.
template <class Action>
auto AtPlaceOf(const JsonNode& node, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    node.Fail(error.what());
  }
}

template <class Spec>
size_t IndexOfSpec(const JsonNode& node, std::string_view what, const std::string& name,
                   const std::vector<Spec>& specs) {
  const Spec* spec = FindNamed(specs, name);
  if (spec == nullptr) node.Fail(UnknownName(what, name, NamesOf(specs)));
  return static_cast<size_t>(spec - specs.data());
}

class FormReader {
 public:
  FormReader(const JsonNode& node, const OpSignature& signature, std::string name)
      : node_(node), signature_(signature), names_(signature, form_) {
    form_.name = std::move(name);
    form_.ports.resize(signature.inputs.size() + signature.outputs.size());
    form_.attributes.resize(signature.attrs.size());
  }

  // Lists of numbers come first, since they bring in the sizes that everything else may use.
  CallForm Read() {
    for (const JsonNode& size : MembersAt(node_, "sizes")) DeclareSize(size);
    ForEachPort(&FormReader::ReadPortLists);
    for (const JsonNode& attribute : MembersAt(node_, "attrs")) ReadListAttribute(attribute);
    ForEachPort(&FormReader::ReadPortRules);
    for (const JsonNode& size : MembersAt(node_, "sizes")) ReadSize(size);
    for (const JsonNode& attribute : MembersAt(node_, "attrs")) ReadAttribute(attribute);
    ReadAbsent();
    form_.where = ReadConditions("where");
    ReadOccurs();
    if (const auto accepted = node_.Find("accepted")) {
      if (accepted->String() != "always") accepted->Fail(UnknownName("value", accepted->String(), {"always"}));
      form_.always_accepted = true;
    }
    for (const JsonNode& size : MembersAt(node_, "sizes")) {
      RequireUsed(size);
      RequireFixedLimits(size);
    }
    return std::move(form_);
  }

 private:
  Line AddLine(const std::string& place, const JsonNode& node) {
    form_.lines.push_back(fmt::format("{}: {}", place, CompactJson(node.Value())));
    return form_.lines.size() - 1;
  }

  Expression ReadNumber(const JsonNode& node, NewNames new_names = NewNames::kAreErrors) {
    if (node.Value().is_boolean()) return ConstantExpression(node.Bool() ? 1 : 0);
    if (!node.Value().is_string()) return ConstantExpression(node.Integer());
    return node.Parsed([&](const std::string& text) { return names_.Read(text, new_names); });
  }

  // `rule` is what holds where the node says nothing.
  IntegerRule ReadIntegerRule(const std::string& place, const JsonNode& node, IntegerRule rule) {
    rule.line = AddLine(place, node);
    if (node.Value().is_object()) {
      node.AllowOnly({"min", "max", "step", "choices", "varies", "comment"});
      if (const auto choices = node.Find("choices")) ReadChoices(*choices, rule);
      if (const auto min = node.Find("min")) rule.min = ReadNumber(*min);
      if (const auto max = node.Find("max")) rule.max = ReadNumber(*max);
      if (const auto step = node.Find("step")) rule.step = step->Integer(1, INT64_MAX);
      return rule;
    }
    ReadChoices(node, rule);
    return rule;
  }

  void ReadChoices(const JsonNode& node, IntegerRule& rule) {
    rule.min.reset();
    for (const JsonNode& item : OneOrMore(node)) {
      Expression choice = ReadNumber(item);
      if (choice.Root().kind == ExpressionNode::Kind::kNumber) {
        rule.choices.push_back(choice.Root().number);
      } else {
        rule.computed.push_back(std::move(choice));
      }
    }
    std::ranges::sort(rule.choices);
  }

  Pattern ReadPattern(const std::string& place, const JsonNode& node, size_t most_items = kMaxListItems) {
    Pattern pattern{.line = AddLine(place, node)};
    for (const JsonNode& item : LimitedItems(node, most_items)) {
      if (item.Value().is_string() && item.String().starts_with('*')) {
        pattern.items.push_back({.group = AtPlaceOf(item, [&] { return names_.GroupNamed(item.String().substr(1)); })});
      } else {
        pattern.items.push_back({.number = ReadNumber(item, NewNames::kAreSizes)});
      }
    }
    return pattern;
  }

  void DeclareSize(const JsonNode& node) {
    const std::string& name = node.Key();
    if (!name.starts_with('*') && !IsName(name)) node.Fail("a size's name has only letters, digits and underscores");
    AtPlaceOf(node, [&] { return name.starts_with('*') ? names_.GroupNamed(name.substr(1)) : names_.SizeNamed(name); });
  }

  void RequireUsed(const JsonNode& node) const {
    const std::string name = node.Key().substr(node.Key().starts_with('*') ? 1 : 0);
    if (names_.IsUsed(name) || FindNamed(signature_.attrs, name) != nullptr) return;
    node.Fail("no shape, attribute or condition uses this size");
  }

  // Each use of a size that varies brings its limits along, so such sizes in its limits could go on for ever.
  void RequireFixedLimits(const JsonNode& node) const {
    const Size* size = FindNamed(form_.sizes, node.Key());
    if (size == nullptr || !size->varies) return;
    std::vector<Expression> limits = size->rule.computed;
    for (const std::optional<Expression>& end : {size->rule.min, size->rule.max}) {
      if (end) limits.push_back(*end);
    }
    for (const Expression& limit : limits) {
      for (const ExpressionNode& part : limit.nodes) {
        const bool is_size = part.kind == ExpressionNode::Kind::kName && part.reading == Reading::kSize;
        if (is_size && form_.sizes[part.index].varies)
          node.Fail("its limits cannot use " + part.name + ", which varies");
      }
    }
  }

  void ReadSize(const JsonNode& node) {
    const std::string place = "sizes." + node.Key();
    if (!node.Key().starts_with('*')) return ReadRuleOfSize(place, node);
    node.AllowOnly({"rank", "dims", "comment"});
    const auto group = [&]() -> Group& { return *FindNamed(form_.groups, node.Key().substr(1)); };
    if (const auto rank = node.Find("rank")) group().rank = ReadIntegerRule(place + ".rank", *rank, {});
    if (const auto dims = node.Find("dims")) group().dims = ReadIntegerRule(place + ".dims", *dims, group().dims);
  }

  void ReadRuleOfSize(const std::string& place, const JsonNode& node) {
    const size_t index = names_.SizeNamed(node.Key());
    if (form_.sizes[index].has_rule) node.Fail("is listed under both \"sizes\" and \"attrs\"");
    const AttrSpec* attribute = FindNamed(signature_.attrs, node.Key());
    IntegerRule rule = form_.sizes[index].rule;
    if (attribute != nullptr && attribute->type == AttrType::kString) {
      rule.line = AddLine(place, node);
      for (const JsonNode& word : OneOrMore(node)) rule.choices.push_back(names_.NumberOfWord(word.String()));
      std::ranges::sort(rule.choices);
    } else {
      rule = ReadIntegerRule(place, node, rule);
    }
    Size& size = form_.sizes[index];
    size.rule = std::move(rule);
    size.has_rule = true;
    if (const auto varies = node.Value().is_object() ? node.Find("varies") : std::nullopt) {
      if (attribute != nullptr) varies->Fail("an attribute has one value in a call");
      size.varies = varies->Bool();
    }
  }

  void ForEachPort(void (FormReader::*read)(const std::string&, const JsonNode&, size_t)) {
    for (const JsonNode& input : MembersAt(node_, "inputs")) {
      input.AllowOnly({"shape", "broadcast", "values", "read", "dtype", "format", "present", "count", "comment"});
      (this->*read)("inputs." + input.Key(), input, IndexOfSpec(input, "input", input.Key(), signature_.inputs));
    }
    for (const JsonNode& output : MembersAt(node_, "outputs")) {
      output.AllowOnly({"shape", "broadcast", "written", "dtype", "format", "present", "count", "comment"});
      const size_t index = IndexOfSpec(output, "output", output.Key(), signature_.outputs);
      (this->*read)("outputs." + output.Key(), output, signature_.inputs.size() + index);
    }
  }

  void ReadPortLists(const std::string& place, const JsonNode& node, size_t port) {
    PortRule& rule = form_.ports[port];
    rule.is_named = true;
    if (const auto shape = node.Find("shape")) {
      rule.shape = ReadPattern(place + ".shape", *shape);
      if (rule.shape->items.size() > kMaxRank) shape->Fail(fmt::format("a shape holds at most {} dims", kMaxRank));
    }
    if (const auto broadcast = node.Find("broadcast")) {
      if (!rule.shape) broadcast->Fail("needs the \"shape\" that the tensor broadcasts to");
      rule.shape->broadcast = broadcast->Bool();
    }
    const auto values = node.Find("values");
    if (values && values->Value().is_array()) rule.elements = ReadPattern(place + ".values", *values, kMaxListedValues);
    // A count brings in a size as a dim does.
    const auto count = node.Find("count");
    if (count && count->Value().is_string()) ReadNumber(*count, NewNames::kAreSizes);
  }

  void ReadPortRules(const std::string& place, const JsonNode& node, size_t port) {
    const PortSpec& spec = SpecOfPort(signature_, port);
    PortRule& rule = form_.ports[port];
    const auto values = node.Find("values");
    if (values && !rule.elements) rule.fill = ReadFillRule(place + ".values", *values);
    if (values && !spec.dtypes.empty() && std::ranges::none_of(spec.dtypes, HasNumericElements)) {
      values->Fail(fmt::format("{} is {}, whose elements are no plain numbers", spec.name, ToString(spec.dtypes[0])));
    }
    if (const auto present = node.Find("present")) {
      if (spec.presence == Presence::kRequired) present->Fail(spec.name + " is required, so every call has it");
      rule.present = Condition{AddLine(place + ".present", *present), ReadNumber(*present)};
    }
    if (const auto count = node.Find("count")) {
      if (spec.presence != Presence::kDynamic) count->Fail(spec.name + " is not dynamic, so it is one tensor");
      rule.count = ReadIntegerRule(place + ".count", *count, {.min = ConstantExpression(1)});
    }
    if (const auto dtypes = node.Find("dtype")) {
      rule.dtype_line = AddLine(place + ".dtype", *dtypes);
      for (const JsonNode& dtype : OneOrMore(*dtypes)) rule.dtypes.push_back(dtype.Parsed(ParseDataType));
    }
    if (const auto formats = node.Find("format")) {
      rule.format_line = AddLine(place + ".format", *formats);
      for (const JsonNode& format : OneOrMore(*formats)) rule.formats.push_back(format.Parsed(ParseFormat));
    }
    if (const auto touched = node.Find(port < signature_.inputs.size() ? "read" : "written")) {
      const std::string word = touched->String();
      if (word != "all" && word != "part") touched->Fail(UnknownName("value", word, {"all", "part"}));
      rule.touched = word == "all" ? Extent::kAll : Extent::kPart;
    }
  }

  FillRule ReadFillRule(const std::string& place, const JsonNode& node) {
    using enum Fill::Kind;
    const Line line = AddLine(place, node);
    for (const auto& [key, kind] : {std::pair("offsets", kOffsets), {"ends", kEnds}, {"counts", kCounts}}) {
      const auto total = node.Find(key);
      if (!total) continue;
      node.AllowOnly({key, "min"});
      const auto shortest = node.Find("min");
      return {line, kind, shortest ? ReadNumber(*shortest) : ConstantExpression(0), ReadNumber(*total)};
    }
    node.AllowOnly({"offsets", "ends", "counts", "min", "max", "distinct"});
    const auto min = node.Find("min");
    const auto distinct = node.Find("distinct");
    return {line, distinct && distinct->Bool() ? kDistinct : kRange, min ? ReadNumber(*min) : ConstantExpression(0),
            ReadNumber(node.At("max"))};
  }

  void ReadListAttribute(const JsonNode& node) {
    const size_t index = IndexOfSpec(node, "attribute", node.Key(), signature_.attrs);
    if (signature_.attrs[index].type != AttrType::kListInt || !node.Value().is_object()) return;
    node.AllowOnly({"elements", "comment"});
    form_.attributes[index].elements = ReadPattern("attrs." + node.Key() + ".elements", node.At("elements"));
  }

  void ReadAttribute(const JsonNode& node) {
    const size_t index = IndexOfSpec(node, "attribute", node.Key(), signature_.attrs);
    const std::optional<AttrType> type = signature_.attrs[index].type;
    const std::string place = "attrs." + node.Key();
    if (IsOneNumber(type)) return ReadRuleOfSize(place, node);
    AttributeRule& rule = form_.attributes[index];
    if (rule.elements) return;
    rule.line = AddLine(place, node);
    if (type == AttrType::kFloat && node.Value().is_object()) {
      node.AllowOnly({"min", "max", "comment"});
      const auto end = [&](const char* key, float unlimited) {
        const auto given = node.Find(key);
        return given ? static_cast<float>(ToDouble(given->AnyNumber())) : unlimited;
      };
      rule.range = {end("min", std::numeric_limits<float>::lowest()), end("max", std::numeric_limits<float>::max())};
      if (!(rule.range->first <= rule.range->second)) node.Fail("\"min\" is greater than \"max\"");
      return;
    }
    for (const JsonNode& choice : OneOrMore(node)) {
      const AttrValue given = AttrFromJson(choice);
      auto value = Convert(given, type.value_or(TypeOf(given)));
      if (!value && type == AttrType::kListInt) {
        node.Fail(R"(is a list attribute, so write {"elements": [...]}, or a list of the lists that it may be)");
      }
      if (!value) choice.Fail(fmt::format("expected {}, found {}", ToString(*type), ToString(given)));
      rule.choices.push_back(std::move(*value));
    }
  }

  void ReadAbsent() {
    const auto absent = node_.Find("absent");
    if (!absent) return;
    std::vector<PortSpec> specs = signature_.inputs;
    specs.insert(specs.end(), signature_.outputs.begin(), signature_.outputs.end());
    for (const JsonNode& name : LimitedItems(*absent)) {
      const size_t port = IndexOfSpec(name, "tensor", name.String(), specs);
      if (specs[port].presence == Presence::kRequired) name.Fail(name.String() + " is required, so every call has it");
      if (form_.ports[port].present) name.Fail(name.String() + " has a rule for its presence already");
      form_.ports[port].present = Condition{AddLine("absent", name), ConstantExpression(0)};
      form_.ports[port].is_named = true;
    }
  }

  std::vector<Condition> ReadConditions(const std::string& key) {
    std::vector<Condition> conditions;
    const auto list = node_.Find(key);
    for (const JsonNode& condition : list ? LimitedItems(*list) : std::vector<JsonNode>{}) {
      conditions.push_back({AddLine(key, condition), ReadNumber(condition)});
    }
    return conditions;
  }

  // They rule nothing out, so an attribute that only they name is not held to be positive.
  void ReadOccurs() {
    const size_t sizes_before = form_.sizes.size();
    const std::vector<PortRule> ports_before = form_.ports;
    form_.occurs = ReadConditions("occurs");
    for (size_t i = 0; i < ports_before.size(); ++i) form_.ports[i].dims_are_read = ports_before[i].dims_are_read;
    for (size_t i = sizes_before; i < form_.sizes.size(); ++i) {
      form_.sizes[i].rule = {};
      form_.sizes[i].is_open = true;
    }
  }

  const JsonNode& node_;
  const OpSignature& signature_;
  CallForm form_;
  FormNames names_;
};

bool IsForChip(const JsonNode& form, const PlatformProfile& profile) {
  const auto chips = form.Find("chips");
  bool found = !chips;
  for (const JsonNode& chip : chips ? OneOrMore(*chips) : std::vector<JsonNode>{}) {
    found |= FoldName(chip.String()) == FoldName(profile.Family()) ||
             chip.Parsed([](const std::string& name) { return LoadProfile(name); }).Family() == profile.Family();
  }
  return found;
}

}  // namespace

std::vector<CallForm> ReadForms(const Contract& contract, const OpSignature& signature,
                                const PlatformProfile& profile) {
  if (contract.Empty()) return {};
  const Json json = ParseJson(contract.text, contract.source);
  const JsonNode root(json, contract.source);
  if (!signature.has_op_def) root.Fail(signature.type + " has no OpDef to name its tensors and attributes");
  std::vector<CallForm> forms;
  size_t position = 0;
  for (const JsonNode& form : root.At("calls").Items()) {
    form.AllowOnly(
        {"name", "chips", "sizes", "inputs", "absent", "attrs", "outputs", "where", "occurs", "accepted", "comment"});
    const auto name = form.Find("name");
    const std::string place = fmt::format("calls[{}]", position++);
    if (IsForChip(form, profile)) forms.push_back(FormReader(form, signature, name ? name->String() : place).Read());
  }
  return forms;
}

}  // namespace tilecheck::contracts

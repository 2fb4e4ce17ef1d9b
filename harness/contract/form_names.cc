#include "harness/contract/form_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck::contracts {
namespace {

constexpr size_t kMaxNames = 256;

template <class Range>
std::optional<size_t> IndexOfNamed(const Range& items, std::string_view name) {
  const auto* found = FindNamed(items, name);
  return found == nullptr ? std::nullopt : std::optional(static_cast<size_t>(found - items.data()));
}

// An attribute whose default is 0 or less, such as an axis, is no count, and so need not be positive.
bool IsPositiveUnlessListed(const AttrSpec& spec) {
  const auto* usual = spec.default_value ? std::get_if<int64_t>(&*spec.default_value) : nullptr;
  return spec.type == AttrType::kInt && (usual == nullptr || *usual >= 1);
}

void RequireRoomForName(const CallForm& form) {
  if (form.sizes.size() + form.groups.size() < kMaxNames) return;
  throw InputError(fmt::format("a form may have at most {} sizes", kMaxNames));
}

IntegerRule AtLeastOne(CallForm& form, const std::string& what) {
  form.lines.push_back(what + " is at least 1, since no \"min\" is given for it");
  return {.line = form.lines.size() - 1, .min = ConstantExpression(1)};
}

bool IsEquality(const ExpressionNode& node) {
  return node.kind == ExpressionNode::Kind::kOperation &&
         (node.operation == Operation::kEqual || node.operation == Operation::kNotEqual);
}

// Turns `a.shape == b.shape` into `(a has the shape of b) == 1`.
void JoinWholeShapes(Expression& expression) {
  const auto is_whole_shape = [](const ExpressionNode& node) { return node.reading == Reading::kWholeShape; };
  for (const ExpressionNode& node : expression.nodes) {
    if (!IsEquality(node)) continue;
    ExpressionNode& left = expression.nodes[static_cast<size_t>(node.first)];
    ExpressionNode& right = expression.nodes[static_cast<size_t>(node.second)];
    if (!is_whole_shape(left) || !is_whole_shape(right)) continue;
    left.reading = Reading::kSameShape;
    left.number = static_cast<int64_t>(right.index);
    right = {.number = 1};
  }
  const auto alone = std::ranges::find_if(expression.nodes, is_whole_shape);
  if (alone == expression.nodes.end()) return;
  throw InputError(
      fmt::format("compare {0}.shape with another shape, or take one dim, as in {0}.shape[-1]", alone->name));
}

}  // namespace

bool IsOneNumber(std::optional<AttrType> type) {
  return type == AttrType::kInt || type == AttrType::kBool || type == AttrType::kString;
}

size_t FormNames::SizeNamed(const std::string& name) {
  if (const auto known = IndexOfNamed(form_.sizes, name)) return *known;
  if (IndexOfNamed(form_.groups, name)) throw InputError(fmt::format("{0} is a size here, and *{0} elsewhere", name));
  RequireRoomForName(form_);
  Size size{.name = name, .attribute = IndexOfNamed(signature_.attrs, name)};
  const AttrSpec* spec = size.attribute ? &signature_.attrs[*size.attribute] : nullptr;
  if (spec != nullptr && !IsOneNumber(spec->type)) {
    throw InputError(
        fmt::format("the attribute {} is not an integer, a flag or a string, so it cannot be a size", name));
  }
  if (spec == nullptr || IsPositiveUnlessListed(*spec)) size.rule = AtLeastOne(form_, name);
  form_.sizes.push_back(std::move(size));
  return form_.sizes.size() - 1;
}

size_t FormNames::GroupNamed(const std::string& name) {
  if (const auto known = IndexOfNamed(form_.groups, name)) {
    used_.push_back(name);
    return *known;
  }
  if (!IsName(name)) throw InputError(fmt::format("\"*{}\": expected a name after the star, as in \"*rows\"", name));
  if (IndexOfNamed(form_.sizes, name)) throw InputError(fmt::format("*{0} is a group here, and {0} elsewhere", name));
  RequireRoomForName(form_);
  form_.groups.push_back({.name = name, .dims = AtLeastOne(form_, "each dim of *" + name)});
  return form_.groups.size() - 1;
}

int64_t FormNames::NumberOfWord(const std::string& word) {
  if (std::ranges::count(form_.words, word) == 0) form_.words.push_back(word);
  return std::ranges::find(form_.words, word) - form_.words.begin();
}

bool FormNames::IsUsed(const std::string& name) const { return std::ranges::count(used_, name) != 0; }

void FormNames::FailAsUnknown(const std::string& name) const {
  std::vector<std::string> known;
  for (const auto& names : {NamesOf(form_.sizes), NamesOf(form_.groups), NamesOf(signature_.attrs),
                            NamesOf(signature_.inputs), NamesOf(signature_.outputs)}) {
    for (const std::string& one : names) {
      if (std::ranges::count(known, one) == 0) known.push_back(one);
    }
  }
  throw InputError(UnknownName("name", name, known));
}

void FormNames::LookUpInPort(ExpressionNode& node, size_t port) {
  static const std::vector<std::string> kMembers = {"shape",   "rank",  "elements",     "count",
                                                    "present", "dtype", "element_bytes"};  // In the order of Reading.
  const auto member = std::ranges::find(kMembers, node.member);
  if (member == kMembers.end()) throw InputError(node.name + ": " + UnknownName("member", node.member, kMembers));
  node.owner = Owner::kPort;
  node.index = port;
  node.reading = static_cast<Reading>(static_cast<int>(Reading::kElement) + (member - kMembers.begin()));
  form_.ports[port].is_named = true;
  form_.ports[port].shape_is_read |= node.reading <= Reading::kProduct;
  form_.ports[port].dims_are_read |= node.reading == Reading::kElement || node.reading == Reading::kProduct;
  const bool has_index = node.first != ExpressionNode::kNone;
  if (has_index && node.reading != Reading::kElement) {
    throw InputError(fmt::format("only a shape has an index, as in {}.shape[-1]", node.name));
  }
  if (!has_index && node.reading == Reading::kElement) node.reading = Reading::kWholeShape;
}

void FormNames::LookUpInList(ExpressionNode& node) {
  const bool is_group = node.owner == Owner::kGroup;
  const bool has_index = node.first != ExpressionNode::kNone;
  const std::string length = is_group ? "rank" : "length";
  const std::string product = is_group ? "elements" : "product";
  if (has_index ? !node.member.empty() : node.member != length && node.member != product) {
    throw InputError(fmt::format("{0} is a list, so write {0}[0], {0}.{1} or {0}.{2}", node.name, length, product));
  }
  node.reading = has_index ? Reading::kElement : node.member == length ? Reading::kLength : Reading::kProduct;
  if (!is_group) form_.attributes[node.index].is_read = true;
}

void FormNames::LookUp(ExpressionNode& node, NewNames new_names) {
  used_.push_back(node.name);
  const auto attribute = IndexOfNamed(signature_.attrs, node.name);
  const auto group = IndexOfNamed(form_.groups, node.name);
  if (group || (attribute && signature_.attrs[*attribute].type == AttrType::kListInt)) {
    node.owner = group ? Owner::kGroup : Owner::kAttribute;
    node.index = group ? *group : *attribute;
    return LookUpInList(node);
  }
  const auto input = IndexOfNamed(signature_.inputs, node.name);
  const auto output = IndexOfNamed(signature_.outputs, node.name);
  const bool is_bare = node.member.empty() && node.first == ExpressionNode::kNone;
  const bool is_size = attribute || IndexOfNamed(form_.sizes, node.name);
  if (is_bare && (is_size || new_names == NewNames::kAreSizes)) {
    node.index = SizeNamed(node.name);
  } else if ((input || output) && !node.member.empty()) {
    LookUpInPort(node, input ? *input : signature_.inputs.size() + *output);
  } else if (input || output) {
    throw InputError(fmt::format("{0} is a tensor, so write a part of it, such as {0}.shape[-1]", node.name));
  } else if (is_size) {
    throw InputError(node.name + " is one number, so it has no members or elements");
  } else {
    FailAsUnknown(node.name);
  }
}

bool FormNames::IsWordAttribute(const ExpressionNode& node) const {
  if (node.kind != ExpressionNode::Kind::kName || node.reading != Reading::kSize) return false;
  const std::optional<size_t> attribute = form_.sizes[node.index].attribute;
  return attribute && signature_.attrs[*attribute].type == AttrType::kString;
}

// A word becomes a number by what it is compared with: a dtype, or a string attribute.
void FormNames::ReplaceWords(Expression& expression) {
  using Kind = ExpressionNode::Kind;
  std::vector<const ExpressionNode*> compared;
  for (const ExpressionNode& node : expression.nodes) {
    if (!IsEquality(node)) continue;
    for (const auto& [own, opposite] : {std::pair(node.first, node.second), std::pair(node.second, node.first)}) {
      ExpressionNode& word = expression.nodes[static_cast<size_t>(own)];
      const ExpressionNode& other = expression.nodes[static_cast<size_t>(opposite)];
      const bool is_dtype = other.kind == Kind::kName && other.reading == Reading::kDtype;
      if (word.kind != Kind::kWord || !(is_dtype || IsWordAttribute(other))) continue;
      word = {.number = is_dtype ? static_cast<int64_t>(ParseDataType(word.name)) : NumberOfWord(word.name)};
      compared.push_back(&other);
    }
  }
  for (const ExpressionNode& node : expression.nodes) {
    if (node.kind == Kind::kWord) {
      throw InputError(fmt::format("'{}' can only be compared with a string attribute or a dtype", node.name));
    }
    if (IsWordAttribute(node) && std::ranges::count(compared, &node) == 0) {
      throw InputError(fmt::format("{0} is a string, so compare it with one, as in {0} == 'word'", node.name));
    }
  }
}

Expression FormNames::Read(std::string_view text, NewNames new_names) {
  Expression expression = ParseExpression(text);
  for (ExpressionNode& node : expression.nodes) {
    if (node.kind == ExpressionNode::Kind::kName) LookUp(node, new_names);
  }
  ReplaceWords(expression);
  JoinWholeShapes(expression);
  return expression;
}

}  // namespace tilecheck::contracts

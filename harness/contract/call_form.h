// One form of a call, as a contract gives it, with its names looked up in the operator's signature.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/contract/expression.h"
#include "harness/model/signature.h"

namespace tilecheck::contracts {

/// An index into CallForm::lines. Each rule has one, so that a message can quote the rule that a call breaks.
using Line = size_t;
/// The line of what holds for every call, such as that no dim is negative.
constexpr Line kAlwaysTrue = 0;

/// The values that an integer may have.
struct IntegerRule {
  Line line = kAlwaysTrue;
  std::optional<Expression> min{};
  std::optional<Expression> max{};
  int64_t step = 1;                    ///< The value is a multiple of it.
  Dims choices{};                      ///< Sorted. With `computed`, the only values allowed, unless both are empty.
  std::vector<Expression> computed{};  ///< The choices that are no constants.
};

/// A name that stands for one number. An attribute that is an integer, a flag or a word is one too. A word's number is
/// its index in CallForm::words, or kOtherWord.
struct Size {
  std::string name{};
  IntegerRule rule{};
  std::optional<size_t> attribute{};
  bool varies = false;    ///< It has a value of its own at each place where it stands.
  bool has_rule = false;  ///< The contract lists it.
  bool is_open = false;   ///< Only `occurs` names it, so the contract does not say which values it may have.
};

constexpr int64_t kOtherWord = -1;

/// A name such as `*rows`, which stands for any number of dims.
struct Group {
  std::string name{};
  IntegerRule rank{};
  IntegerRule dims{};
};

/// A list of numbers: a shape, a list attribute, or the elements of an input.
struct Pattern {
  struct Item {
    Expression number{};
    std::optional<size_t> group{};  ///< If set, the item is this group's dims.
  };

  Line line = kAlwaysTrue;
  std::vector<Item> items{};
  bool broadcast = false;  ///< Leading numbers may be left out, and any may be 1.
};

/// The contents of an integer input, unless they are spelled out.
struct FillRule {
  Line line = kAlwaysTrue;
  Fill::Kind kind = Fill::Kind::kRange;
  Expression low{};  ///< As in a Fill.
  Expression high{};
};

struct Condition {
  Line line = kAlwaysTrue;
  Expression expression{};
};

/// How much of an output the kernel writes, or of an input it reads.
enum class Extent : uint8_t { kNotSaid, kAll, kPart };

struct PortRule {
  std::optional<Pattern> shape{};  ///< The origin shape of each of its tensors.
  std::optional<Pattern> elements{};
  std::optional<FillRule> fill{};
  std::optional<Condition> present{};  ///< The port is given exactly if this holds.
  std::optional<IntegerRule> count{};
  std::vector<DataType> dtypes{};
  std::vector<Format> formats{};
  Line dtype_line = kAlwaysTrue;
  Line format_line = kAlwaysTrue;
  Extent touched = Extent::kNotSaid;
  bool shape_is_read = false;  ///< An expression reads its shape.
  bool dims_are_read = false;  ///< An expression other than those of `occurs` reads more of its shape than the rank.
  bool is_named = false;       ///< The form has a rule for it, or an expression names it.
};

/// For an attribute that is no Size.
struct AttributeRule {
  Line line = kAlwaysTrue;
  std::vector<AttrValue> choices{};
  std::optional<std::pair<float, float>> range{};
  std::optional<Pattern> elements{};
  bool is_read = false;  ///< An expression reads its elements or its length.
};

struct CallForm {
  std::string name{};  ///< Its `name`, else its place, such as "calls[1]".
  std::vector<std::string> lines{"no dim is negative, and every number fits its type"};
  std::vector<Size> sizes{};
  std::vector<Group> groups{};
  std::vector<PortRule> ports{};            ///< For each input of the signature, then for each output.
  std::vector<AttributeRule> attributes{};  ///< For each attribute of the signature.
  std::vector<Condition> where{};
  std::vector<Condition> occurs{};  ///< Each holds for some legal calls. They rule nothing out.
  std::vector<std::string> words{};
  bool always_accepted = false;
};

/// The parts of a call for which a contract says what is legal. The rest is as open as it is without a contract.
struct SettledParts {
  std::vector<bool> shapes{};      ///< For each input, then for each output.
  std::vector<bool> dims{};        ///< The same, but also true if a condition speaks of one of its dims.
  std::vector<bool> values{};      ///< The same, for the contents.
  std::vector<bool> presence{};    ///< The same, for whether it is given.
  std::vector<bool> attributes{};  ///< For each attribute of the signature.
};

/// Those that are settled in every call of the form. A tensor that is always absent has nothing left to settle.
SettledParts PartsWithRules(const CallForm& form);

/// A size's number for the value of an attribute.
int64_t NumberOfAttribute(const CallForm& form, const AttrValue& value);

/// The port with this index in CallForm::ports.
inline const PortSpec& SpecOfPort(const OpSignature& signature, size_t port) {
  return port < signature.inputs.size() ? signature.inputs[port] : signature.outputs[port - signature.inputs.size()];
}
template <class BoundCase>
auto& TensorsOfPort(BoundCase& bound_case, size_t port) {
  const size_t inputs = bound_case.inputs.size();
  return (port < inputs ? bound_case.inputs[port] : bound_case.outputs[port - inputs]).tensors;
}

}  // namespace tilecheck::contracts

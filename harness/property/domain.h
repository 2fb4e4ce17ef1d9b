// A set of inputs, stated so that cases can be drawn from it and any case can be tested against it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/attribute.h"
#include "harness/property/call.h"
#include "harness/property/dim.h"

namespace tilecheck {

/// A domain that names no input is the fuzzer's: everything that the OpDef allows. Once it names one, optional inputs
/// that it leaves out are absent, attributes that it leaves out have their defaults, and outputs come from InferShape.
/// Every method returns a changed copy.
class Domain {
 public:
  /// A fixed attribute value: `true`, `0.5`, `"mean"` or `3`.
  struct Value {
    Value(bool flag) : value(flag) {}
    Value(int number) : value(int64_t{number}) {}
    Value(int64_t number) : value(number) {}
    Value(double number) : value(static_cast<float>(number)) {}
    Value(const char* text) : value(std::string(text)) {}

    AttrValue value;
  };

  Domain Input(const std::string& name, Shape shape) const;
  /// Present in some cases and absent in others.
  Domain Optional(const std::string& name, Shape shape) const;
  /// A dynamic input of `count` tensors. Use Each for the dims in which they differ.
  Domain List(const std::string& name, Dim count, Shape shape) const;
  /// A one-dimensional constant with these elements.
  Domain Constant(const std::string& name, Shape elements) const;
  /// A constant of rank 0.
  Domain Scalar(const std::string& name, Dim value) const;
  /// For an operator whose InferShape does not give it.
  Domain Output(const std::string& name, Shape shape) const;

  /// Keeps the OpDef's columns in which this input or output has one of these dtypes, or formats. If there is no such
  /// column, the tensor gets them all the same.
  Domain Dtypes(const std::string& name, std::vector<std::string> dtypes) const;
  Domain Formats(const std::string& name, std::vector<std::string> formats) const;

  Domain Attr(const std::string& name, const Value& value) const;
  Domain Attr(const std::string& name, int value) const { return Attr(name, Value(value)); }
  Domain Attr(const std::string& name, double value) const { return Attr(name, Value(value)); }
  Domain Attr(const std::string& name, bool value) const { return Attr(name, Value(value)); }
  Domain Attr(const std::string& name, int64_t value) const { return Attr(name, Value(value)); }
  Domain Attr(const std::string& name, const char* value) const { return Attr(name, Value(value)); }
  Domain Attr(const std::string& name, Dim value) const;
  Domain AttrOneOf(const std::string& name, std::initializer_list<Value> values) const;
  Domain AttrList(const std::string& name, Shape elements) const;

  /// Cases both with and without the deterministic flag.
  Domain AnyDeterminism() const;
  /// The chips, as `--profile` names them. By default, those that the operator's cases use.
  Domain Profiles(std::vector<std::string> names) const;
  /// Keeps the cases for which `keep` holds. Prefer narrower Dims, since a filter wastes the draws that it discards.
  Domain Where(std::function<bool(const Inputs&)> keep) const;

  /// What the methods above have said.
  struct PortRule {
    enum class Kind : uint8_t { kInput, kOptional, kConstant, kScalar, kOutput };
    std::string name;
    Kind kind;
    Shape shape;
    Dim count = 1;
  };
  struct Restriction {
    std::string name;
    std::vector<std::string> allowed;
  };
  struct AttrRule {
    std::string name;
    std::vector<AttrValue> choices{};  ///< If empty, the value comes from `numbers`.
    Shape numbers{};
    bool is_list = false;
  };
  std::vector<PortRule> ports;
  std::vector<Restriction> dtypes;
  std::vector<Restriction> formats;
  std::vector<AttrRule> attrs;
  std::vector<std::string> profiles;
  std::vector<std::function<bool(const Inputs&)>> filters;
  bool any_determinism = false;
};

}  // namespace tilecheck

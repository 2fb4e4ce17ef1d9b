// Gives the names in a form's expressions their meaning: a size, a group of dims, an attribute or a tensor.
#pragma once

#include <string>

#include "harness/contract/call_form.h"

namespace tilecheck::contracts {

/// Adds what the names stand for to a form that is being read. Every method throws InputError.
class FormNames {
 public:
  /// Whether a name that the form has not met yet is a new size. Only a list of numbers brings in sizes, so that a
  /// typing error in a condition is refused and does not become a size that nothing limits.
  enum class NewNames : uint8_t { kAreSizes, kAreErrors };

  /// Borrows both.
  FormNames(const OpSignature& signature, CallForm& form) : signature_(signature), form_(form) {}

  /// The index of the size or the group, which is added if it is new.
  size_t SizeNamed(const std::string& name);
  size_t GroupNamed(const std::string& name);
  int64_t NumberOfWord(const std::string& word);

  Expression Read(std::string_view text, NewNames new_names);

  /// Whether an expression or a list of numbers has named the size or the group.
  bool IsUsed(const std::string& name) const;

 private:
  void LookUp(ExpressionNode& node, NewNames new_names);
  void LookUpInPort(ExpressionNode& node, size_t port);
  void LookUpInList(ExpressionNode& node);
  void ReplaceWords(Expression& expression);
  bool IsWordAttribute(const ExpressionNode& node) const;
  [[noreturn]] void FailAsUnknown(const std::string& name) const;

  const OpSignature& signature_;
  CallForm& form_;
  std::vector<std::string> used_;
};

/// Whether an attribute of this type is a Size.
bool IsOneNumber(std::optional<AttrType> type);

}  // namespace tilecheck::contracts

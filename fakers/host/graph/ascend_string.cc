#include "fakers/host/graph/ascend_string.h"

#include <cstring>
#include <string_view>

namespace ge {

AscendString::AscendString(const char* text) : AscendString(text, text != nullptr ? std::strlen(text) : 0) {}

AscendString::AscendString(const char* text, size_t length) {
  if (text != nullptr) text_ = std::make_shared<const std::string>(text, length);
}

const char* AscendString::GetString() const { return text_ ? text_->c_str() : ""; }

size_t AscendString::GetLength() const { return text_ ? text_->size() : 0; }

size_t AscendString::Find(const AscendString& part) const {
  return text_ && part.text_ ? text_->find(*part.text_) : std::string::npos;
}

size_t AscendString::Hash() const { return std::hash<std::string_view>()({GetString(), GetLength()}); }

int AscendString::Compare(const AscendString& other) const {
  if (text_ && other.text_) return text_->compare(*other.text_);
  return (text_ ? 1 : 0) - (other.text_ ? 1 : 0);
}

}  // namespace ge

// The string type of CANN's interfaces. It may be null, which reads as "" but sorts before it.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "fakers/host/graph/types.h"

namespace ge {

class AscendString {
 public:
  AscendString() = default;
  AscendString(const char* text);
  AscendString(const char* text, size_t length);

  const char* GetString() const;
  size_t GetLength() const;
  size_t Find(const AscendString& part) const;
  size_t Hash() const;

  bool operator==(const AscendString& other) const { return Compare(other) == 0; }
  bool operator!=(const AscendString& other) const { return Compare(other) != 0; }
  bool operator<(const AscendString& other) const { return Compare(other) < 0; }
  bool operator>(const AscendString& other) const { return Compare(other) > 0; }
  bool operator<=(const AscendString& other) const { return Compare(other) <= 0; }
  bool operator>=(const AscendString& other) const { return Compare(other) >= 0; }
  bool operator==(const char* other) const { return Compare(other) == 0; }
  bool operator!=(const char* other) const { return Compare(other) != 0; }

 private:
  int Compare(const AscendString& other) const;

  std::shared_ptr<const std::string> text_;
};

}  // namespace ge

template <>
struct std::hash<ge::AscendString> {
  size_t operator()(const ge::AscendString& text) const { return text.Hash(); }
};

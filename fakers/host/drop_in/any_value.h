// An attribute's value in a TilingContextPara.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace Ops::Math {
// The inline namespaces keep our symbols apart from those of a repository's own executor.
inline namespace drop_in {

class AnyValue {
 public:
  enum ValueType {
    VT_STRING = 1,
    VT_FLOAT = 2,
    VT_BOOL = 3,
    VT_INT = 4,
    VT_LIST_LIST_INT = 10,
    VT_LIST_BASE = 1000,
    VT_LIST_FLOAT = 1002,
    VT_LIST_BOOL = 1003,
    VT_LIST_INT = 1004,
  };

  AnyValue(ValueType type, std::shared_ptr<void> value) : type_(type), valuePtr_(std::move(value)) {}

  template <class T>
  static AnyValue CreateFrom(const T& value) {
    return {TypeOf(&value), std::make_shared<T>(value)};
  }

  ValueType type_;
  std::shared_ptr<void> valuePtr_;

 private:
  static ValueType TypeOf(const std::string*) { return VT_STRING; }
  static ValueType TypeOf(const float*) { return VT_FLOAT; }
  static ValueType TypeOf(const bool*) { return VT_BOOL; }
  static ValueType TypeOf(const int64_t*) { return VT_INT; }
  static ValueType TypeOf(const std::vector<float>*) { return VT_LIST_FLOAT; }
  static ValueType TypeOf(const std::vector<bool>*) { return VT_LIST_BOOL; }
  static ValueType TypeOf(const std::vector<int64_t>*) { return VT_LIST_INT; }
  static ValueType TypeOf(const std::vector<std::vector<int64_t>>*) { return VT_LIST_LIST_INT; }
};

}  // namespace drop_in
}  // namespace Ops::Math

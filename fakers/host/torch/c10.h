// The small types of PyTorch's C++ API: dtypes, devices, lists of sizes, and the macros that check arguments.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "fakers/host/direct/host_keywords.h"
#include "fakers/host/direct/refusal.h"
#include "fakers/host/probe/probe.h"

// NOLINTBEGIN(readability-identifier-naming): the names are PyTorch's

// Each row has the name, PyTorch's number, the size in bytes, and the C++ type.
#define TILECHECK_TORCH_DTYPES(ROW)         \
  ROW(Byte, 0, 1, uint8_t)                  \
  ROW(Char, 1, 1, int8_t)                   \
  ROW(Short, 2, 2, int16_t)                 \
  ROW(Int, 3, 4, int32_t)                   \
  ROW(Long, 4, 8, int64_t)                  \
  ROW(Half, 5, 2, ::half)                   \
  ROW(Float, 6, 4, float)                   \
  ROW(Double, 7, 8, double)                 \
  ROW(Bool, 11, 1, bool)                    \
  ROW(BFloat16, 15, 2, ::bfloat16_t)        \
  ROW(Float8_e5m2, 23, 1, ::fp8_e5m2_t)     \
  ROW(Float8_e4m3fn, 24, 1, ::fp8_e4m3fn_t) \
  ROW(UInt16, 27, 2, uint16_t)              \
  ROW(UInt32, 28, 4, uint32_t)              \
  ROW(UInt64, 29, 8, uint64_t)

namespace c10 {

using std::make_optional;
using std::nullopt;
using std::nullopt_t;
using std::optional;
using std::string_view;
using Error = tilecheck::direct::Refusal;
using Half = ::half;
using BFloat16 = ::bfloat16_t;

template <class T, size_t = 0>
using SmallVector = std::vector<T>;
using DimVector = std::vector<int64_t>;

template <class... Parts>
std::string str(const Parts&... parts) {
  std::ostringstream text;
  static_cast<void>((text << ... << parts));
  return text.str();
}

enum class ScalarType : int8_t {
#define TILECHECK_ROW(Name, number, bytes, Type) Name = (number),
  TILECHECK_TORCH_DTYPES(TILECHECK_ROW)
#undef TILECHECK_ROW
      Undefined = -1,
};

template <class T>
struct CppTypeToScalarType;
#define TILECHECK_ROW(Name, number, bytes, Type)   \
  constexpr ScalarType k##Name = ScalarType::Name; \
  template <>                                      \
  struct CppTypeToScalarType<Type> : std::integral_constant<ScalarType, ScalarType::Name> {};
TILECHECK_TORCH_DTYPES(TILECHECK_ROW)
#undef TILECHECK_ROW

size_t elementSize(ScalarType type);
const char* toString(ScalarType type);
bool isFloatingType(ScalarType type);
inline bool isIntegralType(ScalarType type, bool include_bool) {
  return type == kBool ? include_bool : !isFloatingType(type);
}
inline std::ostream& operator<<(std::ostream& out, ScalarType type) { return out << toString(type); }

/// What `Tensor::dtype` gives.
class TypeMeta {
 public:
  TypeMeta(ScalarType type = kFloat) : type_(type) {}

  ScalarType toScalarType() const { return type_; }
  size_t itemsize() const { return elementSize(type_); }
  string_view name() const { return toString(type_); }

  friend bool operator==(TypeMeta left, TypeMeta right) { return left.type_ == right.type_; }
  friend bool operator!=(TypeMeta left, TypeMeta right) { return left.type_ != right.type_; }
  friend std::ostream& operator<<(std::ostream& out, TypeMeta type) { return out << type.type_; }

 private:
  ScalarType type_;
};
inline ScalarType typeMetaToScalarType(TypeMeta type) { return type.toScalarType(); }

enum class DeviceType : int8_t { CPU = 0, CUDA = 1, Meta = 14, PrivateUse1 = 20 };
constexpr DeviceType kCPU = DeviceType::CPU;
constexpr DeviceType kMeta = DeviceType::Meta;
constexpr DeviceType kPrivateUse1 = DeviceType::PrivateUse1;
using DeviceIndex = int8_t;

/// There is one NPU, so the index tells no two devices apart.
class Device {
 public:
  Device(DeviceType type, DeviceIndex /*index*/ = -1) : type_(type) {}
  Device(const std::string& name) : type_(name == "cpu" ? kCPU : kPrivateUse1) {}

  DeviceType type() const { return type_; }
  DeviceIndex index() const { return is_cpu() ? -1 : 0; }
  bool is_cpu() const { return type_ == kCPU; }
  bool is_privateuseone() const { return type_ == kPrivateUse1; }
  std::string str() const { return is_cpu() ? "cpu" : "npu:0"; }

  friend bool operator==(Device left, Device right) { return left.type_ == right.type_; }
  friend bool operator!=(Device left, Device right) { return left.type_ != right.type_; }
  friend std::ostream& operator<<(std::ostream& out, Device device) { return out << device.str(); }

 private:
  DeviceType type_;
};

/// It would make a device the current one.
struct DeviceGuard {
  template <class... Anything>
  explicit DeviceGuard(const Anything&...) {}
};
using OptionalDeviceGuard = DeviceGuard;

enum class MemoryFormat : int8_t { Contiguous, Preserve };

class TensorOptions {
 public:
  TensorOptions() = default;
  TensorOptions(ScalarType type) : type_(type) {}
  TensorOptions(TypeMeta type) : type_(type) {}
  TensorOptions(Device device) : device_(device) {}
  TensorOptions(DeviceType device) : device_(device) {}

  TensorOptions dtype(TypeMeta type) const { return {type, device_}; }
  TensorOptions device(Device device) const { return {type_, device}; }
  TensorOptions device(DeviceType type, DeviceIndex index = -1) const { return device(Device(type, index)); }
  TensorOptions pinned_memory(bool) const { return *this; }
  TensorOptions requires_grad(bool) const { return *this; }
  TensorOptions memory_format(MemoryFormat) const { return *this; }

  TypeMeta dtype() const { return type_.value_or(kFloat); }
  Device device() const { return device_.value_or(kCPU); }
  bool has_dtype() const { return type_.has_value(); }
  /// These options, and for what they leave open, the other's.
  TensorOptions Over(const TensorOptions& other) const {
    return {type_ ? type_ : other.type_, device_ ? device_ : other.device_};
  }

 private:
  TensorOptions(optional<TypeMeta> type, optional<Device> device) : type_(type), device_(device) {}

  optional<TypeMeta> type_;
  optional<Device> device_;
};
inline TensorOptions dtype(TypeMeta type) { return type; }
inline TensorOptions device(Device device) { return device; }

class Scalar {
 public:
  template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
  Scalar(T value) : value_(static_cast<long double>(value)), is_floating_(std::is_floating_point_v<T>) {}

  template <class T>
  T to() const {
    return static_cast<T>(value_);
  }
  double toDouble() const { return to<double>(); }
  float toFloat() const { return to<float>(); }
  int64_t toLong() const { return to<int64_t>(); }
  int32_t toInt() const { return to<int32_t>(); }
  bool toBool() const { return value_ != 0; }
  bool isFloatingPoint() const { return is_floating_; }

 private:
  long double value_;  ///< It holds every int64_t exactly.
  bool is_floating_;
};

/// It borrows its elements, and as in PyTorch, `[]` does not check its index.
template <class T>
class ArrayRef {
 public:
  using value_type = T;
  using iterator = const T*;

  ArrayRef() = default;
  ArrayRef(const T& one) : ArrayRef(&one, 1) {}
  ArrayRef(const T* start, size_t count) : data_(start), size_(count) {}
  ArrayRef(const T* start, const T* end) : ArrayRef(start, static_cast<size_t>(end - start)) {}
  ArrayRef(const std::initializer_list<T>& items) : ArrayRef(items.begin(), items.size()) {}
  template <class Container,
            class = std::enable_if_t<std::is_same_v<decltype(std::data(std::declval<const Container&>())), const T*>>>
  ArrayRef(const Container& items) : ArrayRef(std::data(items), std::size(items)) {}

  const T* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  auto rbegin() const { return std::make_reverse_iterator(end()); }
  auto rend() const { return std::make_reverse_iterator(begin()); }
  const T& operator[](size_t index) const { return data_[index]; }
  const T& at(size_t index) const { return *slice(index, 1).data_; }
  const T& front() const { return at(0); }
  const T& back() const { return at(size_ - 1); }
  ArrayRef slice(size_t start) const { return slice(start, size_ - start); }
  ArrayRef slice(size_t start, size_t count) const {
    if (start > size_ || count > size_ - start) throw Error("an index is past the end of a list");
    return {data_ + start, count};
  }
  std::vector<T> vec() const { return {begin(), end()}; }
  bool equals(ArrayRef other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

  friend bool operator==(ArrayRef left, ArrayRef right) { return left.equals(right); }
  friend bool operator!=(ArrayRef left, ArrayRef right) { return !left.equals(right); }
  friend std::ostream& operator<<(std::ostream& out, ArrayRef list) {
    out << '[';
    for (const T& item : list) out << (&item == list.begin() ? "" : ", ") << item;
    return out << ']';
  }

 private:
  const T* data_ = nullptr;
  size_t size_ = 0;
};
using IntArrayRef = ArrayRef<int64_t>;
using OptionalIntArrayRef = optional<IntArrayRef>;

template <class Integer>
std::vector<Integer> irange(Integer end) {
  std::vector<Integer> numbers(static_cast<size_t>(std::max<Integer>(end, 0)));
  std::iota(numbers.begin(), numbers.end(), Integer{0});
  return numbers;
}

}  // namespace c10

namespace caffe2 {
using TypeMeta = c10::TypeMeta;
}

// NOLINTEND(readability-identifier-naming)

// As PyTorch's, it ends with a brace and so needs no semicolon.
#define TORCH_CHECK(condition, ...)                                                                               \
  if (!(condition)) {                                                                                             \
    const std::string tilecheck_reason = ::c10::str(__VA_ARGS__);                                                 \
    throw ::c10::Error(tilecheck_reason.empty() ? "expected " #condition : tilecheck_reason, __FILE__, __LINE__); \
  }
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define AT_ASSERT TORCH_CHECK
#define AT_ASSERTM TORCH_CHECK
#define AT_ERROR(...) TORCH_CHECK(false, __VA_ARGS__)
#define TORCH_WARN(...) ::tilecheck::probe::Log(2, __FILE__, __LINE__, "%s", ::c10::str(__VA_ARGS__).c_str());
#define TORCH_WARN_ONCE TORCH_WARN
#define TORCH_FN(...) (__VA_ARGS__)
#define TORCH_API
#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define RECORD_FUNCTION(...)

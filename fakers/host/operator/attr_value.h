// One attribute of a ge::Operator.
#pragma once

#include <any>
#include <map>
#include <type_traits>

#include "fakers/host/operator/graph_tensor.h"

// CANN's header leaks these names, and operators rely on it.
using std::make_shared;
using std::map;
using std::pair;
using std::string;
using std::to_string;
using std::unique_ptr;
using std::vector;

namespace ge {

/// Keeps every integer as int64_t, every real number as float and all text as std::string, in lists too.
class AttrValue {
  template <class T, class = void>
  struct Kept {
    using Number = std::conditional_t<std::is_floating_point_v<T>, float, int64_t>;
    using Type = std::conditional_t<std::is_arithmetic_v<T> && !std::is_same_v<T, bool>, Number, T>;
  };
  template <class T>
  struct Kept<T, std::enable_if_t<std::is_convertible_v<T, AscendString>>> {
    using Type = std::string;
  };
  template <class T>
  struct Kept<std::vector<T>> {
    using Type = std::vector<typename Kept<T>::Type>;
  };

 public:
  using INT = int64_t;
  using FLOAT = float;
  using STR = std::string;

  template <class T>
  graphStatus SetAttrValue(const T& value) {
    typename Kept<std::decay_t<const T>>::Type kept{};
    Assign(kept, value);
    value_ = std::move(kept);
    return GRAPH_SUCCESS;
  }

  /// Fails if the value is of another kind.
  template <class T>
  graphStatus GetAttrValue(T& value) const {
    const auto* kept = std::any_cast<typename Kept<T>::Type>(&value_);
    if (kept == nullptr) return GRAPH_FAILED;
    Assign(value, *kept);
    return GRAPH_SUCCESS;
  }

  /// Such as "VT_LIST_INT".
  const char* TypeName() const;

 private:
  static void Assign(std::string& to, const AscendString& from) { to = from.GetString(); }
  static void Assign(AscendString& to, const std::string& from) { to = from.c_str(); }
  template <class To, class From>
  static void Assign(To& to, const From& from) {
    to = static_cast<To>(from);
  }
  template <class To, class From>
  static void Assign(std::vector<To>& to, const std::vector<From>& from) {
    to.clear();
    for (const From& element : from) {
      To converted{};
      Assign(converted, element);
      to.push_back(converted);
    }
  }

  std::any value_;
};

}  // namespace ge

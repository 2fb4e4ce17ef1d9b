// A compact encoding of model values for pipes and fuzzer inputs. Both ends are the same build, so it has no version
// and is never stored.
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "harness/model/error.h"

namespace tilecheck {
namespace internal {

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !requires(T value) { value.Members(); };

template <class T>
concept Record = requires(T value) { value.Members(); };

class Encoder {
 public:
  explicit Encoder(std::string& out) : out_(out) {}

  template <Plain T>
  void Put(const T& value) {
    Raw(&value, sizeof value);
  }
  template <Record T>
  void Put(const T& value) {
    std::apply([this](const auto&... member) { (this->Put(member), ...); }, value.Members());
  }
  void Put(const std::string& text) {
    Size(text.size());
    out_ += text;
  }
  template <class T>
  void Put(const std::optional<T>& value) {
    Put(value.has_value());
    if (value) Put(*value);
  }
  template <class T>
  void Put(const std::vector<T>& items) {
    Size(items.size());
    if constexpr (Plain<T> && !std::is_same_v<T, bool>) {
      Raw(items.data(), items.size() * sizeof(T));
    } else {
      for (const T& item : items) Put(item);
    }
  }
  template <class T>
  void Put(const std::set<T>& items) {
    Put(std::vector<T>(items.begin(), items.end()));
  }
  template <class K, class V>
  void Put(const std::map<K, V>& items) {
    Size(items.size());
    for (const auto& [key, value] : items) {
      Put(key);
      Put(value);
    }
  }
  template <class... T>
  void Put(const std::variant<T...>& value) {
    Size(value.index());
    std::visit([this](const auto& held) { this->Put(held); }, value);
  }

 private:
  void Size(size_t size) { Put(static_cast<uint32_t>(size)); }
  void Raw(const void* data, size_t size) {
    if (size != 0) out_.append(static_cast<const char*>(data), size);
  }

  std::string& out_;
};

class Decoder {
 public:
  explicit Decoder(std::string_view in) : in_(in) {}

  template <Plain T>
  void Get(T& value) {
    Raw(&value, sizeof value);
  }
  template <Record T>
  void Get(T& value) {
    std::apply([this](auto&... member) { (this->Get(member), ...); }, value.Members());
  }
  void Get(std::string& text) {
    text.resize(Count());
    Raw(text.data(), text.size());
  }
  template <class T>
  void Get(std::optional<T>& value) {
    if (Next<uint8_t>() == 0) return value.reset();
    Get(value ? *value : value.emplace());
  }
  template <class T>
  void Get(std::vector<T>& items) {
    items.resize(Count());
    if constexpr (std::is_same_v<T, bool>) {
      for (auto&& item : items) item = Next<uint8_t>() != 0;
    } else if constexpr (Plain<T>) {
      Raw(items.data(), items.size() * sizeof(T));
    } else {
      for (T& item : items) Get(item);
    }
  }
  template <class T>
  void Get(std::set<T>& items) {
    const auto list = Next<std::vector<T>>();
    items = {list.begin(), list.end()};
  }
  template <class K, class V>
  void Get(std::map<K, V>& items) {
    items.clear();
    for (size_t left = Count(); left > 0; --left) Get(items[Next<K>()]);
  }
  template <class... T>
  void Get(std::variant<T...>& value) {
    const size_t wanted = Next<uint32_t>();
    if (wanted >= sizeof...(T)) Fail();
    size_t index = 0;
    ((index++ == wanted ? Get(std::holds_alternative<T>(value) ? std::get<T>(value) : value.template emplace<T>())
                        : void()),
     ...);
  }

 private:
  [[noreturn]] static void Fail() { throw HarnessError("a message between tilecheck and its worker is cut short"); }
  template <class T>
  T Next() {
    T value{};
    Get(value);
    return value;
  }
  size_t Count() {
    const size_t count = Next<uint32_t>();
    if (count > in_.size()) Fail();
    return count;
  }
  void Raw(void* data, size_t size) {
    if (size > in_.size()) Fail();
    if (size != 0) std::memcpy(data, in_.data(), size);
    in_.remove_prefix(size);
  }

  std::string_view in_;
};

}  // namespace internal

/// Replaces `out` with the encoding of `value`, keeping its capacity.
template <class T>
void EncodeInto(const T& value, std::string& out) {
  out.clear();
  internal::Encoder(out).Put(value);
}

/// Overwrites `value`, reusing its allocations. Throws HarnessError on bytes that are cut short.
template <class T>
void DecodeInto(std::string_view bytes, T& value) {
  internal::Decoder(bytes).Get(value);
}

template <class T>
std::string Encode(const T& value) {
  std::string out;
  EncodeInto(value, out);
  return out;
}

template <class T>
T Decode(std::string_view bytes) {
  T value{};
  DecodeInto(bytes, value);
  return value;
}

}  // namespace tilecheck

// Calls a kernel that is launched directly, and so may take numbers and structs as well as addresses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace tilecheck::device {

/// For a struct, `integer` is the address of its bytes.
struct DirectArgumentSlot {
  uint64_t integer;
  double real;
};

template <class Parameter>
inline Parameter DirectArgumentIn(const DirectArgumentSlot& slot) {
  if constexpr (std::is_class_v<Parameter> || std::is_union_v<Parameter>) {
    Parameter value;
    __builtin_memcpy(static_cast<void*>(&value), reinterpret_cast<const void*>(slot.integer), sizeof value);
    return value;
  } else if constexpr (std::is_pointer_v<Parameter> || std::is_integral_v<Parameter> || std::is_enum_v<Parameter>) {
    return (Parameter)slot.integer;
  } else {
    return static_cast<Parameter>(static_cast<float>(slot.real));
  }
}

template <class... Parameters, size_t... kIndexes>
inline void CallDirectly(void (*kernel)(Parameters...), const DirectArgumentSlot* slots,
                         std::index_sequence<kIndexes...>) {
  kernel(DirectArgumentIn<Parameters>(slots[kIndexes])...);
}

template <class... Parameters>
inline void CallDirectly(void (*kernel)(Parameters...), const DirectArgumentSlot* slots) {
  CallDirectly(kernel, slots, std::index_sequence_for<Parameters...>());
}

/// An entry whose one argument is the address of the kernel's own arguments.
template <auto kKernel>
inline void DirectEntry(const DirectArgumentSlot* slots) {
  CallDirectly(kKernel, slots);
}

}  // namespace tilecheck::device

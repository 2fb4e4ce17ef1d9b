// The macros with which a kernel reads its tiling data. CANN's build generates them for each operator.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tilecheck::device {

/// Where the kernel asks for a struct of its own, it gets a copy.
template <class Struct>
inline void ReadTiling(Struct& into, const void* tiling, size_t offset = 0) {
  __builtin_memcpy(static_cast<void*>(&into), static_cast<const uint8_t*>(tiling) + offset, sizeof(Struct));
}

}  // namespace tilecheck::device

/// Copies a part of the tiling data, such as an array, to the kernel's stack.
inline void copy_data_align64(uint8_t* into, const uint8_t* tiling, int64_t bytes) {
  __builtin_memcpy(into, tiling, static_cast<size_t>(bytes));
}

// The build defines TILECHECK_TILING_STRUCT as the struct that belongs to the variant's key.
#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(TILECHECK_TILING_STRUCT, name, tiling)

#define GET_TILING_DATA_WITH_STRUCT(Struct, name, tiling) \
  Struct name;                                            \
  ::tilecheck::device::ReadTiling(name, tiling);

// Qualifies a pointer to tiling data, which the model keeps in global memory.
#define __tiling_data_ptr__

#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, tiling) Struct* name = (Struct*)(tiling);

#define GET_TILING_DATA_MEMBER(Struct, member, name, tiling) \
  decltype(((Struct*)nullptr)->member) name;                 \
  ::tilecheck::device::ReadTiling(name, tiling, __builtin_offsetof(Struct, member));

#define COPY_TILING_WITH_STRUCT(Struct, source, name)   \
  Struct name##_copy;                                   \
  ::tilecheck::device::ReadTiling(name##_copy, source); \
  const Struct* name = &name##_copy;

#define COPY_TILING_WITH_ARRAY(Element, count, source, name) \
  Element name##_copy[count];                                \
  ::tilecheck::device::ReadTiling(name##_copy, source);      \
  const Element(*name)[count] = &name##_copy;

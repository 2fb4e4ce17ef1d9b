// The bounds-checked memory and string functions that operators use, with the error codes of Huawei's library.
#pragma once

// Unlike <cstdlib>, this puts every overload of `abs` into the global namespace, as it does in the real build. Without
// it, `abs` of a float or of an int64_t would be cut to an int.
#include <stdlib.h>  // NOLINT(modernize-deprecated-headers)

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#define EOK 0
#define EINVAL_AND_RESET 150
#define ERANGE_AND_RESET 162
#define EOVERLAP_AND_RESET 182
#define SECUREC_MEM_MAX_LEN 0x7fffffffUL
#define SECUREC_STRING_MAX_LEN 0x7fffffffUL

using errno_t = int;

extern "C" {
errno_t memcpy_s(void* target, size_t capacity, const void* source, size_t size);
errno_t memmove_s(void* target, size_t capacity, const void* source, size_t size);
errno_t memset_s(void* target, size_t capacity, int byte, size_t size);
errno_t strcpy_s(char* target, size_t capacity, const char* source);
errno_t strncpy_s(char* target, size_t capacity, const char* source, size_t count);
errno_t strcat_s(char* target, size_t capacity, const char* source);
errno_t strncat_s(char* target, size_t capacity, const char* source, size_t count);

/// These return the length written, or -1 if the text did not fit.
int sprintf_s(char* target, size_t capacity, const char* format, ...);
int snprintf_s(char* target, size_t capacity, size_t count, const char* format, ...);
int vsprintf_s(char* target, size_t capacity, const char* format, va_list arguments);
int vsnprintf_s(char* target, size_t capacity, size_t count, const char* format, va_list arguments);
}

extern "C++" {
#include <type_traits>

#include "fakers/host/probe/probe.h"

/// Copying a struct into the tiling data is how many operators fill it, and the only moment when its type is known.
template <class Struct, std::enable_if_t<std::is_class_v<Struct>, size_t> kSize = sizeof(Struct)>
errno_t memcpy_s(void* target, size_t capacity, const Struct* source, size_t size) {
  if (size == kSize) ::tilecheck::probe::StructPlaced(target, size, &::tilecheck::probe::type_marker<Struct>);
  return memcpy_s(target, capacity, static_cast<const void*>(source), size);
}
}

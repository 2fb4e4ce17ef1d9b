#include "fakers/host/securec/securec.h"

#include <algorithm>
#include <cstdint>

#include "fakers/host/probe/observer.h"

namespace {

errno_t CheckTarget(const void* target, size_t capacity) {
  if (capacity == 0 || capacity > SECUREC_MEM_MAX_LEN) return ERANGE;
  return target == nullptr ? EINVAL : EOK;
}

bool Overlap(const void* first, const void* second, size_t size) {
  const auto [low, high] = std::minmax({reinterpret_cast<uintptr_t>(first), reinterpret_cast<uintptr_t>(second)});
  return low != high && high - low < size;
}

errno_t Reset(void* target, size_t size, errno_t error) {
  std::memset(target, 0, size);
  return error;
}

// Puts at most `count` characters of `source` after the first `kept` of `target`.
errno_t Append(char* target, size_t capacity, size_t kept, const char* source, size_t count) {
  if (source == nullptr || kept == capacity) return Reset(target, 1, EINVAL_AND_RESET);
  const size_t length = strnlen(source, std::min(count, capacity));
  if (kept + length >= capacity) return Reset(target, 1, ERANGE_AND_RESET);
  std::memmove(target + kept, source, length);
  target[kept + length] = '\0';
  return EOK;
}

}  // namespace

errno_t memmove_s(void* target, size_t capacity, const void* source, size_t size) {
  if (const errno_t error = CheckTarget(target, capacity)) return error;
  if (source == nullptr) return Reset(target, capacity, EINVAL_AND_RESET);
  if (size > capacity) {
    tilecheck::probe::BufferTooSmall(target, size, tilecheck::probe::DataExtent::kVariable);
    return Reset(target, capacity, ERANGE_AND_RESET);
  }
  std::memmove(target, source, size);
  return EOK;
}

errno_t memcpy_s(void* target, size_t capacity, const void* source, size_t size) {
  const bool valid = CheckTarget(target, capacity) == EOK && source != nullptr && size <= capacity;
  if (valid && Overlap(target, source, size)) return Reset(target, capacity, EOVERLAP_AND_RESET);
  return memmove_s(target, capacity, source, size);
}

errno_t memset_s(void* target, size_t capacity, int byte, size_t size) {
  if (const errno_t error = CheckTarget(target, capacity)) return error;
  std::memset(target, byte, std::min(size, capacity));
  return size > capacity ? ERANGE_AND_RESET : EOK;
}

errno_t strncpy_s(char* target, size_t capacity, const char* source, size_t count) {
  if (const errno_t error = CheckTarget(target, capacity)) return error;
  return Append(target, capacity, 0, source, count);
}

errno_t strncat_s(char* target, size_t capacity, const char* source, size_t count) {
  if (const errno_t error = CheckTarget(target, capacity)) return error;
  return Append(target, capacity, strnlen(target, capacity), source, count);
}

errno_t strcpy_s(char* target, size_t capacity, const char* source) {
  return strncpy_s(target, capacity, source, capacity);
}
errno_t strcat_s(char* target, size_t capacity, const char* source) {
  return strncat_s(target, capacity, source, capacity);
}

int vsnprintf_s(char* target, size_t capacity, size_t count, const char* format, va_list arguments) {
  if (CheckTarget(target, capacity) != EOK || format == nullptr) return -1;
  const size_t room = std::min(count, capacity - 1);
  const int length = std::vsnprintf(target, room + 1, format, arguments);
  if (length >= 0 && static_cast<size_t>(length) <= room) return length;
  if (count >= capacity) target[0] = '\0';  // Only a count below the capacity asks for truncation.
  return -1;
}

int vsprintf_s(char* target, size_t capacity, const char* format, va_list arguments) {
  return vsnprintf_s(target, capacity, capacity, format, arguments);
}

int snprintf_s(char* target, size_t capacity, size_t count, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf_s(target, capacity, count, format, arguments);
  va_end(arguments);
  return length;
}

int sprintf_s(char* target, size_t capacity, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsprintf_s(target, capacity, format, arguments);
  va_end(arguments);
  return length;
}

// Counts the calls of `new` in a program. It replaces the global operators, so only one source of a program includes
// it.
#pragma once

#include <cstdlib>

namespace tilecheck {

inline size_t allocations = 0;

}  // namespace tilecheck

void* operator new(size_t size) {
  ++tilecheck::allocations;
  return std::malloc(size);
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { std::free(block); }

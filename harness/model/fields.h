// Lets a struct list its members once, for the binary codec.
#pragma once

#include <tuple>

/// Place inside a struct, naming every data member.
#define TILECHECK_FIELDS(...)                      \
  auto Members() { return std::tie(__VA_ARGS__); } \
  auto Members() const { return std::tie(__VA_ARGS__); }

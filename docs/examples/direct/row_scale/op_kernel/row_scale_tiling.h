#pragma once

#include <cstdint>

struct RowScaleTiling {
  uint32_t rows;
  uint32_t width;
};

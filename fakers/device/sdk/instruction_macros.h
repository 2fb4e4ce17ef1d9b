// Declares the instructions whose bodies are all alike.
#pragma once

#include "fakers/device/common/each.h"
#include "fakers/device/common/numbers.h"

/// An instruction that touches no memory and gives no result, such as one that sets a rounding mode.
#define TILECHECK_NO_MEMORY(name)        \
  template <auto..., class... Arguments> \
  inline void name(Arguments&&...) {}

/// An instruction whose result the model does not compute. The run is inexact if the result steers the kernel.
#define TILECHECK_UNKNOWN_RESULT(Result, name)                                  \
  template <class... Arguments>                                                 \
  inline Result name(Arguments&&...) {                                          \
    return ::tilecheck::device::UnknownValue<Result>("the instruction " #name); \
  }

/// An instruction of the cube unit, or one that feeds it. A kernel that reaches one is skipped.
#define TILECHECK_CUBE(name)             \
  template <auto..., class... Arguments> \
  inline void name(Arguments&&...) {     \
    tilecheck_uses_cube();               \
  }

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

/// An instruction whose effect the model does not know. The run is inexact from there on.
#define TILECHECK_UNMODELLED(name)                  \
  template <auto..., class... Arguments>            \
  inline void name(Arguments&&...) {                \
    tilecheck_unmodelled("the instruction " #name); \
  }

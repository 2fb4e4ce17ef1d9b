// The built-in core always has the macros of template keys.
#pragma once

#include "kernel_operator.h"

// The built-in core always has tensor lists.
#pragma once

#include "kernel_operator.h"

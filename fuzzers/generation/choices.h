// The choices of a case: what about it is no mere size. Another choice often leads to other checks and other code.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/model/case.h"

namespace tilecheck {

/// First the value of each attribute that may select a mode. Then, for each input, whether it is given, its dtype and
/// format, its rank, and which of its last dims are 1. Two bound cases of one operator have equally many.
std::vector<uint64_t> ChoicesOf(const Case& bound_case);

}  // namespace tilecheck

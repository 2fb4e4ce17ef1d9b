// What the builder precompiles for every source of an operator. Nothing here may change the meaning of a source that
// does not include it, so it has no logging macros, no using-directives, and no ge::Shape to clash with gert::Shape.
#pragma once

#include <algorithm>
#include <array>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "fakers/host/context/infer_contexts.h"
#include "fakers/host/context/tiling_context.h"
#include "fakers/host/context/tiling_parse_context.h"
#include "fakers/host/graph/type_utils.h"
#include "fakers/host/log/log_calls.h"
#include "fakers/host/platform/platform_ascendc.h"

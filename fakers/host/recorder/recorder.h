// Turns the tiling calls that existing tests make into cases.
#pragma once

#include <functional>
#include <string>

#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

struct RecordedCall {
  std::string op_type;      ///< What the function is registered under, whatever the node calls itself.
  Case input;               ///< A port per IR position and the attributes in order, none of them named.
  PlatformProfile profile;  ///< Without a name.
  Outcome outcome;          ///< The status, the return code and the plan that the test got, without a layout.
};

/// From now on, `listener` hears of every call that returns from a tiling function registered so far, if it is
/// looked up afterwards and given a context from a builder. Calling this again replaces the listener.
/// Throws HarnessError if there are too many operators to watch.
void RecordTilingCalls(std::function<void(const RecordedCall&)> listener);

}  // namespace tilecheck

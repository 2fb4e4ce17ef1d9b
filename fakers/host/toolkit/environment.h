// The environment as an operator sees it. The builder links the operator's `getenv` to the one of this unit, which
// answers from the running case. Programs are started without the user's variables, so those reach no result.
#pragma once

#include <set>
#include <string>

namespace tilecheck {

/// The variables that were asked for outside any call, as by a static initialiser. No case can set them in time.
const std::set<std::string>& VariablesReadEarly();

}  // namespace tilecheck

extern "C" char* __wrap_getenv(const char* name);

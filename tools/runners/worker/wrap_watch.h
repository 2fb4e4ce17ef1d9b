// Judges the unsigned wraps of a running call. harness/checks/unsigned_wrap.h has the rules.
#pragma once

#include "harness/checks/unsigned_wrap.h"

namespace tilecheck {

/// Marks the findings that are unsigned wraps.
constexpr const char* kUnsignedWrap = "unsigned";

/// Borrows the case that is about to run. The state is the process's, since sanitizer hooks carry no context.
void WatchWrapsOf(const Case* bound_case);

/// A difference went below zero and became this number. Adding to it is then meant to wrap back.
void NoteNegativeDifference(uint64_t wrapped);

/// Whether a wrap at this place of the operator is a fault.
bool IsFaultyWrap(const UnsignedWrap& wrap, const char* file, CodePlace place);

}  // namespace tilecheck

// Whether an operator reads an attribute as the type that it has.
#pragma once

#include <optional>
#include <string>

#include "fakers/host/probe/probe.h"
#include "harness/model/attribute.h"
#include "harness/model/finding.h"

namespace tilecheck {

/// An error if the read misinterprets the bytes, a warning if it is right only for small values, else nothing.
std::optional<Severity> JudgeRead(AttrType stored, probe::AttrRead read);

/// As JudgeRead, for a float attribute that was stored in 8 bytes.
std::optional<Severity> JudgeReadOfDouble(probe::AttrRead read);

/// "a 4-byte integer", "a list of 8-byte integers".
std::string ToString(probe::AttrRead read);

}  // namespace tilecheck

// What an operator's OpDef and registrations say together.
#pragma once

#include <string>

#include "fakers/registry/registrations.h"

namespace tilecheck {

/// The registration whose tiling function serves the op type: its own, else that of `DefaultImpl`, else null.
const Registration* FindTiling(const std::string& op_type);

OpSignature SignatureOf(const std::string& op_type, const std::string& family);

}  // namespace tilecheck

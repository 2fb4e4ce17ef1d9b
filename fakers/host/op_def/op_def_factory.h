// The definitions that OP_ADD has registered.
#pragma once

#include <string_view>

#include "fakers/host/op_def/op_def.h"

namespace tilecheck {

/// Null if the op type has no OpDef.
const ops::OpDef* FindOpDef(std::string_view op_type);

}  // namespace tilecheck

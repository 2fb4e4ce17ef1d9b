// Works out from an operator's files how production calls it. docs/routes.md lists the evidence.
#pragma once

#include "tools/build/host/operator_layout.h"

namespace tilecheck {

/// An operator whose files show no route has that of the graph runtime, with no evidence.
CallFacts FindCallFacts(const OperatorFolder& op, const std::string& op_type, const PlatformProfile& profile,
                        SourceLibrary& library);

/// Whether a file with this text, anywhere in the repository, may give the operator a route.
bool MayShowRoute(std::string_view text, const std::string& op_type);

}  // namespace tilecheck

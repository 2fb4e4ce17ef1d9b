// Turns a case as a person wrote it into the node that a runtime would build.
#pragma once

#include "harness/model/case.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Puts ports and attributes in IR order, fills in attribute defaults and input formats, appends private attributes,
/// and adds a placeholder for each output that is left to InferShape. Binding twice changes nothing.
/// Throws InputError, starting with the field's path, for unknown names, wrong types and missing parts.
Case Bind(Case test_case, const OpSignature& signature);

}  // namespace tilecheck

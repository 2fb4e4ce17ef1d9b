// The relations that the names of an operator's ports, attributes and dims imply.
#pragma once

#include <vector>

#include "fuzzers/triage/relations/dim_names.h"
#include "harness/contract/relations/relation.h"

namespace tilecheck {

/// docs/likelihood.md lists the names. Each relation has the evidence kNames.
std::vector<Relation> RelationsFromNames(const OpSignature& signature, const std::vector<DimName>& dim_names);

}  // namespace tilecheck

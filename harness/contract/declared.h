// Contracts that an operator's own program declares, as an adapter does with its shapes.
#pragma once

#include <string>

#include "harness/contract/contract.h"

namespace tilecheck {

/// The worker's job that answers with the DeclaredContract of its operator.
constexpr const char* kDeclaredContractJob = "declared-contract";

void DeclareContract(Contract contract);

/// An empty one if nothing was declared for this type.
Contract DeclaredContract(const std::string& op_type);

}  // namespace tilecheck

// Says in a contract what a domain's Dims and Shapes say, so that one solver draws and matches both.
#pragma once

#include "harness/contract/contract.h"
#include "harness/model/signature.h"
#include "harness/property/domain.h"

namespace tilecheck {

/// The domain's shapes, constants, list lengths and attributes. Its dtypes, formats and filters are left out, since
/// they may contradict the OpDef or run C++. The names in the domain must be the operator's.
Contract ContractOfDomain(const Domain& domain, const OpSignature& signature);

}  // namespace tilecheck

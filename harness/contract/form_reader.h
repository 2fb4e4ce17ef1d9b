// Reads the forms of a contract for one operator on one chip.
#pragma once

#include <vector>

#include "harness/contract/call_form.h"
#include "harness/contract/contract.h"
#include "harness/model/platform_profile.h"

namespace tilecheck::contracts {

/// Leaves out the forms that are for other chips. Throws InputError that names the source and the place.
std::vector<CallForm> ReadForms(const Contract& contract, const OpSignature& signature, const PlatformProfile& profile);

}  // namespace tilecheck::contracts

// An operator's own TTK tables as seeds for the fuzzer.
#pragma once

#include <filesystem>
#include <vector>

#include "harness/model/signature.h"

namespace tilecheck {

/// The usable rows of every TTK table under the operator's `tests` folder, as bound cases, in a fixed order. Other CSV
/// files and unusable rows are passed over: `tilecheck import` is what reports them.
std::vector<Case> TtkSeeds(const std::filesystem::path& operator_folder, const OpSignature& signature);

}  // namespace tilecheck

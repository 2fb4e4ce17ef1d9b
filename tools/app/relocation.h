// Finds the operator of a saved finding again, after its project has moved or the finding has come out of CI.
#pragma once

#include <functional>

#include "tools/app/spec/finding_file.h"

namespace tilecheck {

/// Whether a folder is the operator's that a finding is about.
using OperatorTest = std::function<bool(const std::filesystem::path&)>;

/// Where the finding's operator is now; empty if it is nowhere. It looks, in this order:
///  1. where the project lies if it has moved along with the finding's file;
///  2. where the operator was;
///  3. under each of `starts` and the folders above them, by ever shorter ends of its old path.
std::filesystem::path FindOperatorAgain(const FindingFile& saved, const std::vector<std::filesystem::path>& starts,
                                        const OperatorTest& is_the_operator);

/// The finding as it would have been saved with its operator at `folder`. Its other paths move along with the operator,
/// if they exist there.
FindingFile MovedTo(FindingFile saved, const std::filesystem::path& folder);

}  // namespace tilecheck

// Finds the operator of a saved finding again, after its project has moved or the finding has come out of CI.
#pragma once

#include <functional>

#include "tools/app/spec/finding_file.h"

namespace tilecheck {

/// Whether a folder is the operator's that a finding is about.
using OperatorTest = std::function<bool(const std::filesystem::path&)>;

/// Where the finding's operator is now; empty if it is nowhere. It looks, in this order:
///  1. in the checkout that holds the folder `here`, at the operator's place in its project, and then by ever shorter
///     ends of its old path;
///  2. where the project lies if it has moved along with the finding's file;
///  3. where the operator was;
///  4. under `here`, the finding's own folder and the folders above them, by those ends.
std::filesystem::path FindOperatorAgain(const FindingFile& saved, const std::filesystem::path& here,
                                        const std::filesystem::path& folder_of_file,
                                        const OperatorTest& is_the_operator);

/// The finding as it would have been saved with its operator at `folder`. Its other paths move along with the operator,
/// if they exist there.
FindingFile MovedTo(FindingFile saved, const std::filesystem::path& folder);

}  // namespace tilecheck

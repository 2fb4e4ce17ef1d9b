// Existing tests that were written for an earlier toolkit give a platform only the name of its chip.
#pragma once

#include <string>

namespace tilecheck {

/// From now on, a platform that names no architecture has that of its chip family. The present toolkit gives it none.
void TellArchitectureByChipName();

/// The chip that such a platform named last, or "". Today's tiling API asks the platform manager where the earlier one
/// asked nothing, so the manager answers for this chip.
const std::string& ChipNamedByEarlierTest();

}  // namespace tilecheck

// Existing tests that were written for an earlier toolkit give a platform only the name of its chip.
#pragma once

namespace tilecheck {

/// From now on, a platform that names no architecture has that of its chip family. The present toolkit gives it none.
void TellArchitectureByChipName();

}  // namespace tilecheck

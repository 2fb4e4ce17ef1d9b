// Sources in other folders of a repository that register something for an operator. No symbol refers to them, so
// the linker cannot ask for them.
#pragma once

#include <vector>

#include "tools/build/host/operator_layout.h"

namespace tilecheck {

/// Whether `file` belongs to another operator of the same type as `op`, such as its twin under experimental/.
bool BelongsToTwin(const std::filesystem::path& file, const OperatorFolder& op, SourceLibrary& library);

/// Whether the folder that owns `file` leaves it out on this chip.
bool IsForOtherChip(const std::filesystem::path& file, const std::filesystem::path& root,
                    const PlatformProfile& profile);

bool HasForeignTiling(const OperatorFolder& op, SourceLibrary& library);

/// Registrations that `chosen` lacks: the tiling function, tiling templates and InferShape of the operator's own types,
/// and the tiling of those types of its DEPENDENCIES that a chosen source names in a string.
std::vector<Source> ForeignSources(const OperatorFolder& op, const PlatformProfile& profile,
                                   const std::vector<Source>& chosen, SourceLibrary& library);

}  // namespace tilecheck

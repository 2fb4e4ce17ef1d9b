// How the devices of a communication group are wired, which tiling learns from HCCL. A profile states it in its section
// `HCCL`, and docs/profiles.md lists the figures.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/model/platform_profile.h"

namespace tilecheck {

/// The values are those of CANN's `COMM_MESH` and its kin.
enum class Wiring : uint8_t { kMesh = 1, kSwitch = 2, kRing = 4, kPairwise = 8 };

struct HcclTopology {
  int64_t ranks_per_server = 0;
  Wiring in_server = Wiring::kMesh;
  Wiring between_servers = Wiring::kSwitch;
};

/// A platform INI file has no such section, so a figure that the profile lacks is that of its family's built-in chip.
/// Nothing if that lacks it too. Throws InputError for a figure that cannot be read.
std::optional<HcclTopology> HcclTopologyOf(const PlatformProfile& profile);

}  // namespace tilecheck

// The figures of one chip, as the string maps that CANN hands to a tiling function.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "harness/model/fields.h"

namespace tilecheck {

struct PlatformProfile {
  using Section = std::map<std::string, std::string>;

  std::string name{};  ///< What selects this profile, overrides included. It names golden files.
  std::map<std::string, Section> sections{};
  /// What `GetCoreNum()` counts: "AiCore" or "VectorCore". Empty for the choice that aclnn makes on this chip.
  std::string core_type{};

  /// The figure's text, or "" if the profile lacks it.
  const std::string& Text(const std::string& section, const std::string& key) const;
  uint64_t Figure(const std::string& section, const std::string& key) const;

  /// The chip's full name, such as "Ascend910B1".
  std::string Soc() const;
  /// The name that an OpDef uses for the chip, such as "ascend910b".
  std::string Family() const;
  /// Whether cube and vector cores are separate and counted apart.
  bool HasSplitCores() const;
  uint64_t CubeCores() const;
  uint64_t VectorCores() const;
  uint64_t UbBytes() const { return Figure("AICoreSpec", "ub_size"); }
  /// The UB size that `PlatformAscendC` reports, which on some chips leaves out a reserve.
  uint64_t UsableUbBytes() const;
  uint64_t NpuArch() const { return Figure("version", "NpuArch"); }
  /// Device memory. Profiles that state none are taken to have 32 GiB.
  uint64_t MemoryBytes() const;

  bool operator==(const PlatformProfile&) const = default;
  TILECHECK_FIELDS(name, sections, core_type)
};

}  // namespace tilecheck

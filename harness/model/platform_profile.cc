#include "harness/model/platform_profile.h"

#include <cstdlib>

#include "harness/model/names.h"

namespace tilecheck {

const std::string& PlatformProfile::Text(const std::string& section, const std::string& key) const {
  static const std::string kAbsent;
  const auto figures = sections.find(section);
  if (figures == sections.end()) return kAbsent;
  const auto figure = figures->second.find(key);
  return figure == figures->second.end() ? kAbsent : figure->second;
}

uint64_t PlatformProfile::Figure(const std::string& section, const std::string& key) const {
  return std::strtoull(Text(section, key).c_str(), nullptr, 10);
}

std::string PlatformProfile::Soc() const {
  const std::string& full = Text("version", "SoC_version");
  return full.empty() ? Text("version", "Short_SoC_version") : full;
}

std::string PlatformProfile::Family() const { return Lowercase(Text("version", "Short_SoC_version")); }

bool PlatformProfile::HasSplitCores() const { return Text("SoCInfo", "core_type_list") == "CubeCore,VectorCore"; }

uint64_t PlatformProfile::CubeCores() const {
  return Figure("SoCInfo", HasSplitCores() ? "cube_core_cnt" : "ai_core_cnt");
}

uint64_t PlatformProfile::VectorCores() const {
  return Figure("SoCInfo", HasSplitCores() ? "vector_core_cnt" : "ai_core_cnt");
}

uint64_t PlatformProfile::UsableUbBytes() const {
  const std::string family = Family();
  return UbBytes() - (family == "ascend910b" || family == "ascend910_93" ? 256 : 0);
}

uint64_t PlatformProfile::MemoryBytes() const {
  const uint64_t stated = Figure("SoCInfo", "memory_size");
  return stated != 0 ? stated : uint64_t{32} << 30;
}

}  // namespace tilecheck

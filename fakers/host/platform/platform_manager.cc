#include "fakers/host/platform/platform_manager.h"

#include "fakers/host/platform/active_profile.h"
#include "fakers/host/platform/earlier_toolkit.h"
#include "fakers/host/platform/platform_ascendc.h"
#include "harness/profiles/builtin_profiles.h"

namespace fe {
namespace {

constexpr uint32_t kFailed = UINT32_MAX;

template <class Platform>
uint32_t Find(std::map<std::string, Platform>& known, const std::string& soc,
              Platform (*make)(const tilecheck::PlatformProfile&), Platform& platform) {
  if (!known.contains(soc)) {
    const auto builtin = tilecheck::FindBuiltinProfile(soc);
    if (!builtin) return kFailed;
    known.emplace(soc, make(*builtin));
  }
  platform = known.at(soc);
  return 0;
}

}  // namespace

PlatformInfoManager& PlatformInfoManager::Instance() {
  static PlatformInfoManager manager;
  return manager;
}

PlatformInfoManager& PlatformInfoManager::GeInstance() {
  static PlatformInfoManager manager;
  return manager;
}

uint32_t PlatformInfoManager::Finalize() {
  platform_info_map_.clear();
  platform_infos_map_.clear();
  return 0;
}

uint32_t PlatformInfoManager::GetPlatformInfo(const std::string& soc, PlatformInfo& platform, OptionalInfo& options) {
  if (Find(platform_info_map_, soc, tilecheck::MakePlatformFigures, platform) != 0) return kFailed;
  options = opti_compilation_info_;
  return 0;
}

uint32_t PlatformInfoManager::GetPlatformInfos(const std::string& soc, PlatFormInfos& platform,
                                               OptionalInfos& options) {
  if (Find(platform_infos_map_, soc, tilecheck::MakePlatformInfos, platform) != 0) return kFailed;
  options = opti_compilation_infos_;
  options.SetFixPipeDtypeMap(platform.GetFixPipeDtypeMap());
  return 0;
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatformInfo& platform, OptionalInfo& options) {
  return GetPlatformInfo(opti_compilation_info_.soc_version, platform, options);
}

uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatFormInfos& platform, OptionalInfos& options) {
  return GetPlatformInfos(opti_compilation_infos_.GetSocVersion(), platform, options);
}

uint32_t PlatformInfoManager::UpdatePlatformInfos(PlatFormInfos& platform) {
  return UpdatePlatformInfos(opti_compilation_infos_.GetSocVersion(), platform);
}

uint32_t PlatformInfoManager::UpdatePlatformInfos(const std::string& soc, PlatFormInfos& platform) {
  if (soc.empty()) return kFailed;
  platform_infos_map_[soc] = platform;
  return 0;
}

uint32_t PlatformInfoManager::InitRuntimePlatformInfos(const std::string& soc) {
  PlatFormInfos platform;
  if (Find(platform_infos_map_, soc, tilecheck::MakePlatformInfos, platform) != 0) return kFailed;
  opti_compilation_infos_.SetSocVersion(soc);
  return 0;
}

uint32_t PlatformInfoManager::GetRuntimePlatformInfosByDevice(const uint32_t& device, PlatFormInfos& platform,
                                                              bool deep_copy) {
  if (GetPlatformInstanceByDevice(device, platform) != 0) return kFailed;
  if (deep_copy) platform = tilecheck::MakePlatformInfos(tilecheck::ProfileOf(platform));
  return 0;
}

uint32_t PlatformInfoManager::GetPlatformInstanceByDevice(const uint32_t&, PlatFormInfos& platform) {
  return Find(platform_infos_map_, opti_compilation_infos_.GetSocVersion(), tilecheck::MakePlatformInfos, platform);
}

}  // namespace fe

namespace platform_ascendc {

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* soc) {
  struct Chip {
    fe::PlatFormInfos platform;
    PlatformAscendC view{&platform};
  };
  static std::map<std::string, Chip> chips;
  static std::string last_named;  // Without a chip under test, as in a host program, the chip asked for before.
  auto& manager = fe::PlatformInfoManager::Instance();
  std::string name = soc != nullptr ? soc : manager.opti_compilation_infos_.GetSocVersion();
  if (name.empty()) name = tilecheck::ChipNamedByEarlierTest();
  if (name.empty()) name = last_named;
  Chip& chip = chips[name];
  fe::OptionalInfos options;
  if (manager.GetPlatformInfos(name, chip.platform, options) != 0) return nullptr;
  last_named = name;
  return &chip.view;
}

}  // namespace platform_ascendc

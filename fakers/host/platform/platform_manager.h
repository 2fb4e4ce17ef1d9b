// The process-wide table of chips, for code that has no tiling context to ask.
#pragma once

#include "fakers/host/platform/platform_infos.h"

namespace fe {

/// Knows the chip under test and tilecheck's built-in chips. Every function returns 0 on success.
class PlatformInfoManager {
 public:
  PlatformInfoManager(const PlatformInfoManager&) = delete;
  PlatformInfoManager& operator=(const PlatformInfoManager&) = delete;

  static PlatformInfoManager& Instance();
  static PlatformInfoManager& GeInstance();

  /// Chips are loaded on demand, so there is nothing to prepare.
  uint32_t InitializePlatformInfo() { return 0; }
  uint32_t Finalize();

  uint32_t GetPlatformInfo(const std::string& soc, PlatformInfo& platform, OptionalInfo& options);
  uint32_t GetPlatformInfos(const std::string& soc, PlatFormInfos& platform, OptionalInfos& options);
  uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo& platform, OptionalInfo& options);
  uint32_t GetPlatformInfoWithOutSocVersion(PlatFormInfos& platform, OptionalInfos& options);
  void SetOptionalCompilationInfo(OptionalInfo& options) { opti_compilation_info_ = options; }
  void SetOptionalCompilationInfo(OptionalInfos& options) { opti_compilation_infos_ = options; }
  uint32_t UpdatePlatformInfos(PlatFormInfos& platform);
  uint32_t UpdatePlatformInfos(const std::string& soc, PlatFormInfos& platform);

  /// Every device is the chip that was selected last.
  uint32_t InitRuntimePlatformInfos(const std::string& soc);
  uint32_t GetRuntimePlatformInfosByDevice(const uint32_t& device, PlatFormInfos& platform, bool deep_copy = false);
  uint32_t GetPlatformInstanceByDevice(const uint32_t& device, PlatFormInfos& platform);

  // Private in CANN, but existing tests are compiled without access control and write to them.
  std::map<std::string, PlatformInfo> platform_info_map_;
  std::map<std::string, PlatFormInfos> platform_infos_map_;
  OptionalInfo opti_compilation_info_;
  OptionalInfos opti_compilation_infos_;

 private:
  PlatformInfoManager() { opti_compilation_infos_.Init(); }
};

}  // namespace fe

#include "fakers/host/toolkit/active_chip.h"

#include <cstdlib>

#include "fakers/host/platform/platform_contents.h"
#include "fakers/host/platform/platform_manager.h"
#include "fakers/host/probe/probe.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {

const PlatformProfile& ChipUnderTest() {
  // It shares its contents with the manager's, and keeps them alive for the caller.
  static fe::PlatFormInfos platform;
  if (fe::PlatformInfoManager::Instance().GetPlatformInstanceByDevice(0, platform) == 0)
    return platform.Contents().chip;
  // Existing tests choose no chip, so they get the first of the family that they were built for.
  const char* family = std::getenv("TILECHECK_SOC");
  static const auto kOfTests = FindBuiltinProfile(family != nullptr ? family : "");
  if (!kOfTests) probe::Unsupported("a question about the device before a chip is chosen");
  return *kOfTests;
}

}  // namespace tilecheck

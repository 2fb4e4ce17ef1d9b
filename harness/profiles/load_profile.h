// Turns what a user types after `--profile`, or writes in a case, into a profile.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "harness/files/case_file.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

/// Where a profile's name is looked up before the built-in ones.
struct ProfileScope {
  std::filesystem::path folder{};  ///< Relative file names start here; empty for the working directory.
  std::map<std::string, PlatformProfile> defined{};
  std::string default_family{};  ///< The chip that a bare "compat" imitates; empty for the 910B.
};

/// `spec` is a name or a file, then optional overrides: `Ascend910B1:vector_cores=8,AICoreSpec.l1_size=65536`.
/// A file is a CANN platform INI, a JSON with `hardware_info`, or a profile in our format. Throws InputError.
PlatformProfile LoadProfile(const std::string& spec, const ProfileScope& scope = {});

/// Lets the cases of `file` name this profile: one that is not built in is defined in the file.
void KeepProfile(const PlatformProfile& profile, CaseFile& file);

}  // namespace tilecheck

#include "tools/app/session/chip_choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "harness/profiles/load_profile.h"

namespace tilecheck {
namespace {

ProfileScope ScopeOf(const OperatorFiles& files, const std::filesystem::path& folder) {
  const std::vector<std::string>& families = files.Folder().families;
  return {.folder = folder, .default_family = families.empty() ? "" : families[0]};
}

void TakeProjectChips(const OperatorFiles& files, ChipChoice& choice) {
  const std::vector<std::string>& families = files.Folder().families;
  for (const std::string& name : files.Settings().profiles) {
    PlatformProfile profile = LoadProfile(name, ScopeOf(files, files.Settings().file.parent_path()));
    if (families.empty() || std::ranges::count(families, profile.Family()) != 0) {
      choice.chips.push_back(std::move(profile));
    } else {
      choice.passed_over.push_back({profile.name, "the project file names it, but the operator is not for this chip"});
    }
  }
}

// Where the user has named chips, the OpDef's other families are only listed.
void TakeOpDefChips(const OperatorFiles& files, ChipChoice& choice) {
  for (const std::string& family : files.Folder().families) {
    std::optional<PlatformProfile> chip = FindBuiltinProfile(family);
    const auto covers = [&](const PlatformProfile& taken) {
      return taken.Family() == family || (chip && taken.name == chip->name);
    };
    if (std::ranges::any_of(choice.chips, covers)) continue;
    if (choice.named_by_user) {
      choice.passed_over.push_back({chip ? chip->name : family, files.Spec().profile.empty()
                                                                    ? "the project file's profiles leave it out"
                                                                    : "--profile names another chip"});
    } else if (chip) {
      choice.chips.push_back(std::move(*chip));
    } else {
      choice.passed_over.push_back({family, "no built-in profile is for it; give its INI file with --profile"});
    }
  }
}

}  // namespace

ChipChoice ChooseChips(const OperatorFiles& files) {
  const OperatorFolder& folder = files.Folder();
  ChipChoice choice;
  if (files.Spec().profile.empty()) {
    TakeProjectChips(files, choice);
  } else {
    choice.chips.push_back(LoadProfile(files.Spec().profile, ScopeOf(files, {})));
  }
  choice.named_by_user = !choice.chips.empty();
  TakeOpDefChips(files, choice);
  for (const PassedOverFamily& unserved : folder.unserved_families) {
    if (std::ranges::count(choice.chips, unserved.family, &PlatformProfile::Family) == 0)
      choice.passed_over.push_back({unserved.family, unserved.reason});
  }
  if (choice.chips.empty() && folder.families.empty()) choice.chips.push_back(BuiltinChips()[0]);
  if (!choice.chips.empty()) return choice;
  throw InputError(fmt::format("{}: no built-in profile is for {}; give the chip's INI file with --profile",
                               folder.path.string(), fmt::join(folder.families, " or ")));
}

PlatformProfile LoadCaseProfile(const OperatorFiles& files, const CaseFile& file, const std::string& name) {
  ProfileScope scope = ScopeOf(files, file.path.parent_path());
  scope.defined = file.profiles;
  return LoadProfile(name, scope);
}

}  // namespace tilecheck

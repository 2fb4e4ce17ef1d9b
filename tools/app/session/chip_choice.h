// Which chips an operator is tested on, and which are passed over.
#pragma once

#include <string>
#include <vector>

#include "tools/app/session/operator_files.h"

namespace tilecheck {

struct PassedOverChip {
  std::string name;
  std::string reason;
};

struct ChipChoice {
  std::vector<PlatformProfile> chips{};  ///< Never empty. The first is the default.
  bool named_by_user = false;            ///< By `--profile` or by the project file.
  std::vector<PassedOverChip> passed_over{};
};

/// `--profile` alone if given; else the project's profiles that the operator supports; else one chip for each family
/// of its OpDef. Throws InputError if a profile does not load, or there is no chip for the operator.
ChipChoice ChooseChips(const OperatorFiles& files);

/// Loads a profile that a case of `file` names.
PlatformProfile LoadCaseProfile(const OperatorFiles& files, const CaseFile& file, const std::string& name);

}  // namespace tilecheck

// Drafts a contract from what is known of an operator's calls. docs/contracts.md says what a draft can and cannot know.
#pragma once

#include <functional>
#include <vector>

#include "harness/contract/contract.h"
#include "harness/contract/relations/relation.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

struct DraftSources {
  const OpSignature& signature;
  const PlatformProfile& profile;
  const Relations& relations;
  std::vector<Case> given{};     ///< Bound calls that people wrote or recorded, and that the operator accepts.
  std::vector<Case> accepted{};  ///< Those, and the accepted calls of a search.
  std::function<bool(const Case&)> is_accepted{};  ///< Runs the operator.
};

/// A contract of one form, marked as a draft. It leaves out each tensor and attribute of which nothing is known.
Contract DraftContract(const DraftSources& sources, const std::string& file);

}  // namespace tilecheck

// Works out what is compiled for a directly launched operator: which sources, and which view of each file.
#pragma once

#include "tools/build/host/direct_operators.h"
#include "tools/build/host/header_search.h"
#include "tools/build/host/operator_layout.h"

namespace tilecheck {

struct DirectBuild {
  std::vector<Source> sources{};
  std::vector<std::string> view_flags{};  ///< For SearchScope.
  DirectKernels kernels{};
};

/// `starts` are the operators to register, or adapters, whose `type` is empty and whose files are kept whole. Throws
/// BuildError if a kernel that is launched by name is not found.
DirectBuild PlanDirectBuild(const OperatorFolder& op, const std::vector<DirectOperator>& starts,
                            const SearchScope& scope, SourceLibrary& library);

}  // namespace tilecheck

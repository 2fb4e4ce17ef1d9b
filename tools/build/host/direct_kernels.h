// What the build of a directly launched operator's host code tells the build of its kernels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/model/fields.h"

namespace tilecheck {

struct DirectKernels {
  std::map<std::string, std::string> views{};               ///< The files that hold host code too, without it, by path.
  std::map<std::string, std::vector<std::string>> flags{};  ///< The project's, for each source.

  TILECHECK_FIELDS(views, flags)
};

}  // namespace tilecheck

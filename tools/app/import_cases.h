// The use case `import`: converts another tool's cases into a case file.
#pragma once

#include <string>

#include "tools/app/session/test_subject.h"
#include "tools/import/import.h"

namespace tilecheck {

struct ImportRequest {
  std::string file{};
  std::string out{};
  bool overwrite = false;  ///< Replace what `out` holds, in place of adding to it.
};

/// The block dims that a profiler recorded for one case, and the one that tiling gives here.
struct BlockDimComparison {
  std::string name{};
  std::set<int64_t> recorded{};
  std::optional<int64_t> ours{};
  std::string why_none{};  ///< Set if `ours` is not.

  bool Agrees() const { return ours && recorded == std::set{*ours}; }
};

struct ImportResult {
  std::string op;
  std::string profile;
  Imported imported;
  std::vector<BlockDimComparison> block_dims;  ///< For each case of a profiler table that has some recorded.
};

/// Writes nothing if no case is usable. Throws InputError.
ImportResult ImportCases(TestSubject& op, const ImportRequest& request);

}  // namespace tilecheck

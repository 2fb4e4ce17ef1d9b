// The use case `import`: converts another tool's cases into a case file.
#pragma once

#include <string>

#include "tools/import/import.h"
#include "tools/session/test_subject.h"

namespace tilecheck {

struct ImportRequest {
  std::string file{};
  std::string out{};
  bool overwrite = false;  ///< Replace what `out` holds, in place of adding to it.
};

struct ImportResult {
  std::string op;
  std::string profile;
  Imported imported;
};

/// Writes nothing if no case is usable. Throws InputError.
ImportResult ImportCases(TestSubject& op, const ImportRequest& request);

}  // namespace tilecheck

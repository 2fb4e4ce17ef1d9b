// Where a repository keeps the context faker and the executor that its existing tests share.
#pragma once

#include "tools/build/host/builder.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {

/// Whether a relative path leads into tests, stubs or examples.
bool IsTestCode(const std::filesystem::path& relative);

/// The `tests/ut/common` of the operator and of its repository. If neither exists, the folders of test code, outside
/// other operators, that have a header which declares the faker or the executor; the nearest first.
Paths TestSupportFolders(const OperatorFolder& op, SourceLibrary& library);

}  // namespace tilecheck

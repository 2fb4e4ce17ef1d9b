#include "tools/build/host/test_support.h"

#include <algorithm>

#include "tools/build/host/operator_layout.h"

namespace tilecheck {

namespace fs = std::filesystem;

bool IsTestCode(const fs::path& relative) { return HasComponent(relative, {"tests", "test", "stub", "examples"}); }

Paths TestSupportFolders(const OperatorFolder& op, SourceLibrary& library) {
  Paths folders = {op.path / "tests/ut/common", op.root / "tests/ut/common"};
  if (std::ranges::any_of(folders, [](const fs::path& folder) { return fs::is_directory(folder); })) return folders;
  folders.clear();
  for (const auto& [name, namesakes] : library.Tree(op.root).by_name) {
    for (const fs::path& file : namesakes) {
      if (IsSourceName(file) || !HasComponent(Branch(file, op.root), {"tests", "test", "ut", "utest", "testing"}))
        continue;
      const auto holds = [&](const char* text) { return library.Contains(file, text); };
      if (!holds("class TilingContextFaker") && !holds("class TilingContextPara") && !holds("void ExecuteTestCase"))
        continue;
      const fs::path home = OperatorHome(file, op.root);
      if ((home.empty() || home == op.path) && std::ranges::count(folders, file.parent_path()) == 0) {
        folders.push_back(file.parent_path());
      }
    }
  }
  std::ranges::stable_sort(folders, std::greater{},
                           [&](const fs::path& folder) { return SharedDepth(folder, op.path); });
  return folders;
}

}  // namespace tilecheck

#include "tools/import/seeds.h"

#include <set>

#include "harness/model/bind.h"
#include "harness/model/error.h"
#include "harness/model/names.h"
#include "tools/import/import.h"

namespace tilecheck {

std::vector<Case> TtkSeeds(const std::filesystem::path& operator_folder, const OpSignature& signature) {
  namespace fs = std::filesystem;
  std::set<fs::path> tables;
  std::error_code no_tests_folder;
  for (const auto& entry : fs::recursive_directory_iterator(
           operator_folder / "tests", fs::directory_options::skip_permission_denied, no_tests_folder)) {
    if (Lowercase(entry.path().extension().string()) == ".csv") tables.insert(entry.path());
  }
  std::vector<Case> seeds;
  for (const fs::path& table : tables) {
    try {
      for (Case& row : ImportFile(table, signature).cases) seeds.push_back(Bind(std::move(row), signature));
    } catch (const InputError&) {
      continue;  // Some other kind of table.
    }
  }
  return seeds;
}

}  // namespace tilecheck

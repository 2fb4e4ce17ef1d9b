#include "tools/runners/gtest/test_files.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/build/host/operator_layout.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

void AddTestFiles(const fs::path& folder, const fs::path& operator_folder, Paths& files) {
  for (const fs::path& path : SourcesIn(folder)) {
    if (Lowercase(Branch(path, operator_folder).native()).find("tiling") == std::string::npos) continue;
    if (SourceFile(path, ReadFile(path)).HoldsTests()) files.push_back(path);
  }
  for (const fs::path& child : Subfolders(folder)) {
    if (!HasComponent(child.filename(), {"op_kernel", "op_api", "op_graph", "op_kernel_aicpu", "tilecheck"})) {
      AddTestFiles(child, operator_folder, files);
    }
  }
}

bool HoldsOperator(const fs::path& folder) {
  const auto registers = [](const fs::path& path) { return SourceFile(path, ReadFile(path)).Has(Registers::kTiling); };
  return fs::is_directory(folder / "op_host") ||
         (fs::is_directory(folder / "tests") && std::ranges::any_of(SourcesIn(folder), registers));
}

void AddTestedOperators(const fs::path& folder, Paths& operators) {
  for (const fs::path& child : Subfolders(folder)) {
    if (HoldsOperator(child)) {
      if (!FindTestFiles(child).empty()) operators.push_back(child);
    } else if (!HasComponent(child.filename(), {"tests", "docs"})) {
      AddTestedOperators(child, operators);
    }
  }
}

}  // namespace

Paths FindTestFiles(const fs::path& operator_folder) {
  Paths files;
  AddTestFiles(operator_folder / "tests", operator_folder, files);
  return files;
}

Paths FindTestedOperators(const fs::path& path) {
  if (!fs::is_directory(path)) {
    throw InputError(fmt::format("{}: {}", path.string(), fs::exists(path) ? "is not a folder" : "no such folder"));
  }
  const fs::path folder = fs::canonical(path);
  Paths operators;
  if (!HoldsOperator(folder)) {
    AddTestedOperators(folder, operators);
  } else if (!FindTestFiles(folder).empty()) {
    operators.push_back(folder);
  }
  return operators;
}

bool IsTestFileFor(const fs::path& file, const OperatorFolder& op, const PlatformProfile& chip) {
  const std::string arch = ArchComponent(Branch(file, op.path));
  return arch.empty() || arch == chip.Family() || arch == ArchFolder(op.path, chip);
}

std::vector<PlatformProfile> ChipsForTestFile(const fs::path& file, const OperatorFolder& op) {
  std::vector<PlatformProfile> chips;
  const auto consider = [&](const PlatformProfile& chip) {
    const bool new_architecture = std::ranges::count(chips, chip.NpuArch(), &PlatformProfile::NpuArch) == 0;
    if (new_architecture && IsTestFileFor(file, op, chip)) chips.push_back(chip);
  };
  for (const std::string& family : op.families) consider(FindBuiltinProfile(family).value());
  // The repositories' own builds default to the 910B whatever the OpDef names, so some tests rely on it.
  for (const PlatformProfile& chip : BuiltinChips()) {
    if (chips.empty() || chip == BuiltinChips().front()) consider(chip);
  }
  return chips;
}

}  // namespace tilecheck

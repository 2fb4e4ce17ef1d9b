// Which operators a run is about: the folders under its paths, and the types in each folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// One type of one folder.
struct SelectedOperator {
  RunSpec spec{};
  std::optional<OperatorFiles> files{};  ///< Nothing if they cannot be read. Testing the operator reports why.
  bool shares_folder = false;            ///< With another selected type.

  std::string Type() const { return files ? files->Type() : spec.op_type; }
  /// The folder, and the type where the folder does not tell it.
  std::string Title() const;
};

struct Selection {
  std::vector<SelectedOperator> operators{};
  std::vector<Untested> not_tested{};
};

/// Every type of the spec's folder that can be tested, the main one first. That is the type of `--op-type`; else the
/// one that all case files name; else the one that the folder is named after. `golden` is the flag's value.
Selection SelectTypes(const RunSpec& spec, const std::filesystem::path& golden = {});

/// For a command that takes one operator: the main type. The others are added to `not_tested`, and are required if
/// they have cases.
RunSpec SelectMainType(const RunSpec& spec, std::vector<Untested>& not_tested);

/// The types of every folder under `paths` and under none of `excluded`, each with the settings of `spec`. Throws
/// InputError if a path holds no operator, or `spec` has case files and the paths hold several folders.
Selection SelectOperators(const std::vector<std::string>& paths, const std::vector<std::string>& excluded,
                          const RunSpec& spec, const std::filesystem::path& golden = {});

/// Lists the chips that the operator's OpDef or project names and that this run leaves out.
void ListPassedOverChips(const TestSubject& op, OperatorResult& result);

}  // namespace tilecheck

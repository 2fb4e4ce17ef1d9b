// The files that belong to one operator: by convention, by its project file, or by the command line. Builds nothing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/contract/contract.h"
#include "harness/contract/relations/model_sizes.h"
#include "harness/files/case_file.h"
#include "tools/app/session/project_file.h"
#include "tools/app/spec/run_spec.h"
#include "tools/build/host/builder.h"

namespace tilecheck {

/// The one of `types` that `wanted` means, in any case and with or without underscores; or null.
const std::string* FindType(const std::vector<std::string>& types, const std::string& wanted);

/// The case files that a path stands for: itself, or for a folder every JSON file under it. Throws InputError if a
/// folder holds none.
std::vector<std::filesystem::path> CaseFilesAt(const std::vector<std::string>& files_or_folders);

class OperatorFiles {
 public:
  using Paths = std::vector<std::filesystem::path>;

  /// Throws InputError if the spec's folder is not an operator's, or one of its paths is missing. The project file is
  /// looked for at `project_folder`, if given, which serves for a copy of an operator.
  explicit OperatorFiles(RunSpec spec, const std::filesystem::path& project_folder = {});

  const RunSpec& Spec() const { return spec_; }
  const OperatorFolder& Folder() const { return folder_; }
  const Project& Settings() const { return project_; }

  /// The `--with` trees and compiler flags of the command line and of the project file.
  const BuildSettings& HowToBuild() const { return build_settings_; }
  /// Those of `--route`, else of the project file. Empty if the operator's files decide.
  const std::vector<Route>& ChosenRoutes() const { return routes_; }

  /// The least likely findings that fail the run: `--gate`, else the project's.
  GateLevel Gate() const { return gate_; }
  /// How the user has turned the kernel check off, or "".
  std::string WhyKernelIsLeftOut() const;

  /// The sizes of `--model`, if it is given.
  const std::optional<ModelSizes>& Model() const { return model_; }

  /// `--op-type`, else the folder's likeliest type.
  std::string Type() const;

  /// The files of `--properties`, else OwnPropertyFiles().
  const Paths& PropertyFiles() const { return property_files_; }
  /// In a folder of several types, a property file that is named after one of them is that type's alone.
  Paths OwnPropertyFiles() const;

  /// The case files of every type in the folder.
  Paths FolderCaseFiles() const;
  /// The same, but if the spec has a type, only those that are for it.
  Paths OwnCaseFiles() const;
  /// The files of `--cases`, else OwnCaseFiles().
  Paths CaseFiles() const;
  /// Reads CaseFiles(). A program that has none gets its one case, `main`.
  std::vector<CaseFile> ReadAnyCases() const;
  /// As ReadAnyCases. Throws InputError if they hold no case.
  std::vector<CaseFile> ReadCases() const;
  /// Where the operator's first case file belongs.
  std::filesystem::path NewCaseFile() const;

  /// The file of `--contract`, else the `*contract.json` for this type that lies where case files do, else an empty
  /// one. Throws InputError if it cannot be read, or if there are two.
  Contract ContractFor(const std::string& type) const;
  /// Where the type's contract belongs, if it has none yet.
  std::filesystem::path NewContractFile(const std::string& type) const;

  /// `given`, else the project's folder of goldens, else `golden` beside the case file.
  std::filesystem::path GoldenFolder(const std::filesystem::path& given, const std::filesystem::path& case_file) const;
  /// Every folder that GoldenFolder can name for the operator's own case files, even for those that are gone.
  Paths PossibleGoldenFolders(const std::filesystem::path& given) const;

 private:
  /// Whether a file that names this type, or none, is for the spec's type.
  bool IsOurs(const std::string& named_type) const;

  RunSpec spec_;
  OperatorFolder folder_;
  Project project_;
  BuildSettings build_settings_;
  std::vector<Route> routes_;
  Paths property_files_;
  GateLevel gate_ = project_.gate;
  std::optional<ModelSizes> model_;
};

}  // namespace tilecheck

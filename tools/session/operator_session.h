// One operator as the commands see it: its folder, its project's settings, and a worker for each profile.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "harness/files/case_file.h"
#include "harness/files/finding_file.h"
#include "harness/isolation/worker.h"
#include "tools/builder/builder.h"
#include "tools/session/project_file.h"
#include "tools/session/session_options.h"

namespace tilecheck {

/// The operator, built for one profile and ready to run.
struct Instance {
  PlatformProfile profile;
  BuiltOperator built;
  OpSignature signature;
  std::shared_ptr<Worker> worker;  ///< With this operator and profile selected, until the next Open.
  std::string why_keys_unknown;    ///< Empty if the kernel's keys are known.
  Target target;                   ///< What the worker was given.
};

/// A bound case, and where it came from.
struct PlannedCase {
  Case bound;
  std::shared_ptr<const PlatformProfile> profile;  ///< Many times the size of a case.
  std::filesystem::path file;
};

/// Throws InputError if the outcome shows that the case does not say enough to be run.
void RequireComplete(const PlannedCase& planned, const Outcome& outcome);

class OperatorSession {
 public:
  /// Builds nothing yet. Throws InputError if `folder` is not an operator's or a `--with` tree is missing.
  /// The project file is looked for at `project_folder`, if given, which serves for a copy of an operator.
  OperatorSession(const std::filesystem::path& folder, const SessionOptions& options,
                  const std::filesystem::path& project_folder = {});

  const OperatorFolder& Folder() const { return folder_; }
  const Project& Settings() const { return project_; }
  /// The `--with` trees of the command line and of the project file.
  const std::vector<std::filesystem::path>& With() const { return with_; }
  Builder& SharedBuilder();

  /// The operator's type: `--op-type`, else what a case file read so far names, else the folder's.
  std::string OpType() const;

  /// `--profile`, else the project's first profile that the operator supports, else the first chip of its OpDef.
  PlatformProfile DefaultProfile() const;
  /// `--profile` alone if given; else the project's profiles that it supports, or one chip per family of its OpDef.
  std::vector<PlatformProfile> AllProfiles() const;

  /// Builds on first use. Throws BuildError, or InputError if the program lacks the operator.
  Instance& Open(const PlatformProfile& profile, Flavour flavour = Flavour::kSanitized);

  /// The case files that belong to the operator by convention or by the project file.
  std::vector<std::filesystem::path> OwnCaseFiles() const;

  /// Reads these case files and all in these folders, or else the operator's own. Throws InputError if that is no case.
  std::vector<CaseFile> ReadCases(const std::vector<std::string>& files_or_folders) const;

  /// Where the operator's first case file belongs.
  std::filesystem::path NewCaseFile() const;

  /// `given`, else the project's folder of goldens, else `golden` beside the case file.
  std::filesystem::path GoldenFolder(const std::filesystem::path& given, const std::filesystem::path& case_file) const;

  /// The files of `--properties`, else those that belong to the operator by convention.
  const std::vector<std::filesystem::path>& PropertyFiles() const { return property_files_; }

  /// The finding with all that `replay` needs to find this operator again.
  FindingFile Package(const PlatformProfile& profile, Reproducer reproducer) const;

  /// Binds each case on its profile: `--profile`, else the case's own, else the default. Builds what that takes.
  /// Throws InputError that names the file, the case and the field.
  std::vector<PlannedCase> Plan(const CaseFile& file, Flavour flavour = Flavour::kSanitized);

  /// Takes the operator's type from the file, unless one is set. Throws InputError if the folder has no such type.
  void AdoptOpType(const CaseFile& file);

  /// Runs one planned case in a fresh process. Throws InputError if the case does not say enough to be run.
  Outcome Run(const PlannedCase& planned);

  /// The worker's limits, from the command line.
  Limits WorkerLimits() const;

  LogLevel log_level = LogLevel::kError;

 private:
  PlatformProfile Load(const std::string& spec, const std::filesystem::path& folder = {},
                       const CaseFile* file = nullptr) const;
  OpSignature SignatureIn(Worker& worker, const PlatformProfile& profile, const BuiltOperator& built) const;

  SessionOptions options_;
  OperatorFolder folder_;
  Project project_;
  std::vector<std::filesystem::path> with_;
  std::vector<std::filesystem::path> property_files_;
  std::string op_type_;
  std::map<std::string, Instance> instances_;
  std::map<std::filesystem::path, std::shared_ptr<Worker>> workers_;
  const Instance* selected_ = nullptr;
};

}  // namespace tilecheck

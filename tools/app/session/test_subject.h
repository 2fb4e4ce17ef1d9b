// One operator as a use case holds it: its files, its chips and its programs. The work is done by those three parts.
#pragma once

#include <optional>
#include <string>

#include "tools/app/session/chip_choice.h"
#include "tools/app/session/operator_programs.h"

namespace tilecheck {

class TestSubject {
 public:
  /// Builds nothing yet, and borrows the backend. Throws InputError as OperatorFiles does, and for a wrong `--profile`.
  TestSubject(const RunSpec& spec, Backend& backend, const std::filesystem::path& project_folder = {});
  TestSubject(const TestSubject&) = delete;
  TestSubject& operator=(const TestSubject&) = delete;

  const RunSpec& Spec() const { return files_.Spec(); }
  const OperatorFiles& Files() const { return files_; }
  const OperatorFolder& Folder() const { return files_.Folder(); }
  OperatorPrograms& Programs() { return programs_; }
  Backend& ItsBackend() const { return backend_; }

  /// `--op-type`, else what a case file adopted so far names, else the folder's.
  std::string Type() const;
  /// Takes the type from the file, unless `--op-type` is given. Throws InputError if the folder has no such type.
  void AdoptType(const CaseFile& file);

  /// Throws InputError if there is no chip for the operator.
  const ChipChoice& Chips() const;
  const PlatformProfile& DefaultChip() const { return Chips().chips[0]; }

  /// As OperatorPrograms::Open, for the present type.
  Instance& Open(const PlatformProfile& profile, Flavour flavour = Flavour::kSanitized);

  /// The spec as a finding of this operator saves it.
  RunSpec SpecWithType() const;

 private:
  OperatorFiles files_;
  Backend& backend_;
  OperatorPrograms programs_;
  std::string adopted_type_;
  mutable std::optional<ChipChoice> chips_;  // Chosen on first use, since cases that name their chips need no default.
};

}  // namespace tilecheck

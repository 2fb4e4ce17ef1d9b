// How a subcommand declares itself. Only tilecheck_main.cc includes the argument parser, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tools/app/spec/run_spec.h"
#include "tools/report/run_report.h"

namespace tilecheck {

struct Option {
  std::string name;  ///< "--cases", or "OP" for a positional argument.
  std::string help;
  /// A double is a time in seconds, which the user may also type as 10m or 8h.
  std::variant<bool*, uint64_t*, std::optional<uint64_t>*, double*, std::optional<double>*, std::string*,
               std::vector<std::string>*>
      value;
  bool required = false;
  std::string placeholder{};  ///< Stands for the value in the help, such as "FILE".
};

/// The flags that every command on an operator takes.
struct CommonOptions {
  RunSpec spec;
  bool json = false;

  /// `own` followed by these.
  std::vector<Option> After(std::vector<Option> own);
  /// The same for a command that judges findings, with its gate.
  std::vector<Option> AfterGate(std::vector<Option> own);

  /// The same for a command that fuzzes, with the flags that steer a search.
  std::vector<Option> AfterSearch(std::vector<Option> own);
};

/// Prints each to standard error, after all that is on its way to standard output.
void PrintNotes(const std::vector<std::string>& notes);

struct Subcommand {
  std::string name;  ///< "run", or "profiles show" for a nested one.
  std::string summary;
  std::string examples;
  std::vector<Option> options;  ///< Point into state that `run` keeps alive.
  /// Throws InputError or HarnessError; main prints them and chooses the status.
  std::function<RunStatus()> run;
};

/// Adds a subcommand to the program. Define one at namespace scope in the command's own file.
struct SubcommandRegistration {
  explicit SubcommandRegistration(Subcommand (*make)());
};

/// In alphabetical order.
std::vector<Subcommand> AllSubcommands();

}  // namespace tilecheck

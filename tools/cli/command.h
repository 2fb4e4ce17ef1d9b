// How a subcommand declares itself. Only tilecheck_main.cc includes the argument parser, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "tools/session/session_options.h"

namespace tilecheck {

enum class ExitStatus : uint8_t { kClean = 0, kFailed = 1, kBadInput = 2, kIncomplete = 3 };

struct Option {
  std::string name;  ///< "--cases", or "OP" for a positional argument.
  std::string help;
  std::variant<bool*, uint64_t*, double*, std::string*, std::vector<std::string>*> value;
  bool required = false;
  std::string placeholder{};  ///< Stands for the value in the help, such as "FILE".
};

/// The flags that every command on an operator takes.
struct CommonOptions : SessionOptions {
  bool json = false;

  /// `own` followed by these.
  std::vector<Option> After(std::vector<Option> own);
};

struct Subcommand {
  std::string name;  ///< "run", or "profiles show" for a nested one.
  std::string summary;
  std::string examples;
  std::vector<Option> options;  ///< Point into state that `run` keeps alive.
  /// Throws InputError or HarnessError; main prints them and chooses the status.
  std::function<ExitStatus()> run;
};

/// Adds a subcommand to the program. Define one at namespace scope in the command's own file.
struct SubcommandRegistration {
  explicit SubcommandRegistration(Subcommand (*make)());
};

/// In alphabetical order.
std::vector<Subcommand> AllSubcommands();

}  // namespace tilecheck

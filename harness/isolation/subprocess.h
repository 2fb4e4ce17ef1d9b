// Running other programs. Arguments go to the program as they are; no shell reads them.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/isolation/child_process.h"

namespace tilecheck {

struct Command {
  std::vector<std::string> arguments{};    ///< The first is the program, looked up on PATH.
  std::vector<std::string> environment{};  ///< NAME=value, on top of ours.
  std::filesystem::path folder{};          ///< The working directory; empty for ours.
  /// If set, the only variables of ours that the program gets.
  std::optional<std::vector<std::string>> inherited{};
};

/// The variables that a program with an operator's code needs in order to start. Any other could change a result.
inline const std::vector<std::string> kOperatorsVariables = {"LD_LIBRARY_PATH", "TMPDIR"};

struct CommandResult {
  Termination termination;
  std::string out;
  std::string err;
};

/// Runs the command to its end, or kills it after `timeout`. Throws HarnessError if it cannot be started.
/// Safe to call from several threads.
CommandResult RunCommand(const Command& command, std::optional<std::chrono::milliseconds> timeout = std::nullopt);

/// Starts the command with `descriptors[i]` as its descriptor i; -1 gives it /dev/null. The child is killed when the
/// calling thread ends, so that none is left behind.
pid_t Spawn(const Command& command, const std::vector<int>& descriptors);

/// `text` as one word of a shell command, for commands that we print.
std::string ShellQuote(const std::string& text);

}  // namespace tilecheck

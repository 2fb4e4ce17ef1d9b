// Runs the commands of a docs page, and compares what its ```console blocks print with what the page shows.
#pragma once

#include <regex>
#include <sstream>

#include "harness/model/names.h"
#include "tests/cli.h"

namespace tilecheck {

/// Returns the number of commands. Files that they write under build/ go to a scratch folder.
inline size_t CheckTranscripts(const std::string& page) {
  const ScratchFolder scratch;
  std::istringstream lines(ReadFile(SourcePath(page)));
  size_t commands = 0;
  for (std::string command; std::getline(lines, command);) {
    if (!command.starts_with("$ tilecheck ")) continue;
    std::string expected;
    for (std::string line; std::getline(lines, line) && line != "```";) expected += line + "\n";
    std::vector<std::string> arguments = Split(command, ' ');
    arguments.erase(arguments.begin(), arguments.begin() + 2);
    for (std::string& argument : arguments) {
      if (argument.starts_with("build/")) argument = scratch.Path() / argument;
    }
    const CliResult run = Tilecheck(arguments);
    EXPECT_EQ(run.status, 0) << command << "\n" << run.err;
    EXPECT_EQ(run.out, expected) << command;
    ++commands;
  }
  return commands;
}

/// The tilecheck commands of a page's ```sh blocks, each on one line and without its comment.
inline std::vector<std::string> CommandsIn(const std::filesystem::path& page) {
  std::vector<std::string> commands;
  std::istringstream lines(ReadFile(page));
  bool in_block = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) in_block = line == "```sh";
    if (!in_block || !line.starts_with("tilecheck ")) continue;
    for (std::string more; line.ends_with('\\') && std::getline(lines, more);) line.replace(line.size() - 1, 1, more);
    commands.push_back(line.substr(0, line.find(" # ")));
  }
  return commands;
}

/// Runs a command of the manual in a shell, after replacing the matches of each regular expression.
inline CommandResult RunAsShown(std::string command, const std::filesystem::path& folder,
                                const std::vector<std::pair<std::string, std::string>>& replacements) {
  for (const auto& [pattern, text] : replacements) command = std::regex_replace(command, std::regex(pattern), text);
  return RunCommand({.arguments = {"bash", "-c", command},
                     .environment = {"PATH=" + BinaryPath("bin").string() + ":" + std::getenv("PATH"),
                                     "TILECHECK_CACHE=" + BinaryPath("cache").string()},
                     .folder = folder});
}

}  // namespace tilecheck

// Runs the ```console blocks of a docs page and compares what they print with what the page shows.
#pragma once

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

}  // namespace tilecheck

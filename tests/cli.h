// Runs the built `tilecheck` program, for end-to-end tests.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "harness/files/json.h"
#include "harness/isolation/subprocess.h"
#include "harness/testing/test_files.h"

namespace tilecheck {

struct CliResult {
  int status;  ///< -1 if a signal ended it.
  std::string out;
  std::string err;

  Json AsJson() const { return ParseJson(out, "standard output (standard error: " + err + ")"); }
  std::string All() const { return out + err; }
};

/// Runs it from the project's root and with the build's own cache, unless told otherwise.
inline CliResult Tilecheck(std::vector<std::string> arguments, const std::filesystem::path& folder = SourcePath(""),
                           std::vector<std::string> environment = {}) {
  arguments.insert(arguments.begin(), BinaryPath("bin/tilecheck"));
  if (std::ranges::none_of(environment, [](const std::string& entry) { return entry.starts_with("TILECHECK_CACHE="); }))
    environment.push_back("TILECHECK_CACHE=" + BinaryPath("cache").string());
  CommandResult result = RunCommand({std::move(arguments), std::move(environment), folder});
  return {result.termination.exit_code.value_or(-1), std::move(result.out), std::move(result.err)};
}

}  // namespace tilecheck

// Where tilecheck's own parts lie, and the programs of others that it runs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/error.h"

namespace tilecheck {

constexpr const char* kAdviceOnToolchain =
    "\nThis is a fault of the toolchain, not of the operator. Run `tilecheck doctor`.";

/// A compiler, or something that must come with it, is missing or broken. That is never the operator's fault.
class ToolchainError : public HarnessError {
 public:
  explicit ToolchainError(const std::string& problem) : HarnessError(problem + kAdviceOnToolchain) {}
};

/// The folder above that of the program or library with this code, which holds lib/ and share/tilecheck/.
std::filesystem::path InstallationFolder();

bool IsCondaEnvironment(const std::filesystem::path& folder);

/// Where programs are looked for: in the conda environment that tilecheck is installed in or was built in, if there is
/// one, so that it need not be activated; and then on PATH.
std::vector<std::filesystem::path> ProgramFolders();

bool IsProgram(const std::filesystem::path& path);

/// The first program of this name in those folders; empty if there is none.
std::filesystem::path FindProgram(const std::string& name);

/// The same, but throws ToolchainError if there is none.
std::filesystem::path RequireProgram(const std::string& name);

/// What one of those programs prints, on both streams and in English. Throws ToolchainError if it fails.
std::string ToolOutput(const std::vector<std::string>& command);

}  // namespace tilecheck

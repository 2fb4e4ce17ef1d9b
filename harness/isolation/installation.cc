#include "harness/isolation/installation.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <unistd.h>

#include <cstdlib>

#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"

namespace tilecheck {

namespace fs = std::filesystem;

// It is looked up once, since the program's file may be replaced by a newer one while it runs.
fs::path InstallationFolder() {
  static const fs::path kFolder = [] {
    Dl_info symbol{};
    link_map* module = nullptr;
    dladdr1(reinterpret_cast<void*>(&InstallationFolder), &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP);
    return fs::canonical(*module->l_name != '\0' ? module->l_name : "/proc/self/exe").parent_path().parent_path();
  }();
  return kFolder;
}

bool IsCondaEnvironment(const fs::path& folder) {
  std::error_code unreadable;
  return fs::is_directory(folder / "conda-meta", unreadable);
}

std::vector<fs::path> ProgramFolders() {
  std::vector<fs::path> folders;
  const fs::path installation = InstallationFolder();
  for (const fs::path& environment : {installation, installation / "lib/tilecheck/environment"}) {
    if (IsCondaEnvironment(environment)) folders.push_back(fs::canonical(environment) / "bin");
  }
  const char* path = std::getenv("PATH");
  for (const std::string& folder : Split(path == nullptr ? "" : path, ':')) {
    folders.push_back(fs::absolute(folder.empty() ? "." : folder));
  }
  return folders;
}

bool IsProgram(const fs::path& path) { return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path); }

fs::path FindProgram(const std::string& name) {
  for (const fs::path& folder : ProgramFolders()) {
    if (IsProgram(folder / name)) return folder / name;
  }
  return {};
}

fs::path RequireProgram(const std::string& name) {
  fs::path program = FindProgram(name);
  if (program.empty()) throw ToolchainError(name + " is not on PATH");
  return program;
}

std::string ToolOutput(const std::vector<std::string>& command) {
  const CommandResult result = RunCommand({.arguments = command, .environment = {"LC_ALL=C"}});
  if (!result.termination.Succeeded())
    throw ToolchainError(fmt::format("{} {}: {}", command.front(), result.termination.ToString(), Trim(result.err)));
  return result.out + result.err;
}

}  // namespace tilecheck

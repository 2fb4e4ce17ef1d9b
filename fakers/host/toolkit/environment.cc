#include "fakers/host/toolkit/environment.h"

#include <cstdlib>
#include <filesystem>

#include "fakers/host/probe/observer.h"

namespace tilecheck {
namespace {

std::set<std::string>& EarlyReads() {
  static std::set<std::string> names;
  return names;
}

/// Callers keep what `getenv` returns, so it outlives the case.
char* Lasting(const std::string& value) {
  static std::set<std::string> values;
  return const_cast<char*>(values.insert(value).first->c_str());
}

/// Tiling loads the runtime and HCCL from the toolkit's folder. The builder puts one beside each program, in which
/// those libraries are links to ours.
char* ToolkitFolder() {
  static const std::string kFolder = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "toolkit";
  return const_cast<char*>(kFolder.c_str());
}

}  // namespace

const std::set<std::string>& VariablesReadEarly() { return EarlyReads(); }

}  // namespace tilecheck

char* __wrap_getenv(const char* name) {
  if (std::string_view(name) == "ASCEND_HOME_PATH") return tilecheck::ToolkitFolder();
  tilecheck::probe::Observer* observer = tilecheck::probe::CurrentObserver();
  if (observer == nullptr || observer->running_case == nullptr) {
    tilecheck::EarlyReads().insert(name);
    return std::getenv(name);
  }
  observer->OnVariableRead(name);
  const auto& environment = observer->running_case->environment;
  const auto found = environment.find(name);
  return found != environment.end() ? tilecheck::Lasting(found->second) : nullptr;
}

extern "C" char* __wrap_secure_getenv(const char* name) { return __wrap_getenv(name); }

// Compiles one source into the cache.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <semaphore>
#include <string>

#include "tools/builder/header_search.h"
#include "tools/builder/toolchain.h"

namespace tilecheck {

struct Unit {
  Source source;
  HeaderPlan headers{};
  std::filesystem::path object{};  ///< Empty if it did not compile.
  std::string errors{};            ///< What the compiler said then.
  /// Files that only the compiler found, through an include of a macro, and their stamps.
  std::map<std::string, std::string> unscanned{};
};

/// Safe to use from several threads; at most `settings.jobs` compilers run at a time.
class ObjectCompiler {
 public:
  ObjectCompiler(const BuildSettings& settings, SourceLibrary& library);

  /// Compiles side by side. An error in a source comes back in its unit; HarnessError means that a tool failed.
  std::vector<Unit> Compile(const std::vector<Source>& sources, const BuildRequest& request, const SearchScope& scope);

 private:
  Unit CompileOne(const Source& source, const BuildRequest& request, const SearchScope& scope);
  /// Returns the flags that include the recipe's prelude in its precompiled form.
  Arguments Precompile(const Recipe& recipe, const SearchScope& scope);
  /// Returns the compiler's errors, or "".
  std::string Run(const Arguments& command, const std::string& what);

  const BuildSettings& settings_;
  SourceLibrary& library_;
  unsigned jobs_;
  std::counting_semaphore<> slots_;
  std::mutex progress_mutex_;
};

}  // namespace tilecheck

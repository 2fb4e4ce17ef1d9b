// Compiles one source into the cache.
#pragma once

#include <filesystem>
#include <future>
#include <map>
#include <mutex>
#include <semaphore>
#include <string>

#include "tools/build/host/header_search.h"
#include "tools/build/host/toolchain.h"

namespace tilecheck {

struct Unit {
  Source source;
  HeaderPlan headers{};
  std::filesystem::path object{};  ///< Empty if it did not compile.
  std::string errors{};            ///< What the compiler said then.
  Stamps unscanned{};  ///< Inputs that only the compiler found: the system's headers, and those that a macro names.
  bool inputs_known = true;  ///< False if the compiler stopped before it had listed them.
};

/// Safe to use from several threads; at most `settings.jobs` compilers run at a time.
class ObjectCompiler {
 public:
  ObjectCompiler(const BuildSettings& settings, SourceLibrary& library);

  /// Compiles side by side. An error in a source comes back in its unit; HarnessError means that a tool failed.
  std::vector<Unit> Compile(const std::vector<Source>& sources, const ProgramTarget& target, const SearchScope& scope);

  /// Starts `work` on a thread, in the place of one compiler. It starts nothing if that would leave no compiler.
  std::future<void> StartBeside(const std::function<void()>& work);

 private:
  /// A header that has a precompiled form beside it, and the files outside the cache that went into that.
  struct Prelude {
    std::filesystem::path header;
    Stamps inputs;
  };

  Unit CompileOne(const Source& source, const ProgramTarget& target, const SearchScope& scope);
  /// Runs the compiler, fills in the rest of `unit`, and records the result beside `object`.
  void CompileAnew(const Recipe& recipe, const SearchScope& scope, const std::filesystem::path& object, Unit& unit);
  Prelude Precompile(const Recipe& recipe, const SearchScope& scope);
  /// Returns the compiler's errors, or "".
  std::string Run(const Arguments& command, const std::string& what);

  const BuildSettings& settings_;
  SourceLibrary& library_;
  unsigned jobs_;
  std::counting_semaphore<> slots_;
  std::mutex progress_mutex_;
  std::mutex preludes_mutex_;
  std::map<std::filesystem::path, Prelude> preludes_;  ///< Those that this object has found sound, by folder.
};

}  // namespace tilecheck

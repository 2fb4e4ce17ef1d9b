// Finds, compiles, links and caches an operator's sources. Operator code never runs here.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "harness/model/error.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

/// The operator did not build. The message names the missing header or symbol and what to do.
class BuildError : public HarnessError {
 public:
  BuildError(std::string cause, const std::string& message) : HarnessError(message), cause_(std::move(cause)) {}

  /// A few words that are the same for operators that fail in the same way, such as "missing header x.h".
  const std::string& Cause() const { return cause_; }

 private:
  std::string cause_;
};

enum class Flavour : uint8_t {
  kSanitized,  ///< clang with ASan, UBSan and libFuzzer's coverage: for `run`, `check`, `fuzz` and `replay`.
  kOptimised,  ///< No instrumentation: for timing.
  kCoverage,   ///< As kPlain, and counts the lines that run; tools/coverage reads the counts.
  kPlain,      ///< g++ with no optimisation and no instrumentation: for existing test suites.
};

struct BuildSettings {
  std::vector<std::filesystem::path> with{};           ///< SDK source trees or include folders.
  std::vector<std::string> flags{};                    ///< Extra compiler flags.
  unsigned jobs = 0;                                   ///< Compilers at a time; 0 for one per core.
  std::function<void(const std::string&)> progress{};  ///< Told one line per step that takes time.
};

struct BuildRequest {
  std::filesystem::path folder{};
  PlatformProfile profile{};  ///< Decides which architecture's sources are taken.
  Flavour flavour = Flavour::kSanitized;
  std::vector<std::filesystem::path> extra_sources{};  ///< C++20 files to add, such as properties.
  /// Existing GoogleTest sources, for kPlain or kCoverage. The program then runs them, and still serves as a worker.
  std::vector<std::filesystem::path> tests{};
  bool drop_in = false;         ///< Whether those tests get our executor in place of their repository's.
  bool signature_only = false;  ///< Whether to leave out tiling sources that hold no OpDef and no InferShape.
};

struct BuiltOperator {
  std::filesystem::path program{};                      ///< The worker.
  std::vector<std::filesystem::path> tiling_sources{};  ///< Those in the operator's folder, then those it drew in.
  std::vector<std::filesystem::path> inputs{};          ///< Every source and header of the user's that went into it.
  std::vector<std::string> notes{};  ///< What the user should know, such as an InferShape that did not compile.
  std::vector<std::filesystem::path> tiling_objects{};  ///< The instrumented objects.
  bool loads_legacy_library = false;  ///< Whether it looks for the toolkit's closed library when it runs.
};

/// What an operator's folder shows without being built.
struct OperatorFolder {
  std::filesystem::path path{};         ///< Canonical.
  std::filesystem::path root{};         ///< Its repository or project.
  std::vector<std::string> op_types{};  ///< Those that its own sources define or register; the likeliest first.
  std::vector<std::string>
      families{};  ///< Chip families that its OpDef names and its sources serve; the default first.
};

/// Throws InputError if `path` is not an operator's folder.
OperatorFolder InspectOperator(const std::filesystem::path& path);

/// `path` if it is an operator's folder, else every one under it that has a tiling function, sorted.
std::vector<std::filesystem::path> FindOperators(const std::filesystem::path& path);

/// Reads each repository once, so share one across operators and make a new one to see edits. Safe to use from several
/// threads, and several processes can share the cache: $TILECHECK_CACHE, or `tilecheck` in the user's cache folder.
class Builder {
 public:
  explicit Builder(BuildSettings settings);
  ~Builder();

  /// Reads a repository and the `--with` trees now, so that the processes that are forked to build its operators do not
  /// each read them again. Call it from one thread.
  void Survey(const std::filesystem::path& root);

  /// Throws BuildError.
  BuiltOperator Build(const BuildRequest& request);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tilecheck

// Finds, compiles, links and caches an operator's sources. Operator code never runs here.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/error.h"
#include "harness/model/platform_profile.h"
#include "harness/model/route.h"
#include "tools/build/host/direct_kernels.h"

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

/// Ends a message that an operator has no tiling function.
constexpr const char* kRegistrationAdvice =
    "; one is registered with IMPL_OP_OPTILING or the OpDef's SetTiling, and a plain function needs an adapter, which "
    "`tilecheck init` drafts";

enum class Flavour : uint8_t {
  kSanitized,  ///< clang with ASan, UBSan and libFuzzer's coverage: for `run`, `check`, `fuzz` and `replay`.
  kOptimised,  ///< No instrumentation: for timing.
  kCoverage,   ///< As kPlain, and counts the lines that run; tools/build/coverage reads the counts.
  kPlain,      ///< g++ with no optimisation and no instrumentation: for existing test suites.
  /// As kSanitized, but tiling is not instrumented and its unset variables hold a pattern: for the `uninitialised`
  /// check.
  kPatterned,
};

struct BuildSettings {
  std::vector<std::filesystem::path> with{};           ///< SDK source trees or include folders.
  std::vector<std::string> flags{};                    ///< Extra compiler flags.
  unsigned jobs = 0;                                   ///< Compilers at a time; 0 for one per core.
  std::function<void(const std::string&)> progress{};  ///< Told one line per step that takes time.
  std::filesystem::path compile_commands{};  ///< If given, it is followed in place of the project's CMake files.
};

/// A worker: the program that runs an operator's cases.
struct BuildRequest {
  std::filesystem::path folder{};
  PlatformProfile profile{};  ///< Decides which architecture's sources are taken.
  Flavour flavour = Flavour::kSanitized;
  std::vector<std::filesystem::path> extra_sources{};  ///< C++20 files to add, such as properties.
  /// The operator that is wanted, in a folder of several: the sources of the others are left out. Empty for all.
  std::string op_type{};
  /// Work that takes one of the compilers' jobs, and is done beside them. It is left out if there is only one job, or
  /// if the program is up to date.
  std::function<void()> side_job{};
};

/// Whose `ExecuteTestCase` existing tests are built with.
enum class TestExecutor : uint8_t { kRepository, kDropIn };

/// A program that runs one file of existing GoogleTest tests, and also serves as a worker.
struct TestProgramRequest {
  std::filesystem::path folder{};
  PlatformProfile profile{};
  Flavour flavour = Flavour::kPlain;  ///< kPlain or kCoverage.
  std::filesystem::path test_file{};
  TestExecutor executor = TestExecutor::kRepository;
};

/// What the project's build gives the compiler of one operator's kernel.
struct KernelFlags {
  std::vector<std::string> flags{};
  std::string why_unknown{};  ///< Set if a command that tilecheck does not carry out may give it more.

  TILECHECK_FIELDS(flags, why_unknown)
};

struct BuiltOperator {
  std::filesystem::path program{};                      ///< The worker.
  std::vector<std::filesystem::path> tiling_sources{};  ///< Those in the operator's folder, then those it drew in.
  std::vector<std::filesystem::path> inputs{};          ///< Every source and header of the user's that went into it.
  std::vector<std::string> notes{};  ///< What the user should know, such as an InferShape that did not compile.
  std::vector<std::filesystem::path> tiling_objects{};  ///< The instrumented objects.
  std::map<std::string, CallFacts> calls{};             ///< How each operator type of the folder is called.
  std::string state{};  ///< Changes with any C++ file of its repository or the `--with` trees, and with tilecheck.
  std::map<std::string, KernelFlags> kernel_flags{};  ///< By operator type.
  std::optional<DirectKernels> direct_kernels{};      ///< Set if its plans name their kernels.

  /// The project's flags for this operator's kernel, and then `users_flags`. Throws BuildError if they are not known.
  std::vector<std::string> FlagsOfKernel(const std::string& op_type, const std::vector<std::string>& users_flags) const;

  /// With `routes`, if there are any, in place of those that the operator's files show.
  CallFacts CallsOf(const std::string& op_type, const std::vector<Route>& routes = {}) const;
};

/// A chip family that an OpDef names and that is not tested.
struct PassedOverFamily {
  std::string family;
  std::string reason;
};

/// A function that PyTorch calls, or a program, that launches kernels itself.
struct DirectOperator {
  std::string type{};
  std::string binding{};         ///< The name under which PyTorch knows it; empty for a program.
  std::string schema{};          ///< May be empty.
  std::filesystem::path file{};  ///< The source with its `impl` or `def`, or with the program's `main`.
};

/// What an operator's folder shows without being built.
struct OperatorFolder {
  std::filesystem::path path{};         ///< Canonical.
  std::filesystem::path root{};         ///< Its repository or project.
  std::vector<std::string> op_types{};  ///< Those that its own sources define or register; the likeliest first.
  /// Chip families that its OpDef names and its sources serve; the default first.
  std::vector<std::string> families{};
  std::vector<PassedOverFamily> unserved_families{};
  std::vector<std::string> tiled_types{};  ///< Those of `op_types` that its own sources give a tiling function.
  std::vector<DirectOperator>
      direct{};  ///< Set if the folder registers nothing, and its kernels are launched directly.

  /// Whether it is a `main` with sizes of its own, which takes no input.
  bool IsProgram() const { return !direct.empty() && direct[0].binding.empty(); }
};

/// With an `op_type`, the families are those of that operator alone. Throws InputError if `path` is not an operator's
/// folder.
OperatorFolder InspectOperator(const std::filesystem::path& path, const std::string& op_type = "");

/// A folder that looks like an operator's, by an op_host folder, a cases.json or a tiling source, and is not tested.
struct PassedOver {
  std::filesystem::path folder;
  std::string reason;
};

struct OperatorListing {
  std::vector<std::filesystem::path> operators;  ///< Sorted.
  std::vector<PassedOver> passed_over;           ///< Sorted by folder.
};

/// `path` if it is an operator's folder, else every one under it that has a tiling function. Throws InputError if it
/// is no folder.
OperatorListing ListOperators(const std::filesystem::path& path);

/// The operators of ListOperators.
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

  /// Each of these throws BuildError.
  BuiltOperator Build(const BuildRequest& request);
  BuiltOperator BuildTestProgram(const TestProgramRequest& request);
  /// A worker that can only describe the operator. It leaves out the tiling sources that hold no OpDef and no
  /// InferShape, and so needs no SDK.
  BuiltOperator BuildSignature(const std::filesystem::path& folder, const PlatformProfile& profile,
                               const std::string& op_type = "");

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tilecheck

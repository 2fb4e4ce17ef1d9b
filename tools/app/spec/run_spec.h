// The one value that says what to run. The command line fills it in, every use case reads it, and a finding file, a
// campaign's child and a Slurm task carry it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tilecheck {

/// To add an option, add a member here and a line to SpecFields(). That gives it its flag, saves it in findings,
/// and passes it to campaigns, Slurm tasks and `replay`. A member's default value must mean "not given".
struct RunSpec {
  std::string folder{};  ///< The operator's.
  std::string op_type{};
  /// The run came to this type only because its folder holds several. Case files and properties that name no type
  /// are then not its own, since they were written for the folder's main type.
  bool further_type = false;
  std::string profile{};
  std::vector<std::string> with{};
  std::vector<std::string> defines{};
  std::vector<std::string> include_folders{};
  std::string compile_commands{};
  std::vector<std::string> routes{};
  std::vector<std::string> properties{};
  std::vector<std::string> cases{};  ///< Case files, or folders of them.
  std::string contract{};
  bool writes_contract = false;  ///< The file of `contract` need not exist yet.
  bool no_seeds = false;
  std::string gate{};   ///< "typical", "edge" or "all".
  std::string model{};  ///< A Hugging Face `config.json`.
  std::optional<uint64_t> seed{};
  std::optional<double> timeout_seconds{};
  std::optional<uint64_t> memory_mib{};
  bool no_kernel = false;
  bool require_kernel = false;
  bool show_output = false;
  uint64_t jobs = 0;

  bool operator==(const RunSpec&) const = default;
};

/// Describes one member of RunSpec.
struct SpecField {
  /// Which commands offer the field as a flag.
  enum class Offered : uint8_t {
    kByEveryCommand,
    kByJudges,    ///< The searches, and `run`, `replay` and `diff`.
    kBySearches,  ///< `fuzz`, `check` and `campaign`.
    kByOwnFlag,   ///< A command that takes it declares the flag itself, since the help differs.
  };
  enum class Holds : uint8_t {
    kValue,
    kPaths,
    kProfile,  ///< A chip's name, or a path.
    kLocal,    ///< A setting of this machine, which does not travel.
  };
  using Member =
      std::variant<bool RunSpec::*, uint64_t RunSpec::*, std::optional<uint64_t> RunSpec::*,
                   std::optional<double> RunSpec::*, std::string RunSpec::*, std::vector<std::string> RunSpec::*>;

  std::string key;  ///< In JSON.
  Member member;
  Holds holds = Holds::kValue;
  Offered offered = Offered::kByOwnFlag;
  std::string flag{};
  std::string placeholder{};
  std::string help{};
};

const std::vector<SpecField>& SpecFields();

/// `saved`, with every field that `given` sets taken from `given`.
RunSpec Overridden(RunSpec saved, const RunSpec& given);

/// The spec with each path in it replaced by what `change` makes of it.
RunSpec WithPathsChanged(RunSpec spec,
                         const std::function<std::filesystem::path(const std::filesystem::path&)>& change);

/// The folder that a saved spec's paths are relative to: the top of the git work tree that holds the operator, else
/// the folder of its project file, else the working directory if the operator is under it, else its own folder.
std::filesystem::path ProjectRoot(const std::filesystem::path& operator_folder);

/// `path` relative to `root` if it lies under it, and otherwise as it is.
std::string RelativeTo(const std::filesystem::path& path, const std::filesystem::path& root);

}  // namespace tilecheck

#include "tools/build/host/program_linker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "harness/isolation/installation.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/build/host/depfile.h"
#include "tools/build/host/diagnosis.h"
#include "tools/build/host/symbol_search.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// How many sources are compiled in search of one symbol.
constexpr size_t kTriesPerSymbol = 4;

fs::path DepfileOf(const fs::path& output) { return output.string() + ".d"; }

class Linker {
 public:
  explicit Linker(const LinkJob& job) : job_(job), command_(LinkCommand(job.target)) {
    for (const std::string& flag : job.flags) {
      if (!flag.starts_with("-l") && !flag.starts_with("-L") && !flag.starts_with("-Wl,")) continue;
      command_.push_back(flag);
      has_users_flags_ = true;
    }
  }

  LinkedProgram Run(const std::vector<Source>& sources, const fs::path& program) {
    for (Unit& unit : job_.compiler.Compile(sources, job_.target, job_.scope)) {
      tried_.insert(unit.source.path);
      if (unit.object.empty()) {
        const BuildError error = CompileError(unit, job_.scope, job_.library);
        LeaveOut(std::move(unit), error);
      } else {
        result_.units.push_back(std::move(unit));
      }
    }
    const fs::path partial = program.string() + ".partial";
    for (const fs::path& leftover : {partial, DepfileOf(partial)}) fs::remove_all(leftover);
    for (auto missing = Link(partial); !missing.empty(); missing = Link(partial)) Supply(missing);
    for (const fs::path& file : ReadDepfile(DepfileOf(partial))) result_.linked[fs::absolute(file)] = FileStamp(file);
    if (fs::is_directory(program)) fs::remove_all(program);
    fs::rename(partial, program);
    return std::move(result_);
  }

 private:
  const Symbols& SymbolsOf(const Unit& unit) {
    const auto [entry, added] = symbols_.try_emplace(unit.object);
    if (added) entry->second = ReadSymbols(unit.object);
    return entry->second;
  }

  bool Defines(const Unit& unit, const std::string& symbol) {
    return !unit.object.empty() && std::ranges::count(SymbolsOf(unit).defined, symbol) != 0;
  }

  void LeaveOut(Unit unit, const BuildError& error) {
    if (unit.source.role != Role::kSignature) throw BuildError(error);
    result_.notes.push_back(
        fmt::format("built without {} ({}): {}", unit.source.path.filename().string(), error.Cause(), error.what()));
    result_.left_out.push_back(std::move(unit));
  }

  /// A folder may keep a copy of its InferShape under an older name, which its own build never compiles. Of two
  /// optional sources that both define the symbol, this leaves out the one that a repository's build would not look
  /// for.
  bool LeaveOutCopy(const std::string& symbol) {
    std::vector<std::vector<Unit>::iterator> definers;
    for (auto unit = result_.units.begin(); unit != result_.units.end(); ++unit) {
      if (unit->source.role == Role::kSignature && Defines(*unit, symbol)) definers.push_back(unit);
    }
    const auto has_usual_name = [](const auto& unit) {
      return unit->source.path.stem().string().ends_with("_infershape");
    };
    if (definers.size() != 2 || has_usual_name(definers[0]) == has_usual_name(definers[1])) return false;
    if (has_usual_name(definers[1])) std::swap(definers[0], definers[1]);
    const BuildError error(
        "duplicate symbol",
        fmt::format("{} also defines {}", definers[0]->source.path.filename().string(), Demangle(symbol)));
    LeaveOut(std::move(*definers[1]), error);
    result_.units.erase(definers[1]);
    return true;
  }

  /// Returns the undefined symbols.
  std::vector<std::string> Link(const fs::path& output) {
    // The first copy of an inline function is the one that is kept, and the instrumented one must be.
    std::ranges::stable_sort(result_.units, {}, [](const Unit& unit) { return unit.source.role != Role::kTiling; });
    Arguments command = {command_.front(), "-o", output, "-Xlinker", "--dependency-file=" + DepfileOf(output).string()};
    for (const Unit& unit : result_.units) command.push_back(unit.object);
    command.insert(command.end(), command_.begin() + 1, command_.end());
    const CommandResult result = RunCommand({.arguments = command, .environment = {"LC_ALL=C"}});
    if (result.termination.Succeeded()) return {};
    std::vector<std::string> missing;
    for (const std::string& line : Split(result.err, '\n')) {
      const std::string symbol = line.substr(line.rfind(' ') + 1);
      if (line.find("error: undefined ") != std::string::npos) missing.push_back(symbol);
      if (line.find("error: duplicate symbol") != std::string::npos && LeaveOutCopy(symbol)) return Link(output);
    }
    if (!missing.empty()) return missing;
    std::string errors = result.err;
    for (const Unit& unit : result_.units) {
      const std::string& object = unit.object.native();
      for (size_t at = errors.find(object); at != std::string::npos; at = errors.find(object, at + 1)) {
        errors.replace(at, object.size(), unit.source.path.native());
      }
    }
    constexpr size_t kShownLines = 8;
    std::vector<std::string> lines = Split(errors, '\n');
    lines.resize(std::min(lines.size(), kShownLines));
    // Without a symbol to name, the linker can only have failed on a library, and the user has given none.
    if (errors.find("symbol") == std::string::npos && !has_users_flags_)
      throw ToolchainError(fmt::format("the linker failed:\n{}", fmt::join(lines, "\n")));
    throw BuildError(errors.find("duplicate symbol") == std::string::npos ? "link error" : "duplicate symbol",
                     fmt::format("{} does not link:\n{}", job_.op.path.string(), fmt::join(lines, "\n")));
  }

  /// The first unit that refers to the symbol, preferring one that cannot be left out.
  std::vector<Unit>::iterator UserOf(const std::string& symbol) {
    auto found = result_.units.end();
    for (auto unit = result_.units.begin(); unit != result_.units.end(); ++unit) {
      if (std::ranges::count(SymbolsOf(*unit).undefined, symbol) == 0) continue;
      if (found == result_.units.end() || found->source.role == Role::kSignature) found = unit;
    }
    if (found != result_.units.end()) return found;
    throw ToolchainError(fmt::format("tilecheck's own libraries need {}, which no library has", Demangle(symbol)));
  }

  /// Adds the source that defines the symbol. Failing that, `obstacle` says why a likely one did not compile.
  bool Draw(const std::string& symbol, std::optional<BuildError>& obstacle) {
    std::set<std::string> included;
    for (const Unit& unit : result_.units) {
      for (const fs::path& file : unit.headers.files) included.insert(file.stem());
    }
    const bool is_optional = UserOf(symbol)->source.role == Role::kSignature;
    size_t tries = 0;
    for (Source source : CandidateSources(symbol, job_.op, job_.target, job_.scope, included, job_.library)) {
      if (tried_.contains(source.path)) continue;
      if (++tries > kTriesPerSymbol) break;
      if (is_optional && !job_.library.File(source.path).Has(Registers::kTiling)) source.role = Role::kSignature;
      Unit unit = std::move(job_.compiler.Compile({source}, job_.target, job_.scope).front());
      if (Defines(unit, symbol)) {
        tried_.insert(source.path);
        result_.units.push_back(std::move(unit));
        return true;
      }
      if (unit.object.empty() && !obstacle) obstacle = CompileError(unit, job_.scope, job_.library);
      result_.left_out.push_back(std::move(unit));
    }
    return false;
  }

  /// Draws in or leaves out at least one unit, or throws.
  void Supply(const std::vector<std::string>& missing) {
    const auto known = static_cast<ptrdiff_t>(result_.units.size());
    std::vector<std::string> unmet;
    std::optional<BuildError> obstacle;
    for (const std::string& symbol : missing) {
      const auto supplies = [&](const Unit& unit) { return Defines(unit, symbol); };
      if (std::any_of(result_.units.begin() + known, result_.units.end(), supplies)) continue;
      std::optional<BuildError> own_obstacle;
      if (Draw(symbol, own_obstacle)) continue;
      if (unmet.empty()) obstacle = own_obstacle;
      unmet.push_back(symbol);
    }
    // A source drawn for one symbol may define another in a way that its text does not show.
    if (std::ssize(result_.units) > known) return;
    const auto user = UserOf(unmet.front());
    std::erase_if(unmet, [&](const std::string& symbol) { return UserOf(symbol) != user; });
    const BuildError error = obstacle ? *obstacle : MissingSymbolError(unmet, *user, job_.scope, job_.library);
    LeaveOut(std::move(*user), error);
    result_.units.erase(user);
  }

  const LinkJob& job_;
  Arguments command_;
  bool has_users_flags_ = false;
  LinkedProgram result_;
  std::set<fs::path> tried_;
  std::map<fs::path, Symbols> symbols_;
};

}  // namespace

LinkedProgram LinkProgram(const LinkJob& job, const std::vector<Source>& sources, const fs::path& program) {
  return Linker(job).Run(sources, program);
}

}  // namespace tilecheck

#include "tools/builder/object_compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/builder/build_cache.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

bool ContainsAny(const std::string& text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

/// The prerequisites of a Makefile rule.
Paths ReadDepfile(const fs::path& path) {
  const std::string text = ReadFile(path);
  Paths files;
  std::string name;
  for (size_t at = text.find(':') + 1; at < text.size(); ++at) {
    const std::string_view pair = std::string_view(text).substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      name += text[++at];
    } else if (pair != "\\\n" && text[at] != ' ' && text[at] != '\n') {
      name += text[at];
    } else if (!name.empty()) {
      files.emplace_back(std::exchange(name, ""));
    }
  }
  return files;
}

bool ListsSystemHeader(const std::string& line) { return ContainsAny(line, {" /usr/include/", " /usr/lib/"}); }

/// A line for each dependency that the scan did not see: its stamp, a space and its path.
std::string ListUnscanned(const fs::path& depfile, const HeaderPlan& headers, const SearchScope& scope) {
  std::string lines;
  for (const fs::path& written : ReadDepfile(depfile)) {
    const fs::path file = fs::weakly_canonical(written);
    if (IsUnder(file, scope.cache) || std::ranges::count(headers.files, file) != 0) continue;
    lines += fmt::format("{} {}\n", FileStamp(file), file.string());
  }
  return lines;
}

/// Fills in `unit.unscanned` and returns true if the list exists and none of its files has changed.
bool ReadUnscanned(const fs::path& list, Unit& unit) {
  if (!fs::exists(list)) return false;
  unit.unscanned.clear();
  for (const std::string& line : Split(ReadFile(list), '\n')) {
    unit.unscanned[line.substr(line.find(' ') + 1)] = line.substr(0, line.find(' '));
  }
  return std::ranges::all_of(unit.unscanned, [](const auto& file) { return FileStamp(file.first) == file.second; });
}

}  // namespace

ObjectCompiler::ObjectCompiler(const BuildSettings& settings, SourceLibrary& library)
    : settings_(settings),
      library_(library),
      jobs_(settings.jobs != 0 ? settings.jobs : std::max(1U, std::thread::hardware_concurrency())),
      slots_(jobs_) {}

std::string ObjectCompiler::Run(const Arguments& command, const std::string& what) {
  slots_.acquire();
  const auto release = [](std::counting_semaphore<>* slots) { slots->release(); };
  const std::unique_ptr<std::counting_semaphore<>, decltype(release)> slot(&slots_);
  if (settings_.progress) {
    const std::scoped_lock lock(progress_mutex_);
    settings_.progress("compiling " + what);
  }
  const CommandResult result = RunCommand({.arguments = command, .environment = {"LC_ALL=C"}});
  if (result.termination.Succeeded()) return "";
  if (result.termination.exit_code != 1 || result.err.empty() ||
      ContainsAny(result.err, {"No space left", "signal terminated", "out of memory", "memory exhausted"})) {
    throw HarnessError(
        fmt::format("{} {} on {}:\n{}", command.front(), result.termination.ToString(), what, result.err));
  }
  return result.err;
}

Arguments ObjectCompiler::Precompile(const Recipe& recipe, const SearchScope& scope) {
  Arguments command = recipe.command;
  Append(command, {"-I" + (scope.own / "first").string(), "-I" + (scope.own / "include").string()});
  std::string system_stamps = FileStamp(command.front());
  for (const fs::path& folder : scope.system_folders) system_stamps += FileStamp(folder);
  const fs::path folder = scope.cache / "preludes" / HashOf({HashOf(command), recipe.prelude, system_stamps});
  // Given `-include prelude.h`, both compilers take the prelude.h.gch beside it.
  const fs::path header = folder / "prelude.h";
  const FolderLock lock(folder);
  if (!fs::exists(folder / "prelude.h.gch")) {
    WriteFileAtomically(header, fmt::format("#include \"{}\"\n", recipe.prelude));
    Append(command, {"-xc++-header", header, "-o", folder / "partial"});
    if (const std::string errors = Run(command, "the common headers"); !errors.empty()) {
      throw BuildError("compiler flags", "tilecheck's headers do not compile; check the extra flags:\n" + errors);
    }
    fs::rename(folder / "partial", folder / "prelude.h.gch");
  }
  return {"-include", header};
}

Unit ObjectCompiler::CompileOne(const Source& source, const BuildRequest& request, const SearchScope& operator_scope) {
  SearchScope scope = operator_scope;
  if (source.role == Role::kProperty) scope.own = StoreOwnHeaders(scope.cache, OwnHeaders::kCannAndProperties);
  Recipe recipe = RecipeFor(request, source.role);
  Append(recipe.command, settings_.flags);
  Unit unit{source, PlanHeaders(source.path, scope.own / "include" / recipe.prelude, scope, library_)};
  // Only the few sources that ask for the chip's name are compiled once per chip.
  if (std::ranges::any_of(unit.headers.files,
                          [&](const fs::path& file) { return library_.File(file).Mentions("BUILD_SOC_VERSION"); })) {
    recipe.source_only.push_back("-DBUILD_SOC_VERSION=" + request.profile.Family());
  }
  const std::string key = HashOf({CompilerStamp(recipe.command.front()), HashOf(recipe.command),
                                  HashOf(recipe.source_only), source.path, unit.headers.fingerprint});
  const fs::path folder = scope.cache / "objects" / (SafeFileName(source.path.stem().native()) + "-" + key);
  const fs::path object = folder / "unit.o";
  const FolderLock lock(folder);
  if (fs::exists(folder / "errors")) {
    unit.errors = ReadFile(folder / "errors");
    return unit;
  }
  if (!ReadUnscanned(folder / "unscanned", unit) || !fs::exists(object)) {
    fs::remove(folder / "unscanned");
    const auto compile = [&](const Arguments& prelude) {
      Arguments command = recipe.command;
      for (const Arguments& flags : {prelude, recipe.source_only, unit.headers.flags}) Append(command, flags);
      Append(command, {"-MD", "-MF", folder / "unit.d", "-MT", "unit", "-c", source.path, "-o", object});
      return Run(command, Branch(source.path, scope.root));
    };
    unit.errors = compile(Precompile(recipe, scope));
    // The prelude declares more than the source asked for, which may clash with a name of its own.
    if (ContainsAny(unit.errors, {"redefinition", "ambiguous", "conflict", "redeclared"}) && compile({}).empty()) {
      unit.errors.clear();
    }
    // The key names the text that was scanned. If a file was saved since, the compiler may have read another.
    for (const fs::path& file : unit.headers.files) {
      if (FileStamp(file) == library_.Stamp(file) || ContentHash(ReadFile(file)) == library_.File(file).Hash())
        continue;
      throw HarnessError(fmt::format("{} changed during the build; run the command again", file.string()));
    }
    if (!unit.errors.empty()) {
      if (fs::exists(folder / "unit.d") &&
          std::ranges::all_of(Split(ListUnscanned(folder / "unit.d", unit.headers, scope), '\n'), ListsSystemHeader)) {
        WriteFileAtomically(folder / "errors", unit.errors);
      }
      return unit;
    }
    WriteFileAtomically(folder / "unscanned", ListUnscanned(folder / "unit.d", unit.headers, scope));
    ReadUnscanned(folder / "unscanned", unit);
  }
  unit.object = object;
  return unit;
}

std::vector<Unit> ObjectCompiler::Compile(const std::vector<Source>& sources, const BuildRequest& request,
                                          const SearchScope& scope) {
  std::vector<Unit> units(sources.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < sources.size(); i = next++) units[i] = CompileOne(sources[i], request, scope);
  };
  std::vector<std::future<void>> threads;
  while (threads.size() < std::min<size_t>(jobs_, sources.size()))
    threads.push_back(std::async(std::launch::async, work));
  for (std::future<void>& thread : threads) thread.get();
  return units;
}

}  // namespace tilecheck

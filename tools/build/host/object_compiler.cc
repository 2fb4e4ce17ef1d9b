#include "tools/build/host/object_compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/binary_codec.h"
#include "harness/model/fields.h"
#include "harness/model/names.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/cache_use.h"
#include "tools/build/host/compiler_flags.h"
#include "tools/build/host/depfile.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

bool ContainsAny(const std::string& text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string::npos; });
}

/// The right to run one process, for as long as it lives.
class Slot {
 public:
  explicit Slot(std::counting_semaphore<>& slots) : slots_(slots) { slots_.acquire(); }
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() { slots_.release(); }

 private:
  std::counting_semaphore<>& slots_;
};

/// What the cache knows of one run of the compiler. An entry's name covers the inputs that the header search saw.
struct CompileRecord {
  Stamps unscanned{};      ///< The other inputs.
  std::string products{};  ///< The hash of the files that it wrote.
  std::string errors{};

  TILECHECK_FIELDS(unscanned, products, errors)
};

std::string HashOfProducts(const fs::path& product) {
  // g++ writes the notes for line coverage beside the object.
  return ProductHash(product) + ProductHash(fs::path(product).replace_extension(".gcno"));
}

/// The record beside `product`, unless an input has changed or anything is damaged.
std::optional<CompileRecord> ValidRecord(const fs::path& product) {
  const std::optional<std::string> bytes = ReadRecord(product.parent_path() / "record");
  if (!bytes) return std::nullopt;
  auto record = Decode<CompileRecord>(*bytes);
  if (!AreCurrent(record.unscanned) || record.products != HashOfProducts(product)) return std::nullopt;
  return record;
}

void ForgetProducts(const fs::path& folder) {
  for (const fs::path& file : Paths(fs::directory_iterator(folder), {})) {
    if (file.filename() != ".lock") fs::remove_all(file);
  }
}

/// The files that the compiler read and the header search did not see: the system's, and those that a macro or a flag
/// names. A header of the user's among them may later be hidden by a namesake in another folder that the compiler
/// searches, so each such place is listed too.
Stamps ListUnscanned(const fs::path& depfile, const HeaderPlan& headers, const SearchScope& scope) {
  const std::set<fs::path> scanned(headers.files.begin(), headers.files.end());
  std::set<fs::path> searched(headers.folders.begin(), headers.folders.end());
  Paths users_headers;
  Stamps stamps;
  for (const fs::path& written : ReadDepfile(depfile)) {
    const fs::path file = fs::weakly_canonical(written);
    if (IsUnder(file, scope.cache)) continue;
    const bool is_system =
        std::ranges::any_of(scope.system_folders, [&](const fs::path& folder) { return IsUnder(file, folder); });
    if (!is_system) searched.insert(fs::absolute(written).parent_path());
    if (scanned.contains(file)) continue;
    stamps[fs::absolute(written)] = FileStamp(file);
    if (!is_system) users_headers.push_back(fs::absolute(written));
  }
  for (const fs::path& header : users_headers) {
    for (const fs::path& found_in : searched) {
      if (!IsUnder(header, found_in)) continue;
      for (const fs::path& folder : searched) {
        const fs::path namesake = folder / Branch(header, found_in);
        if (!IsUnder(folder, scope.cache)) stamps[namesake] = FileStamp(namesake);
      }
    }
  }
  return stamps;
}

}  // namespace

ObjectCompiler::ObjectCompiler(const BuildSettings& settings, SourceLibrary& library)
    : settings_(settings),
      library_(library),
      jobs_(settings.jobs != 0 ? settings.jobs : std::max(1U, std::thread::hardware_concurrency())),
      slots_(jobs_) {}

std::future<void> ObjectCompiler::StartBeside(const std::function<void()>& work) {
  if (jobs_ == 1 || !work) return {};
  return std::async(std::launch::async, [this, work] {
    const Slot slot(slots_);
    work();
  });
}

std::string ObjectCompiler::Run(const Arguments& command, const std::string& what) {
  const Slot slot(slots_);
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

ObjectCompiler::Prelude ObjectCompiler::Precompile(const Recipe& recipe, const SearchScope& scope) {
  Arguments command = recipe.command;
  Append(command, {"-I" + (scope.own / "first").string(), "-I" + (scope.own / "include").string()});
  std::string system_stamps = CompilerStamp(command.front());
  for (const fs::path& folder : scope.system_folders) system_stamps += FileStamp(folder);
  const fs::path folder = scope.cache / "preludes" / HashOf({HashOf(command), recipe.prelude, system_stamps});
  // Given `-include prelude.h`, both compilers take the prelude.h.gch beside it.
  const fs::path header = folder / "prelude.h";
  const fs::path product = folder / "prelude.h.gch";
  UseCacheEntry(folder);
  const FolderLock lock(folder);
  if (const std::scoped_lock guard(preludes_mutex_); preludes_.contains(folder)) return preludes_[folder];

  RestoreFile(header, fmt::format("#include \"{}\"\n", recipe.prelude));
  std::optional<CompileRecord> record = ValidRecord(product);
  if (!record) {
    for (const char* name : {"partial", "prelude.d"}) fs::remove_all(folder / name);
    Append(command,
           {"-MD", "-MF", folder / "prelude.d", "-MT", "unit", "-c", "-xc++-header", header, "-o", folder / "partial"});
    if (const std::string errors = Run(command, "the common headers"); !errors.empty()) {
      if (settings_.flags.empty()) throw ToolchainError("tilecheck's own headers do not compile:\n" + errors);
      throw BuildError(
          "compiler flags",
          "tilecheck's headers do not compile; check the extra flags, or else run `tilecheck doctor`:\n" + errors);
    }
    if (fs::is_directory(product)) fs::remove_all(product);
    fs::rename(folder / "partial", product);
    record = {.products = HashOfProducts(product)};
    // Our own headers count too: clang refuses a precompiled header if one of them has been written again.
    for (const fs::path& file : ReadDepfile(folder / "prelude.d"))
      record->unscanned[fs::absolute(file)] = FileStamp(file);
    WriteRecord(folder / "record", Encode(*record));
  }
  std::erase_if(record->unscanned, [&](const auto& file) { return IsUnder(file.first, scope.cache); });
  const std::scoped_lock guard(preludes_mutex_);
  return preludes_[folder] = {header, std::move(record->unscanned)};
}

void ObjectCompiler::CompileAnew(const Recipe& recipe, const SearchScope& scope, const fs::path& object, Unit& unit) {
  const fs::path folder = object.parent_path();
  const auto compile = [&](const Arguments& prelude) {
    ForgetProducts(folder);
    Arguments command = recipe.command;
    for (const Arguments& flags : {prelude, recipe.source_only, unit.headers.flags}) Append(command, flags);
    if (!recipe.coverage_ignorelist.empty())
      command.push_back("-fsanitize-coverage-ignorelist=" +
                        (scope.own / "include" / recipe.coverage_ignorelist).string());
    Append(command, {"-MD", "-MF", folder / "unit.d", "-MT", "unit", "-c", unit.source.path, "-o", object});
    return Run(command, Branch(unit.source.path, scope.root));
  };
  const Prelude prelude = Precompile(recipe, scope);
  unit.errors = compile({"-include", prelude.header});
  // The prelude declares more than the source asked for, which may clash with a name of its own.
  if (ContainsAny(unit.errors, {"redefinition", "ambiguous", "conflict", "redeclared"}) && compile({}).empty()) {
    unit.errors.clear();
  }
  // The key names the text that was scanned. If a file was saved since, the compiler may have read another.
  for (const fs::path& file : unit.headers.files) {
    if (FileStamp(file) == library_.Stamp(file) || ContentHash(ReadFile(file)) == library_.File(file).Hash()) continue;
    throw HarnessError(fmt::format("{} changed during the build; run the command again", file.string()));
  }
  // A compiler that misses a header does not list what it read.
  unit.inputs_known = fs::exists(folder / "unit.d");
  if (!unit.inputs_known) return;
  unit.unscanned = ListUnscanned(folder / "unit.d", unit.headers, scope);
  unit.unscanned.insert(prelude.inputs.begin(), prelude.inputs.end());
  WriteRecord(folder / "record", Encode(CompileRecord{unit.unscanned, HashOfProducts(object), unit.errors}));
}

Unit ObjectCompiler::CompileOne(const Source& source, const ProgramTarget& target, const SearchScope& operator_scope) {
  std::optional<SearchScope> own_scope;
  if (source.role == Role::kProperty || (operator_scope.view_flags && !source.is_viewed)) {
    own_scope.emplace(operator_scope).view_flags.reset();
    if (source.role == Role::kProperty)
      own_scope->own = StoreOwnHeaders(operator_scope.cache, OwnHeaders::kCannAndProperties);
  }
  const SearchScope& scope = own_scope ? *own_scope : operator_scope;
  Recipe recipe = RecipeFor(target.flavour, source.role);
  if (source.is_viewed) {
    recipe.prelude = kDirectPrelude;
    // The device's compiler defines it on its pass for the host.
    recipe.source_only.emplace_back("-D__NPU_HOST__");
  }
  Append(recipe.command, settings_.flags);
  Unit unit{source, PlanHeaders(source.path, scope.own / "include" / recipe.prelude, scope, library_)};
  // The project's build overrules our defaults, and the user overrules both.
  for (const std::string& definition : unit.headers.definitions) recipe.source_only.push_back("-D" + definition);
  // Only the few sources that ask for the chip's name are compiled once per chip.
  if (std::ranges::any_of(unit.headers.files,
                          [&](const fs::path& file) { return library_.File(file).Mentions("BUILD_SOC_VERSION"); })) {
    recipe.source_only.push_back("-DBUILD_SOC_VERSION=" + target.profile.Family());
  }
  for (const std::string& definition : Definitions(settings_.flags)) recipe.source_only.push_back("-D" + definition);
  const std::string key = HashOf({CompilerStamp(recipe.command.front()), HashOf(recipe.command),
                                  HashOf(recipe.source_only), source.path, unit.headers.fingerprint});
  const fs::path folder = scope.cache / "objects" / (SafeFileName(source.path.stem().native()) + "-" + key);
  const fs::path object = folder / "unit.o";
  UseCacheEntry(folder);
  const FolderLock lock(folder);
  if (std::optional<CompileRecord> record = ValidRecord(object)) {
    unit.unscanned = std::move(record->unscanned);
    unit.errors = std::move(record->errors);
  } else {
    CompileAnew(recipe, scope, object, unit);
  }
  if (unit.errors.empty()) unit.object = object;
  return unit;
}

std::vector<Unit> ObjectCompiler::Compile(const std::vector<Source>& sources, const ProgramTarget& target,
                                          const SearchScope& scope) {
  std::vector<Unit> units(sources.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < sources.size(); i = next++) units[i] = CompileOne(sources[i], target, scope);
  };
  std::vector<std::future<void>> threads;
  while (threads.size() < std::min<size_t>(jobs_, sources.size()))
    threads.push_back(std::async(std::launch::async, work));
  for (std::future<void>& thread : threads) thread.get();
  return units;
}

}  // namespace tilecheck

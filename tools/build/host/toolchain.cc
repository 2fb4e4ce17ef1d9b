#include "tools/build/host/toolchain.h"

#include <fmt/format.h>

#include <cstdlib>

#include "harness/files/text_file.h"
#include "harness/isolation/clang.h"
#include "harness/model/names.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_use.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// Existing test suites use extensions that only g++ accepts, and coverage is compared with theirs.
bool UsesGcc(Flavour flavour) { return flavour == Flavour::kPlain || flavour == Flavour::kCoverage; }

bool LinksSanitizers(Flavour flavour) { return flavour == Flavour::kSanitized || flavour == Flavour::kPatterned; }

/// The conda environment that the compiler belongs to, or an empty path. Its libraries are in none of the system's
/// folders, and a compiler only looks for them there once the environment is activated.
fs::path EnvironmentOf(const fs::path& compiler) {
  const fs::path prefix = fs::canonical(compiler).parent_path().parent_path();
  return IsCondaEnvironment(prefix) ? prefix : fs::path();
}

Arguments CompilerCommand(Flavour flavour) {
  Arguments command = {CompilerPath(flavour)};
  if (const fs::path environment = EnvironmentOf(command[0]); !environment.empty())
    Append(command, {"-isystem", environment / "include"});
  return command;
}

}  // namespace

void Append(Arguments& arguments, const Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

std::string HashOf(const Arguments& arguments) {
  std::string all;
  for (const std::string& argument : arguments) all += argument + '\0';
  return ContentHash(all);
}

fs::path CompilerPath(Flavour flavour) { return UsesGcc(flavour) ? RequireProgram("g++") : FindClang().program; }

fs::path GcovPath() {
  // gcov reads only the notes of its own release, and is named like it: x86_64-linux-gnu-gcov-12.
  fs::path beside = fs::canonical(CompilerPath(Flavour::kCoverage));
  std::string name = beside.filename();
  if (const size_t at = name.rfind("g++"); at != std::string::npos) {
    if (IsProgram(beside.replace_filename(name.replace(at, 3, "gcov")))) return beside;
  }
  return RequireProgram("gcov");
}

std::string CompilerStamp(const fs::path& compiler) {
  std::string stamp = FileStamp(compiler);
  for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) {
    if (const char* folders = std::getenv(name)) stamp += fmt::format(" {}={}", name, folders);
  }
  return stamp;
}

Recipe RecipeFor(Flavour flavour, Role role) {
  // Only tiling is compiled a second time.
  if (flavour == Flavour::kPatterned && role != Role::kTiling) return RecipeFor(Flavour::kSanitized, role);
  const bool is_test = role == Role::kTest || role == Role::kTestSupport;
  Recipe recipe{.command = CompilerCommand(flavour),
                .source_only = {"-DOP_SUBMOD_NAME=\"OPS\"", "-DOPS_UTILS_LOG_SUB_MOD_NAME=\"OP_TILING\"", "-DLOG_CPP",
                                "-DNN_ENABLE_DLOPEN_LEGACY"},
                .prelude = is_test                   ? "tools/runners/gtest/test_prelude.h"
                           : role == Role::kProperty ? "tilecheck/property.h"
                                                     : "fakers/host/prelude.h"};
  Append(recipe.command, {role == Role::kProperty ? "-std=gnu++20" : "-std=gnu++17", "-fno-pie", "-fno-strict-aliasing",
                          "-ffunction-sections", "-fdata-sections", "-fno-omit-frame-pointer"});
  if (role == Role::kProperty) recipe.source_only.emplace_back("-DFMT_HEADER_ONLY");
  // Without these, aarch64 would round a*b+c once and not twice, and give another plan than x86-64.
  Append(recipe.command, {"-ffp-contract=off", "-fsigned-char"});
  if (UsesGcc(flavour)) {
    Append(recipe.command, {"-O0", "-w", "-fmax-errors=5", "-fdiagnostics-plain-output"});
    recipe.source_only.emplace_back("-DASCEND_OPTILING_UT");
    if (is_test) {
      recipe.command.emplace_back("-fno-access-control");
      recipe.source_only.emplace_back("-Dmain=replaced_main");
    }
    if (role == Role::kTiling) {
      recipe.source_only.emplace_back("-ftrivial-auto-var-init=zero");
      recipe.command.emplace_back("-g");
      if (flavour == Flavour::kCoverage) {
        Append(recipe.source_only, {"--coverage", "-fprofile-exclude-files=/include/c\\+\\+/;/share/tilecheck/"});
      }
    }
    return recipe;
  }
  Append(recipe.command,
         {"-Wno-everything", "-ferror-limit=5", "-fno-caret-diagnostics", "-gdwarf-4", "-fno-optimize-sibling-calls",
          flavour == Flavour::kPatterned ? "-ftrivial-auto-var-init=pattern" : "-ftrivial-auto-var-init=zero",
          "-fpch-instantiate-templates"});
  if (flavour == Flavour::kSanitized && (role == Role::kTiling || role == Role::kSignature))
    recipe.coverage_ignorelist = "tools/build/host/coverage_ignorelist.txt";
  if (role != Role::kTiling) {
    Append(recipe.command, {"-O0", "-gline-tables-only"});
    // InferShape often refuses more than tiling does, and the fuzzer must see its way through it.
    // The second flag adds the lines where functions start, by which a hang is named.
    if (role == Role::kSignature && flavour == Flavour::kSanitized)
      Append(recipe.command, {"-fsanitize=fuzzer-no-link,return", "-fdebug-info-for-profiling"});
    // A division by zero does not trap on aarch64.
    if (flavour == Flavour::kSanitized) recipe.command.emplace_back("-fsanitize=integer-divide-by-zero");
  } else if (flavour == Flavour::kOptimised) {
    // A loop that never ends must stay, since this build confirms hangs.
    Append(recipe.command, {"-O2", "-g", "-fstandalone-debug", "-fno-finite-loops"});
  } else if (flavour == Flavour::kPatterned) {
    Append(recipe.command, {"-O0", "-fsanitize-coverage=func,trace-loads"});
  } else {
    Append(recipe.command,
           {"-O0", "-g", "-fstandalone-debug", "-fsanitize-recover=address",
            "-fsanitize=address,fuzzer-no-link,integer-divide-by-zero,signed-integer-overflow,shift-exponent",
            "-fsanitize=array-bounds,null,return,unreachable,float-cast-overflow,implicit-integer-truncation",
            "-fsanitize=unsigned-integer-overflow"});
  }
  return recipe;
}

Paths SystemIncludeFolders(Flavour flavour) {
  Paths folders;
  bool listing = false;
  Arguments command = CompilerCommand(flavour);
  Append(command, {"-E", "-v", "-xc++", "/dev/null"});
  for (const std::string& line : Split(ToolOutput(command), '\n')) {
    if (line.starts_with("End of search list")) break;
    if (listing) folders.emplace_back(Trim(line));
    listing = listing || line.starts_with("#include <...>");
  }
  return folders;
}

Arguments LinkerFlags() {
  // g++ cannot be given the linker's path, only a folder in which it is called ld.lld.
  const fs::path linker = LinkerOf(FindClang());
  const fs::path folder = CacheFolder() / "programs" / ("linker-" + ContentHash(linker.native()));
  UseCacheEntry(folder);
  const FolderLock lock(folder);
  if (std::error_code absent; fs::read_symlink(folder / "ld.lld", absent) != linker) {
    fs::remove_all(folder / "ld.lld");
    fs::create_symlink(linker, folder / "ld.lld");
  }
  return {"-B" + folder.string(), "-fuse-ld=lld"};
}

Paths OwnLibraries(const ProgramTarget& target) {
  const fs::path folder = InstallationFolder() / "lib";
  Paths libraries = {folder / (target.main == ProgramTarget::Main::kWorker ? "libtilecheck_worker_main.a"
                                                                           : "libtilecheck_gtest_main.a")};
  if (LinksSanitizers(target.flavour)) {
    libraries.push_back(folder / "libtilecheck_sanitizer_hooks.a");
    libraries.push_back(folder / "libtilecheck_fuzzer_hooks.a");
  }
  if (target.main == ProgramTarget::Main::kTests) libraries.push_back(folder / "libtilecheck_drop_in.a");
  libraries.push_back(folder / "libtilecheck_runtime.so");
  for (const fs::path& library : libraries) {
    if (!fs::exists(library)) {
      throw HarnessError(fmt::format("{} is missing; build or install all of tilecheck", library.string()));
    }
  }
  return libraries;
}

Arguments LinkCommand(const ProgramTarget& target) {
  const fs::path compiler = CompilerPath(target.flavour);
  // Exporting every symbol would keep every function, and each unused one would demand what it calls.
  Arguments command = {compiler,
                       "-no-pie",
                       "-pthread",
                       "-Wl,--gc-sections,--error-limit=0,--no-demangle,--allow-shlib-undefined,--threads=1",
                       "-Wl,--wrap=getenv,--wrap=secure_getenv,-rpath,$ORIGIN/toolkit/lib64",
                       "-Wl,--whole-archive"};
  Append(command, LinkerFlags());
  const Paths libraries = OwnLibraries(target);
  for (const fs::path& library : libraries) {
    command.push_back(library);
    if (!library.native().ends_with("_hooks.a")) continue;
    for (const std::string& symbol : ReadSymbols(library).defined) {
      constexpr std::string_view kWrap = "__wrap_";
      if (symbol.starts_with(kWrap)) command.push_back("-Wl,--wrap=" + symbol.substr(kWrap.size()));
    }
  }
  command.emplace_back("-Wl,--no-whole-archive");
  Paths library_folders = {libraries.back().parent_path()};
  for (const fs::path& environment : {InstallationFolder() / "lib/tilecheck/environment", EnvironmentOf(compiler)}) {
    if (!environment.empty() && fs::exists(environment)) library_folders.push_back(fs::canonical(environment) / "lib");
  }
  for (const fs::path& folder : library_folders)
    Append(command, {"-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder});
  if (LinksSanitizers(target.flavour))
    Append(command, {"-fsanitize=address,undefined", RuntimeLibraryOf(FindClang(), "fuzzer_no_main")});
  if (target.flavour == Flavour::kCoverage) Append(command, {"--coverage", "-Wl,-u,__gcov_dump"});
  if (target.main == ProgramTarget::Main::kTests) Append(command, {"-lgmock", "-lgtest"});
  command.emplace_back("-ldl");
  return command;
}

Symbols ReadSymbols(const fs::path& file) {
  Symbols symbols;
  // Told the format, nm does not load the compilers' plugins, which takes ten times as long as the rest.
  for (const std::string& line : Split(ToolOutput({RequireProgram("nm"), "--target=elf64-little", "--extern-only",
                                                   "--portability", "--no-sort", file}),
                                       '\n')) {
    const std::vector<std::string> words = Split(line, ' ');
    if (words.size() < 2 || words[1].size() != 1 || words[1] == "w" || words[1] == "v") continue;
    (words[1] == "U" ? symbols.undefined : symbols.defined).push_back(words[0]);
  }
  return symbols;
}

}  // namespace tilecheck

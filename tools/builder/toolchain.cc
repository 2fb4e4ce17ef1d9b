#include "tools/builder/toolchain.h"

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>

#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/builder/build_cache.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// Existing test suites use extensions that only g++ accepts, and coverage is compared with theirs.
bool UsesGcc(Flavour flavour) { return flavour == Flavour::kPlain || flavour == Flavour::kCoverage; }

bool LinksSanitizers(Flavour flavour) { return flavour == Flavour::kSanitized || flavour == Flavour::kPatterned; }

std::string Output(const Arguments& command) {
  const CommandResult result = RunCommand({.arguments = command, .environment = {"LC_ALL=C"}});
  if (!result.termination.Succeeded()) {
    throw HarnessError(fmt::format("{} {}: {}", command.front(), result.termination.ToString(), result.err));
  }
  return result.out + result.err;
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

fs::path CompilerPath(Flavour flavour) {
  const char* name = UsesGcc(flavour) ? "g++" : "clang++-19";
  const char* folders = std::getenv("PATH");
  for (const std::string& folder : Split(folders == nullptr ? "" : folders, ':')) {
    if (const fs::path program = fs::absolute(folder) / name; access(program.c_str(), X_OK) == 0) return program;
  }
  throw HarnessError(fmt::format("{} is not on PATH; install {}", name,
                                 UsesGcc(flavour) ? "g++ and lld" : "clang-19, lld-19 and libclang-rt-19-dev"));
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
  Recipe recipe{
      .command = {CompilerPath(flavour), role == Role::kProperty ? "-std=gnu++20" : "-std=gnu++17", "-fno-pie",
                  "-fno-strict-aliasing", "-ffunction-sections", "-fdata-sections", "-fno-omit-frame-pointer"},
      .source_only = {"-DOP_SUBMOD_NAME=\"OPS\"", "-DOPS_UTILS_LOG_SUB_MOD_NAME=\"OP_TILING\"", "-DLOG_CPP",
                      "-DNN_ENABLE_DLOPEN_LEGACY"},
      .prelude = is_test                   ? "tools/gtest/test_prelude.h"
                 : role == Role::kProperty ? "tilecheck/property.h"
                                           : "fakers/prelude.h"};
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
        Append(recipe.source_only, {"--coverage", "-fprofile-exclude-files=^/usr/include/;/share/tilecheck/"});
      }
    }
    return recipe;
  }
  Append(recipe.command,
         {"-Wno-everything", "-ferror-limit=5", "-fno-caret-diagnostics", "-gdwarf-4", "-fno-optimize-sibling-calls",
          flavour == Flavour::kPatterned ? "-ftrivial-auto-var-init=pattern" : "-ftrivial-auto-var-init=zero",
          "-fpch-instantiate-templates"});
  if (flavour == Flavour::kSanitized && (role == Role::kTiling || role == Role::kSignature))
    recipe.coverage_ignorelist = "tools/builder/coverage_ignorelist.txt";
  if (role != Role::kTiling) {
    Append(recipe.command, {"-O0", "-gline-tables-only"});
    // InferShape often refuses more than tiling does, and the fuzzer must see its way through it.
    // The second flag adds the lines where functions start, by which a hang is named.
    if (role == Role::kSignature && flavour == Flavour::kSanitized)
      Append(recipe.command, {"-fsanitize=fuzzer-no-link,return", "-fdebug-info-for-profiling"});
  } else if (flavour == Flavour::kOptimised) {
    // A loop that never ends must stay, since this build confirms hangs.
    Append(recipe.command, {"-O2", "-g", "-fstandalone-debug", "-fno-finite-loops"});
  } else if (flavour == Flavour::kPatterned) {
    recipe.command.emplace_back("-O0");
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
  for (const std::string& line : Split(Output({CompilerPath(flavour), "-E", "-v", "-xc++", "/dev/null"}), '\n')) {
    if (line.starts_with("End of search list")) break;
    if (listing) folders.push_back(fs::weakly_canonical(line));
    listing = listing || line.starts_with("#include <...>");
  }
  return folders;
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
                       "-fuse-ld=lld",
                       "-no-pie",
                       "-pthread",
                       "-Wl,--gc-sections,--error-limit=0,--no-demangle,--allow-shlib-undefined,--threads=1",
                       "-Wl,--wrap=getenv,--wrap=secure_getenv,-rpath,$ORIGIN/toolkit/lib64",
                       "-Wl,--whole-archive"};
  const Paths libraries = OwnLibraries(target);
  for (const fs::path& library : libraries) {
    command.push_back(library);
    if (!library.native().ends_with("_hooks.a")) continue;
    for (const std::string& symbol : ReadSymbols(library).defined) {
      constexpr std::string_view kWrap = "__wrap_";
      if (symbol.starts_with(kWrap)) command.push_back("-Wl,--wrap=" + symbol.substr(kWrap.size()));
    }
  }
  Append(command, {"-Wl,--no-whole-archive", "-Xlinker", "-rpath", "-Xlinker", libraries.back().parent_path()});
  if (LinksSanitizers(target.flavour)) {
    utsname machine{};
    uname(&machine);
    const std::string query = fmt::format("-print-file-name=libclang_rt.fuzzer_no_main-{}.a", machine.machine);
    Append(command, {"-fsanitize=address,undefined", std::string(Trim(Output({compiler, query})))});
  }
  if (target.flavour == Flavour::kCoverage) Append(command, {"--coverage", "-Wl,-u,__gcov_dump"});
  if (target.main == ProgramTarget::Main::kTests) Append(command, {"-lgmock", "-lgtest"});
  Append(command, {"-lfmt", "-ldl"});
  return command;
}

Symbols ReadSymbols(const fs::path& file) {
  Symbols symbols;
  // Told the format, nm does not load the compilers' plugins, which takes ten times as long as the rest.
  for (const std::string& line :
       Split(Output({"nm", "--target=elf64-little", "--extern-only", "--portability", "--no-sort", file}), '\n')) {
    const std::vector<std::string> words = Split(line, ' ');
    if (words.size() < 2 || words[1].size() != 1 || words[1] == "w" || words[1] == "v") continue;
    (words[1] == "U" ? symbols.undefined : symbols.defined).push_back(words[0]);
  }
  return symbols;
}

}  // namespace tilecheck

#include "harness/isolation/clang.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "harness/isolation/installation.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// Names such as `clang++-19` are tried up to this release. A newer clang is still found under its plain name.
constexpr int kNewestNamedClang = 40;

/// Starting clang takes about as long as checking an operator that is already built, so each answer is kept.
std::string AskClang(const fs::path& program, const std::vector<std::string>& question) {
  static std::mutex mutex;
  static std::map<std::vector<std::string>, std::string> answers;
  std::vector<std::string> command = {program};
  command.insert(command.end(), question.begin(), question.end());
  if (const std::scoped_lock lock(mutex); answers.contains(command)) return answers[command];
  const std::string answer(Trim(ToolOutput(command)));
  const std::scoped_lock lock(mutex);
  return answers[command] = answer;
}

int NumberAfter(std::string_view text, std::string_view mark) {
  const size_t at = text.find(mark);
  int number = 0;
  if (at != std::string_view::npos) std::from_chars(text.data() + at + mark.size(), text.data() + text.size(), number);
  return number;
}

/// 0 if the program is no clang. Packages put the release in the name of the file or of its folder.
int ReleaseOf(const fs::path& program) {
  const fs::path real = fs::canonical(program);
  if (real.filename() == "clang") {
    const int of_folder = NumberAfter(real.parent_path().parent_path().filename().native(), "llvm-");
    if (of_folder != 0) return of_folder;
  }
  const int of_file = NumberAfter(real.filename().native(), "clang-");
  return of_file != 0 ? of_file : NumberAfter(AskClang(program, {"--version"}), "clang version ");
}

/// A clang that only came along with clang-tidy or clangd lacks these.
bool HasItsParts(const Clang& clang) {
  const fs::path folder = fs::canonical(clang.program).parent_path();
  return IsProgram(folder / "llvm-symbolizer") && IsProgram(folder / "lld") &&
         fs::is_directory(folder / fmt::format("../lib/clang/{}/lib", clang.release));
}

std::optional<Clang> BestClangIn(const fs::path& folder) {
  std::vector<Clang> found;
  if (IsProgram(folder / "clang++")) found.push_back({folder / "clang++", ReleaseOf(folder / "clang++")});
  for (int release = kOldestClang; release <= kNewestNamedClang; ++release) {
    const fs::path program = folder / fmt::format("clang++-{}", release);
    if (IsProgram(program)) found.push_back({program, release});
  }
  std::erase_if(found, [](const Clang& clang) { return clang.release < kOldestClang; });
  if (found.empty()) return std::nullopt;
  return std::ranges::max(found, {}, [](const Clang& clang) { return std::pair(HasItsParts(clang), clang.release); });
}

Clang NamedClang(const std::string& name) {
  const fs::path program = name.find('/') == std::string::npos ? FindProgram(name) : fs::absolute(name);
  if (!IsProgram(program)) throw ToolchainError(fmt::format("TILECHECK_CXX is {}, which is not a program", name));
  const int release = ReleaseOf(program);
  if (release >= kOldestClang) return {program, release};
  throw ToolchainError(fmt::format("TILECHECK_CXX is {}, which is {}; it must be clang {} or later", name,
                                   release == 0 ? "not clang" : fmt::format("clang {}", release), kOldestClang));
}

/// The folder of the compiler's own file, which a script or a link may stand for.
fs::path HomeOf(const Clang& clang) { return fs::path(AskClang(clang.program, {"-print-resource-dir"})) / "../../.."; }

/// The first of these names beside the compiler, or with its release at the end, or else as it is.
fs::path ToolOf(const Clang& clang, const std::vector<std::string>& names) {
  std::vector<fs::path> candidates;
  candidates.reserve(3 * names.size());
  for (const std::string& name : names) candidates.push_back((HomeOf(clang) / "bin" / name).lexically_normal());
  for (const std::string& name : names) candidates.push_back(FindProgram(fmt::format("{}-{}", name, clang.release)));
  for (const std::string& name : names) candidates.push_back(FindProgram(name));
  const auto found = std::ranges::find_if(candidates, IsProgram);
  if (found == candidates.end())
    throw ToolchainError(fmt::format("{} has no {}", clang.program.string(), names.back()));
  return *found;
}

}  // namespace

Clang FindClang() {
  if (const char* named = std::getenv("TILECHECK_CXX"); named != nullptr && *named != '\0') return NamedClang(named);
  for (const fs::path& folder : ProgramFolders()) {
    if (const std::optional<Clang> clang = BestClangIn(folder)) return *clang;
  }
  throw ToolchainError(
      fmt::format("no clang++ of release {} or later is on PATH, and TILECHECK_CXX names none", kOldestClang));
}

fs::path LinkerOf(const Clang& clang) { return ToolOf(clang, {"ld.lld", "lld"}); }

fs::path SymbolizerOf(const Clang& clang) { return ToolOf(clang, {"llvm-symbolizer"}); }

fs::path RuntimeLibraryOf(const Clang& clang, const std::string& name) {
  // compiler-rt has two layouts, and the compiler names its library of builtins in the one that is installed.
  const fs::path builtins = AskClang(clang.program, {"--rtlib=compiler-rt", "-print-libgcc-file-name"});
  constexpr std::string_view kBuiltins = "libclang_rt.builtins";
  const std::string ending =
      builtins.filename().string().substr(std::min(kBuiltins.size(), builtins.filename().native().size()));
  fs::path library = builtins.parent_path() / fmt::format("libclang_rt.{}{}", name, ending);
  if (!fs::exists(library))
    throw ToolchainError(fmt::format("{} lacks its runtime library {}", clang.program.string(), library.string()));
  return library;
}

fs::path LlvmLibraryOf(const Clang& clang) {
  // $TILECHECK_LIBLLVM serves a clang that is linked statically, or that runs on another architecture than tilecheck.
  if (const char* named = std::getenv("TILECHECK_LIBLLVM"); named != nullptr && *named != '\0') return named;
  const std::string name = fmt::format("libLLVM-{}.so", clang.release);
  const std::vector<fs::path> candidates = {HomeOf(clang) / "lib" / name, HomeOf(clang) / "lib64" / name,
                                            AskClang(clang.program, {"-print-file-name=" + name})};
  for (const fs::path& library : candidates) {
    if (library.is_absolute() && fs::exists(library.lexically_normal())) return library.lexically_normal();
  }
  throw ToolchainError(fmt::format("{} has no {}, and TILECHECK_LIBLLVM names none", clang.program.string(), name));
}

}  // namespace tilecheck

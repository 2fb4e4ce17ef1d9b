#include "tools/build/host/diagnosis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/model/names.h"
#include "tools/build/host/symbol_search.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kShownItems = 3;
constexpr size_t kShownColumns = 300;

std::string WithRemedy(const SearchScope& scope) {
  return fmt::format(
      "{} with --with DIR: a checkout of opbase for atvoss, of asc-devkit for the tiling API, or a toolkit's include "
      "folder.",
      scope.with.empty() ? "Name the SDK tree that has it" : "None of the trees given has it; add one");
}

bool IsUnknownName(const std::string& error) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"undeclared", "not declared", "not been declared", "unknown type",
                                              "does not name", "no member", "not a member", "no template", "no type",
                                              "namespace", "expected", "incomplete type", "type specifier"},
      [&](std::string_view part) { return error.find(part) != std::string::npos; });
}

/// The library headers that come through --with are likelier to be needed than a stray include.
bool IsAlgorithmLibrary(const AbsentHeader& header) {
  return HasComponent(header.name, {"atvoss", "tiling", "kernel_tiling", "adv_api"});
}

/// The name in capitals that the compiler's error calls unknown; "" if there is none.
std::string UnknownMacro(const std::string& error) {
  const size_t quote = error.find('\'');
  if (quote == std::string::npos || error.find("declared") == std::string::npos) return "";
  const std::string name = error.substr(quote + 1, error.find('\'', quote + 1) - quote - 1);
  return name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string::npos ? name : "";
}

/// "file:line" where a CMake file of the repository has this word, the nearest to `source` first; "" if none has.
std::string PlaceInCMake(const std::string& word, const fs::path& source, const SearchScope& scope,
                         SourceLibrary& library) {
  fs::path nearest;
  for (const auto& [path, stamp] : library.Tree(scope.root).watched) {
    if (!IsCMakeName(path) || !library.Contains(path, word)) continue;
    if (SharedDepth(path, source) > SharedDepth(nearest, source)) nearest = path;
  }
  if (nearest.empty()) return "";
  const std::string_view text = library.Text(nearest);
  return fmt::format("{}:{}", nearest.string(), 1 + std::ranges::count(text.substr(0, text.find(word)), '\n'));
}

}  // namespace

BuildError CompileError(const Unit& unit, const SearchScope& scope, SourceLibrary& library) {
  std::vector<std::string> errors;
  for (const std::string& line : Split(unit.errors, '\n')) {
    if (line.find("error: ") != std::string::npos && errors.size() < kShownItems) {
      errors.push_back(line.substr(0, kShownColumns));
    }
  }
  if (errors.empty()) errors.push_back(unit.errors.substr(0, kShownItems * kShownColumns));
  std::string message = fmt::format("{} does not compile:\n  {}", unit.source.path.string(), fmt::join(errors, "\n  "));
  std::vector<AbsentHeader> absent = unit.headers.absent;
  if (const std::string macro = UnknownMacro(errors.front()); !macro.empty()) {
    const std::string place = PlaceInCMake(macro, unit.source.path, scope, library);
    if (!place.empty() || absent.empty()) {
      return {
          "missing definition " + macro,
          fmt::format(
              "{}\n{} define {}; pass -D {}=VALUE, or name the build's compile_commands.json with --compile-commands.",
              message, place.empty() ? "The project's build may" : place + " may", macro, macro)};
    }
  }
  if (errors.front().find("#error") != std::string::npos || unit.errors.find("error: \"") != std::string::npos) {
    message += "\nIf the project's build defines what this asks for, pass it with -D NAME.";
  }
  if (absent.empty() || !IsUnknownName(errors.front())) return {"compile error", message};

  const fs::path failing = fs::weakly_canonical(errors.front().substr(0, errors.front().find(':')));
  const std::vector<Include> direct =
      fs::is_regular_file(failing) ? library.File(failing).Includes() : std::vector<Include>{};
  std::ranges::stable_sort(absent, std::greater{}, [&](const AbsentHeader& header) {
    return std::pair(IsAlgorithmLibrary(header), std::ranges::count(direct, header.name, &Include::name) != 0);
  });
  for (size_t i = 0; i < std::min(absent.size(), kShownItems); ++i) {
    message += fmt::format("\nmissing header {}, included by {}", absent[i].name, absent[i].includer.string());
  }
  return {"missing header " + absent.front().name, message + "\n" + WithRemedy(scope)};
}

BuildError MissingSymbolError(const std::vector<std::string>& symbols, const Unit& user, const SearchScope& scope,
                              SourceLibrary& library) {
  std::string message = fmt::format("{} does not link: no source defines", user.source.path.string());
  for (size_t i = 0; i < std::min(symbols.size(), kShownItems); ++i) {
    message += "\n  " + Demangle(symbols[i]).substr(0, kShownColumns);
  }
  if (symbols.size() > kShownItems) message += fmt::format("\n  and {} more", symbols.size() - kShownItems);
  std::vector<std::string> name = QualifiedName(symbols.front());
  std::erase(name, "");
  const bool from_legacy = !name.empty() && std::ranges::any_of(user.headers.files, [&](const fs::path& path) {
    const SourceFile& file = library.File(path);
    return file.Mentions("NN_ENABLE_DLOPEN_LEGACY") && file.Mentions(name.back());
  });
  if (from_legacy) {
    return {
        "needs the closed legacy library",
        fmt::format("{}\nIt belongs to libophost_comm_legacy.so, a closed part of the toolkit that tilecheck cannot "
                    "stand in for.",
                    message)};
  }
  return {fmt::format("missing symbol {}", fmt::join(name, "::")),
          message + "\nIf it is the SDK's, tilecheck does not implement it. " + WithRemedy(scope)};
}

}  // namespace tilecheck

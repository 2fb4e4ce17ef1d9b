#include "tools/builder/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/names.h"
#include "tools/builder/symbol_search.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kShownItems = 8;
constexpr size_t kShownColumns = 400;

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

}  // namespace

BuildError CompileError(const Unit& unit, const SearchScope& scope, SourceLibrary& library) {
  std::vector<std::string> errors;
  for (const std::string& line : Split(unit.errors, '\n')) {
    if (line.find("error: ") != std::string::npos && errors.size() < kShownItems) {
      errors.push_back(line.substr(0, kShownColumns));
    }
  }
  if (errors.empty()) errors.push_back(unit.errors);
  std::string message = fmt::format("{} does not compile:\n  {}", unit.source.path.string(), fmt::join(errors, "\n  "));
  std::vector<AbsentHeader> absent = unit.headers.absent;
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
    return {kLegacyLibraryCause,
            fmt::format("{}\nIt belongs to {}.so, a closed part of the toolkit that tilecheck cannot "
                        "stand in for.",
                        message, kLegacyLibrary)};
  }
  return {fmt::format("missing symbol {}", fmt::join(name, "::")),
          message + "\nIf it is the SDK's, tilecheck does not implement it. " + WithRemedy(scope)};
}

}  // namespace tilecheck

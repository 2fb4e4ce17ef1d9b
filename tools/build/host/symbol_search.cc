#include "tools/build/host/symbol_search.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>

#include "harness/model/names.h"
#include "tools/build/host/foreign_sources.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// 2 for a definition with its class named, 1 for one without, 0 for none.
int Evidence(const SourceFile& file, const std::vector<std::string>& name) {
  const std::string owner = name.size() > 1 ? name[name.size() - 2] : "";
  if (name.back().empty()) return file.Code().find(owner + "::") != std::string::npos ? 1 : 0;
  if (!file.Mentions(name.back()) || !file.Defines("", name.back())) return 0;
  if (owner.empty()) return 1;
  if (file.Defines(owner, name.back())) return 2;
  return file.Mentions(owner) ? 1 : 0;
}

bool IsTestSupport(const fs::path& file, const OperatorFolder& op, const SearchScope& scope, SourceLibrary& library) {
  const auto holds_file = [&](const fs::path& folder) { return IsUnder(file, folder); };
  if (std::ranges::none_of(scope.test_support, holds_file) && !IsUnder(file, op.path / "tests")) return false;
  const SourceFile& text = library.File(file);
  return !text.HoldsTests() && !text.Defines("", "main");
}

}  // namespace

std::string Demangle(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         &std::free);
  return text ? text.get() : symbol;
}

std::vector<std::string> QualifiedName(const std::string& symbol) {
  std::string name;
  int depth = 0;
  for (const char c : Demangle(symbol)) {
    if (depth == 0 && (c == '(' || (name.ends_with("operator") && !IsWordCharacter(c)))) break;
    if (c == '<' || c == '[') ++depth;
    if (depth == 0 && c == ' ') name.clear();  // What came before was a return type, or "vtable for".
    if (depth == 0 && (IsWordCharacter(c) || c == ':')) name += c;
    if (c == '>' || c == ']') --depth;
  }
  std::vector<std::string> words = Split(name, ':');
  if (words.empty() || symbol.starts_with("_ZTV") || symbol.starts_with("_ZTI") || symbol.starts_with("_ZTT")) {
    words.emplace_back();
  }
  return words;
}

std::vector<Source> CandidateSources(const std::string& symbol, const OperatorFolder& op, const ProgramTarget& target,
                                     const SearchScope& scope, const std::set<std::string>& included,
                                     SourceLibrary& library) {
  const std::vector<std::string> name = QualifiedName(symbol);
  using Rank = std::tuple<int, bool, bool, bool, size_t>;
  std::vector<std::pair<Rank, Source>> ranked;
  const auto consider = [&](const fs::path& file, Role role, bool in_repository) {
    if (!library.Contains(file, name.back().empty() && name.size() > 1 ? name.end()[-2] : name.back())) return;
    const int evidence = Evidence(library.File(file), name);
    if (evidence == 0) return;
    const bool has_header = included.contains(file.stem());
    const bool tiles = library.File(file).Has(Registers::kTiling);
    // A twin's helper may be shared, but its registration would collide.
    if (in_repository && (tiles || !has_header) && BelongsToTwin(file, op, library)) return;
    const bool fits_chip = !in_repository || !IsForOtherChip(file, op.root, target.profile);
    ranked.emplace_back(Rank(evidence, role == Role::kTestSupport, has_header, fits_chip, SharedDepth(file, op.path)),
                        Source{file, role});
  };
  for (const fs::path& file : SourcesAround(op, library)) {
    if (IsHostSource(file, op.path)) {
      consider(file, Role::kTiling, true);
    } else if (target.main == ProgramTarget::Main::kTests && IsTestSupport(file, op, scope, library)) {
      consider(file, Role::kTestSupport, false);
    }
  }
  // An adapter may lie outside the project whose functions it calls, and reach them through -I.
  Paths trees = scope.with;
  std::ranges::copy_if(scope.user_folders, std::back_inserter(trees),
                       [&](const fs::path& folder) { return !IsUnder(folder, op.root); });
  for (const fs::path& tree : trees) {
    for (const fs::path& file : library.Tree(tree).sources) {
      if (IsHostSource(file, tree)) consider(file, Role::kTiling, false);
    }
  }
  std::ranges::stable_sort(ranked, std::greater{}, &std::pair<Rank, Source>::first);
  std::vector<Source> sources;
  sources.reserve(ranked.size());
  for (auto& [rank, source] : ranked) sources.push_back(std::move(source));
  return sources;
}

}  // namespace tilecheck

#include "tools/app/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "tools/app/stray_files.h"
#include "tools/build/host/source_tree.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

std::optional<OperatorFiles> FilesIfReadable(const RunSpec& spec) {
  try {
    return OperatorFiles(spec);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

struct CaseFilesByType {
  std::string main_type{};
  std::map<std::string, std::vector<std::string>> files{};
};

// Nothing if a file cannot be read or names a type that the folder lacks. Testing the operator then says so.
std::optional<CaseFilesByType> SortCaseFiles(const OperatorFiles& files) {
  const std::vector<std::string>& types = files.Folder().op_types;
  CaseFilesByType sorted{.main_type = types[0]};
  bool some_name_no_type = false;
  try {
    for (const fs::path& path : files.CaseFiles()) {
      const std::string named = ReadCaseFile(path).op;
      const std::string* type = named.empty() ? types.data() : FindType(types, named);
      if (type == nullptr) return std::nullopt;
      some_name_no_type |= named.empty();
      sorted.files[*type].push_back(path);
      sorted.main_type = some_name_no_type ? types[0] : *type;
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  return sorted;
}

Untested UntestedType(const std::string& type, const std::string& reason, bool required = false) {
  return {Untested::What::kOperator, type, reason, required, type};
}

// `listed` holds each folder that was seen, so that paths which overlap give it once.
void AddOperatorsAt(const std::string& path, std::set<fs::path>& listed, OperatorListing& all) {
  const OperatorListing listing = ListOperators(path);
  if (listing.operators.empty()) {
    std::string message = path + ": no operator with a tiling function is in this folder";
    for (const PassedOver& other : listing.passed_over)
      message += fmt::format("\n  {}: {}", ShortPath(other.folder), other.reason);
    throw InputError(message);
  }
  for (const fs::path& folder : listing.operators) {
    if (listed.insert(folder).second) all.operators.push_back(folder);
  }
  std::ranges::copy(listing.passed_over, std::back_inserter(all.passed_over));
}

}  // namespace

std::string SelectedOperator::Title() const {
  return shares_folder ? fmt::format("{} ({})", ShortPath(spec.folder), Type()) : ShortPath(spec.folder);
}

Selection SelectTypes(const RunSpec& spec, const fs::path& golden) {
  Selection as_given{.operators = {{spec, FilesIfReadable(spec)}}};
  const std::optional<OperatorFiles>& files = as_given.operators[0].files;
  if (!files || files->Folder().op_types.size() < 2) return as_given;
  std::vector<std::string> types = files->Folder().op_types;
  if (!spec.op_type.empty()) {
    std::erase(types, files->Type());
    for (const std::string& type : types)
      as_given.not_tested.push_back(UntestedType(type, "--op-type names another type"));
    return as_given;
  }
  std::optional<CaseFilesByType> sorted = SortCaseFiles(*files);
  if (!sorted) return as_given;
  std::erase(types, sorted->main_type);
  types.insert(types.begin(), sorted->main_type);

  Selection selection;
  for (const std::string& type : types) {
    RunSpec one = spec;
    one.op_type = type;
    one.further_type = type != sorted->main_type;
    if (one.further_type) one.properties.clear();
    if (!spec.cases.empty()) one.cases = sorted->files[type];
    const bool has_a_claim = !one.further_type || !sorted->files[type].empty();
    if (!has_a_claim && !spec.cases.empty()) {
      selection.not_tested.push_back(UntestedType(type, "--cases has no case of this type"));
    } else if (!has_a_claim && std::ranges::count(files->Folder().tiled_types, type) == 0) {
      selection.not_tested.push_back(UntestedType(type, "its folder gives this type no tiling function",
                                                  !GoldenFilesOf(*files, type, golden).empty()));
    } else {
      selection.operators.push_back({one, FilesIfReadable(one)});
    }
  }
  for (SelectedOperator& selected : selection.operators) selected.shares_folder = selection.operators.size() > 1;
  return selection;
}

RunSpec SelectMainType(const RunSpec& spec, std::vector<Untested>& not_tested) {
  const Selection selection = SelectTypes(spec);
  std::ranges::copy(selection.not_tested, std::back_inserter(not_tested));
  for (size_t i = 1; i < selection.operators.size(); ++i) {
    const SelectedOperator& other = selection.operators[i];
    not_tested.push_back(UntestedType(other.Type(), "this command takes one type at a time; choose it with --op-type",
                                      !other.files || !other.files->CaseFiles().empty()));
  }
  return selection.operators[0].spec;
}

Selection SelectOperators(const std::vector<std::string>& paths, const std::vector<std::string>& excluded,
                          const RunSpec& spec, const fs::path& golden) {
  OperatorListing all;
  std::set<fs::path> listed;
  for (const std::string& path : paths) AddOperatorsAt(path, listed, all);
  std::vector<fs::path> left_out;
  for (const std::string& path : excluded) {
    if (!fs::is_directory(path)) throw InputError(fmt::format("--exclude {}: not a folder", path));
    left_out.push_back(fs::canonical(path));
  }
  const auto is_excluded = [&](const fs::path& folder) {
    return std::ranges::any_of(left_out, [&](const fs::path& top) { return IsUnder(folder, top); });
  };
  Selection selection;
  size_t folders = 0;
  for (const fs::path& folder : all.operators) {
    if (is_excluded(folder)) {
      selection.not_tested.push_back({Untested::What::kOperator, folder, "--exclude leaves it out"});
      continue;
    }
    ++folders;
    RunSpec one = spec;
    one.folder = folder;
    Selection types = SelectTypes(one, golden);
    std::ranges::move(types.operators, std::back_inserter(selection.operators));
    std::ranges::move(types.not_tested, std::back_inserter(selection.not_tested));
  }
  if (folders == 0) throw InputError("--exclude leaves no operator");
  if (folders > 1 && !spec.cases.empty())
    throw InputError(fmt::format("--cases is for one operator, but the paths hold {}", folders));
  for (const PassedOver& other : all.passed_over) {
    if (!listed.insert(other.folder).second) continue;
    selection.not_tested.push_back({Untested::What::kOperator, other.folder, other.reason,
                                    !is_excluded(other.folder) && HoldsCasesOrGoldens(other.folder)});
  }
  return selection;
}

void ListPassedOverChips(const TestSubject& op, OperatorResult& result) {
  for (const PassedOverChip& chip : op.Chips().passed_over)
    result.LeaveUntested({Untested::What::kChip, chip.name, chip.reason});
}

}  // namespace tilecheck

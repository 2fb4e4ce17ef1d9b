// `tilecheck import`: converts another tool's cases into a case file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <utility>

#include "harness/files/json.h"
#include "tools/app/import_cases.h"
#include "tools/cli/command.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct ImportOptions {
  ImportRequest request;
  CommonOptions common;
};

Json ToJson(const std::vector<RowRemark>& remarks, const std::string& unit, const std::string& text_key) {
  Json list = Json::array();
  for (const RowRemark& remark : remarks)
    list.push_back({{unit, remark.position}, {"name", remark.name}, {text_key, remark.text}});
  return list;
}

// A note or a reason tends to hold for every row, so each is printed once.
void PrintRemarks(const std::string& file, const Imported& imported) {
  for (const auto* remarks : {&imported.disabled, &imported.skipped}) {
    std::map<std::string, size_t> rows;
    for (const RowRemark& row : *remarks) ++rows[row.text];
    for (const RowRemark& row : *remarks) {
      const size_t count = std::exchange(rows[row.text], 0);
      if (count == 0) continue;
      fmt::print("{}: {} {}: left out \"{}\"{}: {}\n", file, imported.unit, row.position, row.name,
                 count == 1 ? "" : fmt::format(" and {} more", count - 1), row.text);
    }
  }
  std::map<std::string, size_t> counts;
  for (const RowRemark& note : imported.notes) ++counts[note.text];
  for (const RowRemark& note : imported.notes) {
    const size_t count = std::exchange(counts[note.text], 0);
    if (count == 0) continue;
    fmt::print("{}: {} {}{}: note: {}\n", file, imported.unit, note.position,
               count == 1 ? "" : fmt::format(" and {} more", count - 1), note.text);
  }
}

Json ToJson(const std::vector<BlockDimComparison>& comparisons) {
  Json list = Json::array();
  for (const BlockDimComparison& one : comparisons) {
    list.push_back({{"name", one.name},
                    {"recorded", one.recorded},
                    {"ours", one.ours ? Json(*one.ours) : Json()},
                    {"agrees", one.Agrees()},
                    {"reason", one.why_none}});
  }
  return list;
}

void PrintLaunches(const Launches& launches, const std::vector<BlockDimComparison>& comparisons,
                   const std::string& profile) {
  constexpr size_t kDifferencesShown = 10;
  fmt::print("launches: {} of this operator, {} of others\n", launches.of_this_operator, launches.of_other_operators);
  for (const auto& [unit, count] : launches.without_tiling) {
    fmt::print("left out {} more of this operator on {}, where tiling is not called\n", count, unit);
  }
  size_t differing = 0;
  for (const BlockDimComparison& one : comparisons) {
    if (one.Agrees() || ++differing > kDifferencesShown) continue;
    fmt::print("{}: the recorded block dim is {}, but {}\n", one.name, fmt::join(one.recorded, " or "),
               one.ours ? fmt::format("ours is {}", *one.ours) : one.why_none);
  }
  if (comparisons.empty()) return;
  fmt::print("block dims agree for {} of {} on {}{}\n", comparisons.size() - differing,
             Counted(comparisons.size(), "case"), profile,
             differing == 0 ? "" : "; the run may have had another chip, version or attribute");
}

RunStatus Run(const ImportOptions& options) {
  TestSubject op(options.common.spec, LocalBackend());
  const auto [type, profile, imported, block_dims] = ImportCases(op, options.request);
  if (options.common.json) {
    fmt::print("{}", FormatJson({{"op", type},
                                 {"profile", profile},
                                 {"imported", imported.cases.size()},
                                 {"skipped", ToJson(imported.skipped, imported.unit, "reason")},
                                 {"disabled", ToJson(imported.disabled, imported.unit, "reason")},
                                 {"notes", ToJson(imported.notes, imported.unit, "note")},
                                 {"without_tiling", imported.launches.value_or(Launches{}).without_tiling},
                                 {"block_dims", ToJson(block_dims)}}));
  } else {
    PrintRemarks(options.request.file, imported);
    if (imported.launches) PrintLaunches(*imported.launches, block_dims, profile);
    fmt::print("{} imported for {}; {} unusable, {} disabled\n", Counted(imported.cases.size(), "case"), profile,
               imported.skipped.size(), imported.disabled.size());
  }
  std::fflush(stdout);
  if (imported.cases.empty()) {
    throw InputError(fmt::format("{}: holds no usable case, so {} is not written{}", options.request.file,
                                 options.request.out,
                                 imported.skipped.empty() ? "" : "; the first reason: " + imported.skipped[0].text));
  }
  return RunStatus::kClean;
}

const SubcommandRegistration kImport([] {
  auto options = std::make_shared<ImportOptions>();
  return Subcommand{
      "import", "Convert rows of sizes, a profiler table, a TTK table, or an ATK or msopst file into cases",
      "  tilecheck import docs/examples/slice_ttk.csv --op cases/slice --out build/slice_cases.json",
      options->common.After({{"FILE",
                              "A table of the contract's sizes, a profiler's or a kernel-level TTK table, or ATK or "
                              "msopst cases if it ends in .json",
                              &options->request.file, true},
                             {"--op", "The operator's folder", &options->common.spec.folder, true, "OP"},
                             {"--out", "The case file to write, or to add to", &options->request.out, true, "FILE"},
                             {"--overwrite", "Replace what --out holds", &options->request.overwrite}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck

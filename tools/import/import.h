// Converts the case files of other tools. docs/import.md has the rules.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/contract/bound_contract.h"
#include "harness/files/json.h"
#include "harness/model/signature.h"
#include "tools/import/unique_names.h"

namespace tilecheck {

/// Something to say about one row of a table, or one entry of a JSON file.
struct RowRemark {
  size_t position = 0;  ///< The line or the entry's number, from 1.
  std::string name{};
  std::string text{};
};

/// What a profiler table holds beside the cases.
struct Launches {
  size_t of_this_operator = 0;
  size_t of_other_operators = 0;
  /// Launches of this operator that ran on another unit than the AI cores, and so had no tiling, by that unit.
  std::map<std::string, size_t> without_tiling{};
  std::vector<std::set<int64_t>> block_dims{};  ///< For each case, those that the device launched it with.
};

/// Every row that has anything in it ends up in `cases`, `disabled` or `skipped`, or is counted in `launches`.
struct Imported {
  std::string unit{};         ///< What positions count: "line" or "entry".
  std::vector<Case> cases{};  ///< With unique names. Each binds, but holds only what its row gave.
  std::vector<RowRemark> disabled{};
  std::vector<RowRemark> skipped{};  ///< Rows that could not be used, with the reason.
  std::vector<RowRemark> notes{};    ///< What was ignored or filled in for rows that were used.
  UniqueNames names{};               ///< Those of `cases`.
  std::optional<Launches> launches{};
};

/// These throw InputError if the text as a whole is not of the format. `family` is the chip that the cases are for.
Imported ImportTtk(std::string_view text, const OpSignature& signature, const std::string& family = "");
Imported ImportMsopst(std::string_view text, const OpSignature& signature);

bool LooksLikeAtk(const Json& document);
/// `document` is an array of ATK's cases.
Imported ImportAtk(const Json& document, const OpSignature& signature);

/// Reads a file that ends in .json by its entries as ATK's or msopst's, and any other by its header as the profiler's,
/// as TTK's, or as rows of the sizes of `contract`. Errors name the file.
Imported ImportFile(const std::filesystem::path& path, const OpSignature& signature, const std::string& family = "",
                    const BoundContract& contract = {});

}  // namespace tilecheck

// Converts the case files of other tools. docs/import.md has the rules.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/signature.h"
#include "tools/import/unique_names.h"

namespace tilecheck {

/// Something to say about one row of a table, or one entry of a JSON file.
struct RowRemark {
  size_t position = 0;  ///< The line or the entry's number, from 1.
  std::string name{};
  std::string text{};
};

/// Every row that has anything in it ends up in `cases`, `disabled` or `skipped`.
struct Imported {
  std::string unit{};         ///< What positions count: "line" or "entry".
  std::vector<Case> cases{};  ///< With unique names. Each binds, but holds only what its row gave.
  std::vector<RowRemark> disabled{};
  std::vector<RowRemark> skipped{};  ///< Rows that could not be used, with the reason.
  std::vector<RowRemark> notes{};    ///< What was ignored or filled in for rows that were used.
  UniqueNames names{};               ///< Those of `cases`.
};

/// These throw InputError if the text as a whole is not of the format. `family` is the chip that the cases are for.
Imported ImportTtk(std::string_view text, const OpSignature& signature, const std::string& family = "");
Imported ImportMsopst(std::string_view text, const OpSignature& signature);

/// Reads a file that ends in .json as msopst's, and any other as TTK's. Errors name the file.
Imported ImportFile(const std::filesystem::path& path, const OpSignature& signature, const std::string& family = "");

}  // namespace tilecheck

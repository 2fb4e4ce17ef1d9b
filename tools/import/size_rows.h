// Reads a table whose header names a contract's sizes and the operator's attributes, and makes a case of each row.
#pragma once

#include <optional>

#include "harness/contract/bound_contract.h"
#include "tools/import/import.h"

namespace tilecheck {

/// Nothing if no row of the text names one of those, so that it is no such table. Throws InputError for a column that
/// names nothing, or that appears twice.
std::optional<Imported> ImportSizeRows(std::string_view text, const BoundContract& contract);

}  // namespace tilecheck

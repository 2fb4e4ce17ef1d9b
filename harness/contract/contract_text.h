// Writes contracts, and adds lines to them. A *line* is a JSON object with some of the keys of a form, such as
// `{"where": ["wanted <= x.shape[-1]"]}`.
#pragma once

#include <string>

#include "harness/contract/contract.h"
#include "harness/files/json.h"

namespace tilecheck {

/// Stands in a line where the user has to put something.
constexpr const char* kToFillIn = "...";

/// The text of a contract's JSON, with one line of text for each tensor, and for each other key of a form that is
/// short.
std::string FormatContract(const Json& document);

/// A contract of these forms. Throws InputError as ParseContract does.
Contract ContractOfForms(const Json& forms, const std::string& op, std::string source);

/// The contract with `line` added to each of its forms. An empty contract gets one form. Conditions are appended. A
/// form that says something else for a key of the line is left as it is. Throws InputError if every form does.
Contract WithLine(const Contract& contract, const Json& line);

/// The contract without its `draft` key.
Contract AsReviewed(const Contract& contract);

/// The contract, in which each tensor without a shape of its own has the one that `declared` gives it.
Contract WithDeclaredShapes(const Contract& contract, const Contract& declared);

}  // namespace tilecheck

// The names that an operator's source gives the dims of its inputs. Two dims of one name are meant to be equal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/contract/relations/relation.h"

namespace tilecheck {

struct DimName {
  Term term{};
  std::string name{};  ///< As FoldName gives it.

  bool operator==(const DimName&) const = default;
};

/// Adds the names in two kinds of text: a shape that is spelled out after an input's name, mostly in a comment or a
/// message (`weight: [experts, hidden]`), and a variable that a dim is read into (`weightHidden =
/// weightShape.GetDim(1)` names it "hidden").
void CollectDimNames(std::string_view source, const OpSignature& signature, std::vector<DimName>& names);

}  // namespace tilecheck

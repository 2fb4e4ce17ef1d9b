// Writes an operator's relations as the shapes, sizes and conditions of a form.
//
// Dims and attributes that are always equal get one name. A tensor of one rank gets a name for each dim. Any other gets
// a group, and a name for its last dim if a relation needs one. What no shape can say becomes a condition.
#pragma once

#include <map>
#include <string>

#include "fuzzers/drafting/draft.h"
#include "harness/files/json.h"

namespace tilecheck {

struct DraftedShapes {
  Json form{};
  /// For each size that may be any positive number so far, a place where it stands.
  std::map<std::string, Term> unlimited{};
};

DraftedShapes DraftShapes(const DraftSources& sources);

}  // namespace tilecheck

// Flattens a type of the DWARF debug information into named fields.
#pragma once

#include <elfutils/libdw.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/model/plan.h"

namespace tilecheck {

struct FlatType {
  std::vector<FieldLayout> fields;
  std::set<std::string> nested_structs;  ///< The names of its members' and bases' types, at any depth.
  bool has_pointer = false;
  bool complete = true;  ///< False if a member's type is only declared.
};

FlatType Flatten(Dwarf_Die type);

/// The type of a variable or member, or what a pointer or array type refers to.
std::optional<Dwarf_Die> TypeOf(Dwarf_Die die);

/// Empty if it has none.
std::string_view NameOf(Dwarf_Die die);

template <class Visit>
void ForEachChild(Dwarf_Die parent, Visit&& visit) {
  Dwarf_Die child;
  if (dwarf_child(&parent, &child) != 0) return;
  do {
    visit(child);
  } while (dwarf_siblingof(&child, &child) == 0);
}

}  // namespace tilecheck

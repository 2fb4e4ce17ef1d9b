// The fields of an operator's plain tiling structs, read from the debug information of the running program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/plan.h"

namespace tilecheck {

/// Reads the debug information, unless that was done. The functions below do it on demand. A program without debug
/// information knows no struct.
void LoadStructLayouts();

/// The fields of T, given `&probe::type_marker<T>`; null if unknown. The result lives as long as the program.
/// A T that is not a struct has one field, "value". Every member of a union is listed.
const std::vector<FieldLayout>* FieldsOfMarker(const void* marker);

/// For data that was copied without a type: the fields of the one outermost struct of this size that has "tiling" in
/// its name and holds no pointer. Null if there is none, or more than one.
const std::vector<FieldLayout>* FieldsOfSize(size_t size);

/// The size of the largest type that has this name, whatever its namespace and its template arguments.
std::optional<size_t> SizeOfStruct(const std::string& name);

}  // namespace tilecheck

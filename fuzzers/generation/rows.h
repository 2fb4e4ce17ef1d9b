// A case seen as rows of integers, so that one mutation or relation serves dims, constants and attributes alike.
#pragma once

#include <vector>

#include "fuzzers/generation/random.h"
#include "harness/model/case.h"

namespace tilecheck {

/// The most elements that a generated constant has.
constexpr int64_t kMaxConstantElements = 4096;

enum class RowKind : uint8_t {
  kShape,        ///< An input's origin shape.
  kOutputShape,  ///< That of an output which is not left to InferShape.
  kConstant,     ///< An input's elements.
  kIntegerAttr,  ///< Always one value.
  kListAttr,
};

struct Row {
  RowKind kind = RowKind::kShape;
  size_t owner = 0;  ///< The index of the port or attribute.
  size_t item = 0;   ///< The index within a dynamic port or a list of lists.
  bool in_list = false;
  Dims values{};
  bool changed = false;  ///< Set it to have StoreRows write the row back.
  bool blamed = false;   ///< The operator's error message names the owner.

  bool IsShape() const { return kind <= RowKind::kOutputShape; }
  bool IsResizable() const { return kind != RowKind::kIntegerAttr; }
  /// The same for this row in every case, and for the items of one list.
  uint64_t Key() const { return KeyOf(kind, owner); }
  uint64_t SlotKey(size_t index) const;
  /// Sets one value, keeping dims from going negative.
  void Set(size_t index, int64_t value);
};

/// One integer of a case.
struct Slot {
  size_t row = 0;
  size_t index = 0;
};

/// Whether an attribute of this name by convention counts the tensors of a dynamic port.
inline bool IsCountName(const std::string& name) { return name == "N" || name.starts_with("num"); }

bool HasListOf(const Case& test_case, int64_t length);

/// An attribute that counts the tensors of a list is no row, since it changes only with the list.
std::vector<Row> RowsOf(const Case& test_case);

/// Writes the changed rows back, keeping each constant's shape and elements in step.
/// Returns false, leaving the case unusable, if a constant or a rank would grow too large.
bool StoreRows(const std::vector<Row>& rows, Case& test_case);

/// Sets the origin shape, and the storage shape that the tensor's format makes of it. A blocked format such as
/// FRACTAL_NZ pads or trims the origin shape to a rank that it can store.
void SetOriginShape(Tensor& tensor, Dims shape);

/// Adds or removes leading dims.
void FitRank(Dims& shape, size_t rank);

}  // namespace tilecheck

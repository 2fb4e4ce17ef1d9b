// A case seen as lists of integers: each shape, each constant and each integer attribute is one. One mutation then
// serves them all.
#pragma once

#include <vector>

#include "harness/model/case.h"
#include "harness/model/random.h"

namespace tilecheck {

/// The most elements that a generated constant has.
constexpr int64_t kMaxConstantElements = 4096;

enum class ListKind : uint8_t {
  kShape,        ///< An input's origin shape.
  kOutputShape,  ///< That of an output which is not left to InferShape.
  kConstant,     ///< An input's elements.
  kIntegerAttr,  ///< Always one value.
  kListAttr,
};

struct NumberList {
  ListKind kind = ListKind::kShape;
  size_t owner = 0;              ///< The index of the port or attribute.
  size_t item = 0;               ///< The index within a dynamic port or a list of lists.
  bool in_dynamic_list = false;  ///< Whether the owner has any number of items.
  Dims values{};
  bool changed = false;  ///< Set it to have StoreNumberLists write the list back.
  bool blamed = false;   ///< The operator's error message names the owner.

  bool IsShape() const { return kind <= ListKind::kOutputShape; }
  bool IsResizable() const { return kind != ListKind::kIntegerAttr; }
  /// The same for this list in every case, and for all items of one owner.
  uint64_t Id() const { return KeyOf(kind, owner); }
  /// The same for this position in every case where the list has this length.
  uint64_t SlotId(size_t index) const;
  /// Sets one value, keeping dims from going negative.
  void Set(size_t index, int64_t value);
};

/// One integer of a case.
struct Slot {
  size_t list = 0;
  size_t index = 0;
};

/// Whether an attribute of this name by convention counts the tensors of a dynamic port.
inline bool IsCountName(const std::string& name) { return name == "N" || name.starts_with("num"); }

bool HasListOf(const Case& test_case, int64_t length);

/// Whether the attribute counts the tensors of one of the case's dynamic ports.
bool CountsTensors(const Case& test_case, const Attribute& attr);

/// An attribute that counts the tensors of a dynamic port is left out, since it changes only with the port.
std::vector<NumberList> NumberListsOf(const Case& test_case);

/// Writes the changed lists back, keeping each constant's shape and elements in step.
/// Returns false, leaving the case unusable, if a constant or a rank would grow too large.
bool StoreNumberLists(const std::vector<NumberList>& lists, Case& test_case);

}  // namespace tilecheck

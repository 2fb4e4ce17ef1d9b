#include "fakers/host/executor/attribute_reads.h"

#include <fmt/format.h>

namespace tilecheck {
namespace {

using probe::AttrRead;
using probe::ReadAs;

AttrRead NativeRead(AttrType type) {
  using enum AttrType;
  switch (type) {
    case kBool: return {ReadAs::kBool, 1};
    case kInt: return {ReadAs::kInteger, 8};
    case kFloat: return {ReadAs::kFloat, 4};
    case kString: return {ReadAs::kChar, 1};
    case kDataType: return {ReadAs::kInteger, 4};
    case kTensor: return {ReadAs::kTensor, 0};
    case kListBool: return {ReadAs::kList, 1, ReadAs::kBool};
    case kListInt: return {ReadAs::kList, 8, ReadAs::kInteger};
    case kListFloat: return {ReadAs::kList, 4, ReadAs::kFloat};
    case kListString: return {ReadAs::kList, 1, ReadAs::kChar};
    case kListDataType: return {ReadAs::kList, 4, ReadAs::kInteger};
    default: return {ReadAs::kListOfLists, 0};
  }
}

bool IsIntegral(ReadAs as) { return as == ReadAs::kBool || as == ReadAs::kInteger || as == ReadAs::kChar; }

bool SameBytes(ReadAs left, uint32_t left_size, ReadAs right, uint32_t right_size) {
  return left_size == right_size && (left == right || (IsIntegral(left) && IsIntegral(right)));
}

std::string Noun(ReadAs as, uint32_t size) {
  if (as == ReadAs::kBool) return "bool";
  if (as == ReadAs::kChar) return "character";
  return fmt::format("{}-bit {}", size * 8, as == ReadAs::kFloat ? "float" : "integer");
}

}  // namespace

std::optional<Severity> JudgeRead(AttrType stored, AttrRead read) {
  const AttrRead native = NativeRead(stored);
  if (read.as == ReadAs::kOther) return std::nullopt;
  if (read.as == ReadAs::kList && native.as == ReadAs::kList) {
    if (read.element_as == ReadAs::kOther) return std::nullopt;
    return SameBytes(read.element_as, read.size, native.element_as, native.size) ? std::nullopt
                                                                                 : std::optional(Severity::kError);
  }
  if (SameBytes(read.as, read.size, native.as, native.size)) return std::nullopt;
  const bool narrower = native.as == ReadAs::kInteger && IsIntegral(read.as) && read.size < native.size;
  // Both kinds of list keep their length in the same place, and that may be all that the operator wants.
  const bool length_only = read.as == ReadAs::kList && native.as == ReadAs::kListOfLists && read.size == 0;
  return narrower || length_only ? Severity::kWarning : Severity::kError;
}

std::optional<Severity> JudgeReadOfDouble(AttrRead read) {
  const bool fits = read.as == ReadAs::kOther || (read.as == ReadAs::kFloat && read.size == sizeof(double));
  return fits ? std::nullopt : std::optional(Severity::kError);
}

std::string ToString(AttrRead read) {
  switch (read.as) {
    case ReadAs::kChar: return "a string";
    case ReadAs::kTensor: return "a tensor";
    case ReadAs::kListOfLists: return "a list of lists";
    case ReadAs::kOther: return "an object";
    case ReadAs::kList:
      return read.element_as == ReadAs::kOther ? "a list"
                                               : fmt::format("a list of {}s", Noun(read.element_as, read.size));
    default: return (read.as == ReadAs::kInteger && read.size == 1 ? "an " : "a ") + Noun(read.as, read.size);
  }
}

}  // namespace tilecheck

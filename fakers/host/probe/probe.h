// How the CANN-compatible headers tell the executor what an operator is doing. Operators compile this as C++17.
// Outside the executor, as under an existing GoogleTest suite, errors go to standard error and the rest is dropped.
#pragma once

#include <cstdarg>
#include <cstddef>
#include <cstdint>

namespace tilecheck::probe {

/// `level` is CANN's: 0 debug to 3 error.
bool LogEnabled(int level);
void Log(int level, const char* file, int line, const char* format, ...);
void LogV(int level, const char* file, int line, const char* format, va_list arguments);

/// Ends the call: the operator used a part of CANN that tilecheck declares but does not implement.
[[noreturn]] void Unsupported(const char* api);

/// The C++ type that an attribute is read through.
enum class ReadAs : uint8_t { kBool, kInteger, kFloat, kChar, kList, kListOfLists, kTensor, kOther };
struct AttrRead {
  ReadAs as;
  uint32_t size;                       ///< Of the value, or of a typed list's element; 0 if unknown.
  ReadAs element_as = ReadAs::kOther;  ///< For a typed list.
};
void AttributeRead(size_t index, AttrRead read);

/// The operator asked for the contents of this `gert::Tensor`.
void DataRead(const void* tensor);

/// A helper such as CeilDiv was given a divisor of zero, which it answers without failing.
void ZeroDivisor(const char* helper);

/// The operator reads dim `index` of a shape that has only `rank` dims, for which CANN would give it `usual`. Returns
/// what it is to get.
const int64_t& DimPastRank(const int64_t* dims, size_t rank, size_t index, const int64_t& usual);

/// Its address stands for T: the program's debug information leads from there to T's fields.
template <class T>
inline T* type_marker = nullptr;

/// A struct is, or will be, stored at `address`. Ignored unless that lies in the tiling data.
void StructPlaced(const void* address, size_t size, const void* marker);

/// One field of a `BEGIN_TILING_DATA_DEF` class lies at `address`. Call only if WantsLayout().
/// `data_type` is a `ge::DataType` value, and `count` is 0 unless the field is an array.
bool WantsLayout();
void FieldPlaced(const void* address, const char* name, int32_t data_type, size_t count);

}  // namespace tilecheck::probe

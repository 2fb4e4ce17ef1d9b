#include "fakers/host/torch/c10.h"

namespace c10 {

size_t elementSize(ScalarType type) {
#define TILECHECK_ROW(Name, number, bytes, Type) \
  if (type == ScalarType::Name) return bytes;
  TILECHECK_TORCH_DTYPES(TILECHECK_ROW)
#undef TILECHECK_ROW
  throw Error("an undefined dtype has no size");
}

const char* toString(ScalarType type) {
#define TILECHECK_ROW(Name, number, bytes, Type) \
  if (type == ScalarType::Name) return #Name;
  TILECHECK_TORCH_DTYPES(TILECHECK_ROW)
#undef TILECHECK_ROW
  return "Undefined";
}

bool isFloatingType(ScalarType type) {
  return type == kHalf || type == kFloat || type == kDouble || type == kBFloat16 || type == kFloat8_e5m2 ||
         type == kFloat8_e4m3fn;
}

}  // namespace c10

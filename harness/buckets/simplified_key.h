// The name under which a prebuilt binary is looked up. It holds no shapes.
#pragma once

#include <string>
#include <string_view>

#include "harness/model/signature.h"

namespace tilecheck {

enum class KeyMode : uint8_t {
  kSimple,      ///< Leaves out optional tensors and attributes.
  kCompatible,  ///< Has a place for each optional tensor, the length of each list, and string and bool attributes.
  kCustom,      ///< Only the start of the key, to which the operator's own GenSimplifiedKey function adds.
};

/// With CANN's values.
enum class ImplMode : uint8_t {
  kDefault,
  kHighPerformance,
  kHighPrecision,
  kSuperPerformance,
  kSupportOutOfBoundIndex,
  kEnableFloat32,
  kEnableHiFloat32,
  kKeepFp16,
};

/// Such as `Add/d=0,p=0/1,2/1,2/1,2`. The outputs of `bound_case` must have their dtypes and formats, as those of an
/// Outcome do. Dtypes and formats are taken as they are.
std::string SimplifiedKey(const Case& bound_case, const OpSignature& signature, KeyMode mode = KeyMode::kSimple,
                          ImplMode impl_mode = ImplMode::kDefault);

/// Throws InputError for an unknown name.
KeyMode ParseKeyMode(std::string_view name);

}  // namespace tilecheck

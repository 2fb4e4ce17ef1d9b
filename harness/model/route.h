// The ways in which production reaches a tiling function. docs/routes.md says how they differ.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/model/fields.h"

namespace tilecheck {

enum class Route : uint8_t {
  kGraph,        ///< The graph runtime.
  kAclnn,        ///< The aclnn function that the build generates from the OpDef.
  kHandWritten,  ///< An aclnn function of the project's own, which adds the operator to the launcher's list.
  kDirect,       ///< A plain function that the project calls before it launches the kernel itself.
};

/// What a route does around the call, whatever the operator.
struct RouteTraits {
  bool keeps_absent_slots;       ///< An absent optional tensor leaves a null slot, and later flat indexes stay.
  bool parses_compile_info;      ///< TilingParse runs. Otherwise the compile info is null.
  bool starts_atomic;            ///< The atomic flag of a tiling function that does not set it.
  bool capacity_follows_kernel;  ///< The tiling buffer is as large as the kernel's largest struct.
  uint64_t capacity_bytes;       ///< The size of the buffer otherwise.
  uint64_t max_workspaces;
};

const RouteTraits& TraitsOf(Route route);

/// What an operator's files say about how it is called.
struct CallFacts {
  std::vector<Route> routes{Route::kGraph};  ///< Never empty. A case that names no route takes the first.
  std::vector<std::string> evidence{};       ///< For each route, what shows that the operator has it.
  bool chosen = false;                       ///< The user gave the routes, so they also overrule a case's own.
  std::vector<uint32_t> double_attrs{};      ///< The attributes that the hand-written wrapper passes as a `double`.
  bool wrapper_infers_shapes = false;        ///< The hand-written wrapper calls InferShape.
  /// The plain structs that the kernel registers as its tiling data. An empty name is one that could not be read.
  std::vector<std::string> kernel_structs{};
  bool kernel_lacks_simt = false;  ///< The kernel was read, and has no SIMT code.

  bool Has(Route route) const;
  TILECHECK_FIELDS(routes, evidence, chosen, double_attrs, wrapper_infers_shapes, kernel_structs, kernel_lacks_simt)
};

std::string ToString(Route route);

/// Throws InputError for an unknown name.
Route ParseRoute(std::string_view name);

}  // namespace tilecheck

// The launches of the call that is running, and the plan that they make.
#pragma once

#include "fakers/host/context/tiling_context.h"
#include "fakers/host/direct/device_memory.h"
#include "harness/model/plan.h"

namespace tilecheck::direct {

enum class CallerKind : uint8_t {
  kFunction,
  /// A `main`. It makes up its own data, perhaps at random, so only the structs that it copies are a part of its plan.
  kProgram,
};

/// Forgets the call before.
void BeginLaunches(CallerKind caller);
CallerKind CurrentCaller();

/// The caller gets all of this allocation.
void MarkAsResult(const Allocation& allocation);

/// Hands the block dim, the key and the workspace of the launches to the context. Returns false if there was none.
bool FinishLaunches(gert::TilingContext& context);

/// Adds the launches that were finished last to the plan, once. Unless the plan has tiling data already, its fields are
/// the kernels' arguments and what the host has copied to the device; they are named only if `names_fields`.
void TakeLaunches(Plan& plan, bool names_fields);

}  // namespace tilecheck::direct

// Calls the pair of functions that REGISTER_OP_TILING_V3 or _V4 registered.
#pragma once

#include <optional>

#include "fakers/host/executor/tiling_call.h"
#include "fakers/host/executor/watcher.h"
#include "fakers/host/legacy/legacy_registry.h"

namespace tilecheck {

class LegacyCall final : public TilingCall {
 public:
  /// Borrows everything.
  LegacyCall(const LegacyFunctions& functions, const OpSignature& signature, const PlatformProfile& profile,
             Watcher& watcher)
      : functions_(functions), signature_(signature), profile_(profile), watcher_(watcher) {}

  void Run(const Case& bound_case, uint64_t capacity, const RunOptions& options, Outcome& outcome) override;

 private:
  /// Null if parsing failed.
  const LegacyFunctions::CompileInfo* Parse(const Case& bound_case, Outcome& outcome);

  const LegacyFunctions& functions_;
  const OpSignature& signature_;
  const PlatformProfile& profile_;
  Watcher& watcher_;
  // Members, because a crash leaves the call without running destructors.
  ge::Operator op_;
  std::optional<optiling::OpRunInfoV2> run_info_;
};

}  // namespace tilecheck

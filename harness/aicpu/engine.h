// Where a case runs, given what its tiling did.
#pragma once

#include <string>

#include "harness/model/outcome.h"

namespace tilecheck {

enum class Engine : uint8_t { kAiCore, kAicpu, kNowhere };

/// Whether the operator is marked `partially_supported`, so that a case its tiling refuses goes to AICPU.
enum class Support : uint8_t { kFull, kPartial };

struct EngineChoice {
  Engine engine;
  std::string reason{};  ///< Why it is not the AI Core.
};

EngineChoice ChooseEngine(const Case& bound_case, const Outcome& outcome, Support support);

/// Why AICPU could not take the case whatever its tiling did; empty if it could.
std::string WhyNoFallback(const Case& bound_case, const Outcome& outcome);

/// Whether a partially supported operator leaves a valid case with no engine: tiling refuses it, and a rank is too
/// high for AICPU. Cases that InferShape or the OpDef rules out do not count.
bool RunsNowhere(const Case& bound_case, const Outcome& outcome);

/// "aicore", "aicpu" or "nowhere".
std::string ToString(Engine engine);

}  // namespace tilecheck

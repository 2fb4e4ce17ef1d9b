#include "harness/aicpu/engine.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/aicpu/ext_info.h"
#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

size_t HighestRank(const Case& bound_case, const Outcome& outcome) {
  size_t rank = 0;
  for (const auto* ports : {&bound_case.inputs, &outcome.outputs}) {
    ForEachTensor(*ports, [&](const Tensor& tensor) { rank = std::max(rank, tensor.shape.size()); });
  }
  return rank;
}

bool TilingRefused(const Outcome& outcome) {
  return outcome.status == Status::kRejected && outcome.stage == Stage::kTiling;
}

}  // namespace

std::string WhyNoFallback(const Case& bound_case, const Outcome& outcome) {
  const size_t rank = HighestRank(bound_case, outcome);
  if (rank > kMaxAicpuRank) return fmt::format("rank {} is above AICPU's limit of {}", rank, kMaxAicpuRank);
  const bool inferred = outcome.Accepted() || outcome.stage != Stage::kInferShape;
  return inferred ? "" : "InferShape gave no output shapes";
}

EngineChoice ChooseEngine(const Case& bound_case, const Outcome& outcome, Support support) {
  if (outcome.Accepted()) return {Engine::kAiCore};
  std::string reason = fmt::format("{} in {}", ToString(outcome.status), ToString(outcome.stage));
  if (!outcome.Reason().empty()) reason += fmt::format(" ({})", outcome.Reason());
  if (!TilingRefused(outcome)) return {Engine::kNowhere, reason};
  const std::string obstacle =
      support == Support::kFull ? "the operator is not partially supported" : WhyNoFallback(bound_case, outcome);
  return obstacle.empty() ? EngineChoice{Engine::kAicpu, reason}
                          : EngineChoice{Engine::kNowhere, fmt::format("{}, and {}", reason, obstacle)};
}

bool RunsNowhere(const Case& bound_case, const Outcome& outcome) {
  return TilingRefused(outcome) && outcome.input_class != InputClass::kOutOfContract &&
         HighestRank(bound_case, outcome) > kMaxAicpuRank;
}

std::string ToString(Engine engine) {
  static constexpr std::string_view kNames[] = {"aicore", "aicpu", "nowhere"};
  return NameOfEnum(engine, kNames);
}

}  // namespace tilecheck

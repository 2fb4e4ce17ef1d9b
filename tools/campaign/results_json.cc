#include "tools/campaign/results.h"
#include "tools/report/finding_json.h"

namespace tilecheck {

std::string FormatCampaignJson(const CampaignResults& results) {
  Json json = {{"run", results.run}, {"targets", Json::array()}, {"findings", Json::array()}};
  for (const TargetResult& result : results.targets) {
    const TargetState& target = *result.state;
    json["targets"].push_back({{"op", target.op},
                               {"folder", target.folder.string()},
                               {"profile", target.profile.name},
                               {"status", ToString(result.status)},
                               {"error", result.error.empty() ? Json() : Json(result.error)},
                               {"seconds", result.total.seconds},
                               {"executions", result.total.executions},
                               {"accepted", result.total.accepted},
                               {"covered_lines", target.reach.CoveredLines()},
                               {"total_lines", target.reach.TotalLines()},
                               {"tiling_keys", target.reach.tiling_keys},
                               {"corpus", target.corpus.size()}});
  }
  for (const TrackedFinding& tracked : results.summary.findings) json["findings"].push_back(TrackedToJson(tracked));
  return FormatJson(json);
}

}  // namespace tilecheck

#include "tools/report/finding_json.h"

#include "harness/files/outcome_json.h"

namespace tilecheck {

Json IdentityToJson(const Identity& identity) {
  return {{"op", identity.op},        {"kind", identity.kind},         {"subject", identity.subject},
          {"source", identity.file},  {"function", identity.function}, {"code", identity.code},
          {"repeat", identity.repeat}};
}

Identity IdentityFromJson(const JsonNode& node) {
  return {node.At("op").String(),
          ToString(node.At("kind").Parsed(ParseFindingKind)),
          node.At("subject").String(),
          node.At("source").String(),
          node.At("function").String(),
          node.At("code").String(),
          static_cast<uint64_t>(node.At("repeat").Integer(0, INT32_MAX))};
}

Json TrackedToJson(const TrackedFinding& tracked) {
  Json json = {{"id", tracked.identity.Id()},      {"standing", ToString(tracked.standing)},
               {"gates", tracked.finding.Gates()}, {"op", tracked.identity.op},
               {"folder", tracked.folder},         {"profiles", tracked.profiles},
               {"case", tracked.smallest_case}};
  json.update(FindingToJson(tracked.finding));
  return json;
}

}  // namespace tilecheck

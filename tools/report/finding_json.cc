#include "tools/report/finding_json.h"

#include "harness/files/outcome_json.h"
#include "tools/report/finding_groups.h"

namespace tilecheck {

Json IdentityToJson(const Identity& identity) {
  Json json = {{"op", identity.op},
               {"kind", identity.kind},
               {"subject", ExactText(identity.subject)},
               {"source", ExactText(identity.file)},
               {"function", identity.function},
               {"code", identity.code},
               {"repeat", identity.repeat}};
  if (!identity.via.empty()) json["via"] = identity.via;
  return json;
}

Identity IdentityFromJson(const JsonNode& node) {
  Identity identity{node.At("op").String(),
                    ToString(node.At("kind").Parsed(ParseFindingKind)),
                    node.At("subject").String(),
                    node.At("source").String(),
                    node.At("function").String(),
                    node.At("code").String(),
                    static_cast<uint64_t>(node.At("repeat").Integer(0, INT32_MAX))};
  if (const auto via = node.Find("via")) identity.via = via->Strings();
  return identity;
}

Json TrackedToJson(const TrackedFinding& tracked) {
  Json json = {{"id", tracked.identity.Id()},      {"standing", ToString(tracked.standing)},
               {"gates", tracked.finding.Gates()}, {"op", tracked.identity.op},
               {"folder", tracked.folder},         {"profiles", tracked.profiles},
               {"case", tracked.smallest_case}};
  json.update(FindingToJson(tracked.finding));
  json["group"] = GroupId(tracked);
  json["baselined"] = tracked.excused;
  return json;
}

Json UntestedToJson(const Untested& untested) {
  return {{"what", ToString(untested.what)},
          {"name", untested.name},
          {"op", untested.op},
          {"reason", untested.reason},
          {"required", untested.required}};
}

Json UntestedToJson(const std::vector<Untested>& not_tested) {
  Json list = Json::array();
  for (const Untested& untested : not_tested) list.push_back(UntestedToJson(untested));
  return list;
}

Untested UntestedFromJson(const JsonNode& node) {
  return {node.At("what").Parsed(ParseUntestedWhat), node.At("name").String(), node.At("reason").String(),
          node.At("required").Bool(), node.At("op").String()};
}

}  // namespace tilecheck

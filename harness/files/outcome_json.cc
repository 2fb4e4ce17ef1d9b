#include "harness/files/outcome_json.h"

#include "harness/files/case_json.h"
#include "harness/verdict/judge.h"

namespace tilecheck {

namespace {

Json QuestionToJson(const std::optional<OpenQuestion>& question) {
  if (!question) return {};
  return {{"text", question->text}, {"if_yes", question->if_yes}, {"if_no", question->if_no}};
}

// A file that gives no likelihood counts as typical, so that no gate passes a finding that it cannot rate. One that
// gives no reach has it in its input class and its likelihood.
CallReach CallReachFromJson(const JsonNode& node) {
  CallReach reach{.input_class = node.At("input_class").Parsed(ParseInputClass)};
  if (const auto likelihood = node.Find("likelihood")) reach.likelihood = likelihood->Parsed(ParseLikelihood);
  if (const auto reason = node.Find("likelihood_reason")) reach.reason = reason->String();
  if (const auto question = node.Find("question")) {
    reach.question = {question->At("text").String(), question->At("if_yes").String(), question->At("if_no").String()};
  }
  if (const auto stated = node.Find("reach")) {
    reach.reachability = stated->Parsed(ParseReachability);
  } else if (reach.input_class == InputClass::kOutOfContract) {
    reach.reachability = Reachability::kRuledOut;
  } else if (reach.input_class == InputClass::kEmpty) {
    reach.reachability = Reachability::kNotTiled;
  } else {
    reach.reachability = reach.likelihood == Likelihood::kMalformed ? Reachability::kOpen : Reachability::kPlain;
  }
  return reach;
}

}  // namespace

Json PlanToJson(const Plan& plan) {
  Json json = {{"tiling_key", plan.tiling_key},
               {"block_dim", plan.block_dim},
               {"workspaces", plan.workspaces},
               {"schedule_mode", plan.schedule_mode},
               {"atomic", plan.atomic},
               {"cond", plan.cond},
               {"local_memory_bytes", plan.local_memory_bytes}};
  if (plan.aicpu_block_dim != 0) json["aicpu_block_dim"] = plan.aicpu_block_dim;
  if (plan.simt_block_dim != Plan{}.simt_block_dim) json["simt_block_dim"] = plan.simt_block_dim;
  if (plan.simt_grid_dim != Plan{}.simt_grid_dim) json["simt_grid_dim"] = plan.simt_grid_dim;
  json["data_size"] = plan.data_size;
  Json& fields = json["fields"] = Json::object();
  for (const Field& field : DecodeFields(plan)) {
    Json values = Json::array();
    for (const Number value : field.values) values.push_back(NumberToJson(value, field.type));
    fields[field.name] = field.is_array ? values : values[0];
  }
  return json;
}

Json OutcomeToJson(const std::string& name, const std::string& profile, const Outcome& outcome) {
  Json json = {{"name", name},
               {"profile", profile},
               {"route", ToString(outcome.route)},
               {"status", ToString(outcome.status)},
               {"input_class", ToString(outcome.input_class)}};
  if (!outcome.contract_breach.empty()) json["contract_breach"] = outcome.contract_breach;
  if (outcome.Accepted()) {
    json.update(PlanToJson(outcome.plan));
    json["data_hex"] = ToHex(outcome.plan.data);
  } else {
    json.update({{"stage", ToString(outcome.stage)},
                 {"return_code", outcome.return_code},
                 {"reason", outcome.Reason()},
                 {"tiling_key", nullptr},
                 {"block_dim", nullptr},
                 {"workspaces", Json::array()},
                 {"fields", Json::object()},
                 {"data_hex", ""}});
  }
  if (!outcome.unsupported.empty()) json["unsupported"] = outcome.unsupported;
  if (!outcome.variables_read.empty()) json["variables_read"] = outcome.variables_read;
  if (!outcome.groups_read.empty()) json["groups_read"] = outcome.groups_read;
  if (const std::optional<KernelRun>& run = outcome.kernel) {
    Json cores = Json::array();
    for (const CoreWork& core : run->cores) {
      cores.push_back({{"kind", core.is_cube ? "cube" : "vector"},
                       {"bytes_read", core.bytes_read},
                       {"bytes_written", core.bytes_written}});
      if (!core.is_cube) continue;
      cores.back()["multiply_adds"] = core.multiply_adds;
      cores.back()["padded_multiply_adds"] = core.padded_multiply_adds;
    }
    Json memories = Json::array();
    for (const MemoryUse& use : run->cube_memories)
      memories.push_back({{"name", use.name}, {"peak_bytes", use.peak_bytes}, {"bytes", use.bytes}});
    json["kernel"] = {{"status", ToString(run->status)},      {"reason", run->reason},
                      {"ub_peak_bytes", run->ub_peak_bytes},  {"ub_bytes", run->ub_bytes},
                      {"cube_memories", std::move(memories)}, {"cores", std::move(cores)}};
  }
  json["outputs"] = PortsToJson(outcome.outputs);
  Json& log = json["log"] = Json::array();
  for (const LogLine& line : outcome.log)
    log.push_back({{"level", ToString(line.level)}, {"location", line.location}, {"text", line.text}});
  Json& findings = json["findings"] = Json::array();
  for (const Finding& finding : outcome.findings) findings.push_back(FindingToJson(finding));
  return json;
}

Json FindingToJson(const Finding& finding) {
  const Verdict verdict = finding.judgement.verdict;
  return {{"kind", ToString(finding.kind)},
          {"verdict", ToString(verdict)},
          {"rule", finding.judgement.rule},
          {"question", QuestionToJson(finding.reach.question)},
          {"reach", ToString(finding.reach.reachability)},
          {"circumstances", finding.circumstances.Names()},
          {"severity", ToString(verdict == Verdict::kWarning ? Severity::kWarning : Severity::kError)},
          {"input_class", ToString(finding.reach.input_class)},
          {"likelihood", ToString(finding.reach.likelihood)},
          {"likelihood_reason", finding.reach.reason},
          {"cause", finding.cause},
          {"group", finding.group},
          {"route", finding.route ? Json(ToString(*finding.route)) : Json()},
          {"location", finding.location},
          {"function", finding.function},
          {"subject", finding.subject},
          {"message", finding.message},
          {"trail", finding.trail},
          {"file", finding.file.empty() ? Json() : Json(finding.file)}};
}

Finding FindingFromJson(const JsonNode& node) {
  node.AllowOnly({"kind", "severity", "input_class", "location", "function", "subject", "message", "file", "likelihood",
                  "likelihood_reason", "cause", "group", "trail", "route", "verdict", "rule", "question", "reach",
                  "circumstances"});
  Finding finding{.kind = node.At("kind").Parsed(ParseFindingKind),
                  .severity = node.At("severity").Parsed(ParseSeverity),
                  .message = node.At("message").String(),
                  .subject = node.At("subject").String(),
                  .location = node.At("location").String(),
                  .function = node.At("function").String()};
  if (const auto trail = node.Find("trail")) finding.trail = trail->Strings();
  if (const auto cause = node.Find("cause")) finding.cause = cause->String();
  if (const auto group = node.Find("group")) finding.group = group->String();
  if (const auto route = node.Find("route")) finding.route = route->Parsed(ParseRoute);
  if (const auto circumstances = node.Find("circumstances")) {
    for (const JsonNode& name : circumstances->Items()) finding.circumstances.Add(name.Parsed(ParseCircumstance));
  }
  // The stored verdict is for other readers. Ours comes from the stored facts.
  return Judge(std::move(finding), CallReachFromJson(node), kDefaultGate);
}

}  // namespace tilecheck

// `tilecheck launch`: each case's engine, and the plan that AICPU would be given.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/files/json.h"
#include "tools/app/launch.h"
#include "tools/cli/command.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct LaunchOptions {
  bool partially_supported = false;
  CommonOptions common;
};

Json ToJson(const Launch& launch) {
  const PlannedCase& planned = launch.planned;
  Json json = {
      {"name", planned.bound.name}, {"profile", planned.profile->name}, {"engine", ToString(launch.choice.engine)}};
  if (!launch.choice.reason.empty()) json["reason"] = launch.choice.reason;
  if (!launch.plan) {
    json.update({{"why_no_plan", launch.why_no_plan}, {"address_table_bytes", nullptr}, {"ext_info_hex", nullptr}});
    return json;
  }
  const LaunchPlan& plan = *launch.plan;
  json.update({{"kernel_block_hex", ToHex(plan.kernel_block)},
               {"address_table_bytes", plan.address_table.size()},
               {"address_table_hex", ToHex(plan.address_table)},
               {"inlined_inputs", Json::array()},
               {"ext_info_hex", ToHex(plan.ext_info)},
               {"result_summary_bytes", plan.result_summary_bytes}});
  for (const auto [input, offset] : plan.inlined)
    json["inlined_inputs"].push_back({{"input", input}, {"offset", offset}});
  return json;
}

void Print(const Launch& launch) {
  const PlannedCase& planned = launch.planned;
  fmt::print("{}: {}{}\n", planned.bound.name, ToString(launch.choice.engine),
             launch.choice.reason.empty() ? "" : ": " + launch.choice.reason);
  if (!launch.plan) return fmt::print("  no AICPU plan: {}\n", launch.why_no_plan);
  const LaunchPlan& plan = *launch.plan;
  fmt::print("  AICPU plan: kernel block {} bytes, address table {}, ext info {}\n", plan.kernel_block.size(),
             plan.address_table.size(), plan.ext_info.size());
  for (const auto [input, offset] : plan.inlined) fmt::print("    input {} inlined at {}\n", input, offset);
  for (const ExtRecord& record : DecodeExtInfo(plan.ext_info))
    fmt::print("    {}: {}\n", ToString(record.type), Explain(record));
}

RunStatus Run(const LaunchOptions& options) {
  TestSubject op(options.common.spec, LocalBackend());
  const std::vector<Launch> launches =
      PlanLaunches(op, options.partially_supported ? Support::kPartial : Support::kFull);
  std::map<Engine, size_t> counts = {{Engine::kAiCore, 0}, {Engine::kAicpu, 0}, {Engine::kNowhere, 0}};
  Json report = {{"op", op.Type()}, {"results", Json::array()}};
  for (const Launch& launch : launches) {
    ++counts[launch.choice.engine];
    if (options.common.json) {
      report["results"].push_back(ToJson(launch));
    } else {
      Print(launch);
    }
  }
  std::vector<std::string> shares;
  for (const auto& [engine, count] : counts) {
    const double share = static_cast<double>(count) / static_cast<double>(launches.size());
    report["shares"][ToString(engine)] = share;
    shares.push_back(fmt::format("{} {} ({:.0f}%)", ToString(engine), count, 100 * share));
  }
  fmt::print("{}", options.common.json
                       ? FormatJson(report)
                       : fmt::format("{}: {}\n", Counted(launches.size(), "case"), fmt::join(shares, ", ")));
  return RunStatus::kClean;
}

const SubcommandRegistration kLaunch([] {
  auto options = std::make_shared<LaunchOptions>();
  return Subcommand{"launch", "Show where each case runs, and the plan of its AICPU fall-back",
                    "  tilecheck launch cases/slice --cases docs/examples/slice_ranks.json --partially-supported",
                    options->common.After({{"OP", "The operator's folder", &options->common.spec.folder, true},
                                           {"--cases", "Case file, or a folder of them (default: the operator's own)",
                                            &options->common.spec.cases, false, "FILE"},
                                           {"--partially-supported", "Send the cases that tiling refuses to AICPU",
                                            &options->partially_supported}}),
                    [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck

// `tilecheck campaign`: many operators and chips within one time budget, here or on Slurm.
#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "tools/app/campaign.h"
#include "tools/cli/command.h"
#include "tools/cli/report_files.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct CampaignOptions {
  CampaignRequest request;
  std::string out;
  std::string baseline;
  double seconds = 0;
  bool no_coverage = false;
  CommonOptions common;
};

RunStatus PrintCampaign(const RunReport& report, const std::filesystem::path& out, bool json) {
  PrintReport(report, json);
  if (!json) fmt::print("{}\n", ShortPath(std::filesystem::absolute(out).lexically_normal() / "report.html"));
  if (report.interrupted)
    throw HarnessError("interrupted; the results so far are saved, and the same command resumes the run");
  return report.ExitStatus();
}

RunStatus Campaign(CampaignOptions options) {
  CampaignRequest& request = options.request;
  request.spec = options.common.spec;
  request.out = options.out;
  request.baseline = options.baseline;
  request.time = Seconds(options.seconds);
  request.lines = options.no_coverage ? Lines::kNotCounted : Lines::kCounted;
  request.task_command = {std::filesystem::read_symlink("/proc/self/exe"), "campaign-task"};
  return PrintCampaign(RunCampaign(request, LocalBackend()), request.out, options.common.json);
}

RunStatus CampaignTaskCommand(const CampaignOptions& options) {
  std::ostringstream text;
  text << std::cin.rdbuf();
  const RunReport report =
      RunCampaignTask(ParseCampaignTask(text.str()), options.out, options.common.spec.jobs, LocalBackend());
  return PrintCampaign(report, options.out, false);
}

const SubcommandRegistration kCampaign([] {
  auto options = std::make_shared<CampaignOptions>();
  return Subcommand{
      "campaign", "Fuzz many operators and chips, keeping corpora and findings from run to run",
      "  tilecheck campaign cases --time 60 --out nightly\n"
      "  tilecheck campaign ops --time 1h --out /shared/nightly --slurm --sbatch=--partition=cpu",
      options->common.AfterSearch(
          {{"PATH", "An operator's folder, or a tree that holds many", &options->request.paths, true},
           {"--time", "How long to fuzz, such as 90s or 8h, after building; with --slurm, for each task",
            &options->seconds, true, "TIME"},
           {"--out", "Folder for the reports, corpora and findings, which the next run builds on", &options->out, true,
            "DIR"},
           {"--exclude", "Leave out the operators in this folder", &options->request.excluded, false, "DIR"},
           {"--baseline", "The gate's known findings, which do not fail the campaign", &options->baseline, false,
            "FILE"},
           {"--seed", "Varies the random choices, which also differ from run to run", &options->common.spec.seed, false,
            "N"},
           {"--cases", "Case file to start from, if the paths hold one operator", &options->common.spec.cases, false,
            "FILE"},
           {"--no-coverage", "Do not count lines, which takes a second build of each operator", &options->no_coverage},
           {"--slurm", "Run as a Slurm job array of --jobs tasks (default: one per operator)", &options->request.slurm},
           {"--sbatch", "One option for sbatch, such as --sbatch=--mem=4G", &options->request.sbatch, false,
            "OPTION"}}),
      [options] { return Campaign(*options); }};
});

const SubcommandRegistration kCampaignTask([] {
  auto options = std::make_shared<CampaignOptions>();
  return Subcommand{"campaign-task",
                    "What `campaign --slurm` runs on each node; it reads its request from standard input",
                    "",
                    {{"--out", "The task's folder", &options->out, true, "DIR"},
                     {"--jobs", "Processes at a time (default: one per core)", &options->common.spec.jobs, false, "N"}},
                    [options] { return CampaignTaskCommand(*options); }};
});

}  // namespace
}  // namespace tilecheck

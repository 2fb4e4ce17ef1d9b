#include "tools/cli/property_gate.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/property_search/search.h"
#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "tools/builder/build_cache.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

void AddOnce(std::vector<PlatformProfile>& profiles, const PlatformProfile& profile) {
  if (FindNamed(profiles, profile.name) == nullptr) profiles.push_back(profile);
}

CaseReport Report(OperatorSession& session, const GateSettings& settings, const PlatformProfile& profile,
                  const std::string& name, SearchResult result) {
  CaseReport report{.name = name, .profile = profile.name, .golden = GoldenVerdict::kNone};
  const auto folder =
      settings.out.empty() ? CacheFolder() / "findings" / ContentHash(session.Folder().path.string()) : settings.out;
  for (Reproducer& failure : result.failures) {
    failure.finding.file = WriteFindingFile(folder / SafeFileName(profile.name), session.Package(profile, failure));
    report.details +=
        fmt::format("smallest case: {}\nfound with --seed {}; replay: tilecheck replay {}\n",
                    ToString(failure.cases.back()), settings.seed, ShellQuote(ShortPath(failure.finding.file)));
    report.findings.push_back(std::move(failure.finding));
  }
  if (!result.gave_up.empty()) report.details = result.gave_up + "\n";
  if (!report.details.empty()) report.verdict = ExitStatus::kFailed;
  return report;
}

}  // namespace

std::vector<CaseReport> CheckProperties(OperatorSession& session, const GateSettings& settings,
                                        const std::vector<PlannedCase>& cases) {
  if (session.PropertyFiles().empty()) return {};
  if (settings.runs == 0 || settings.runs > 10'000'000) throw InputError("--runs: expected from 1 to 10000000");
  std::vector<PlatformProfile> profiles;
  for (const PlannedCase& planned : cases) AddOnce(profiles, *planned.profile);
  if (profiles.empty()) profiles.push_back(session.DefaultProfile());
  const size_t usual_profiles = profiles.size();
  for (const PropertyInfo& info : ListProperties(*session.Open(profiles[0]).worker)) {
    for (const std::string& spec : info.profiles) {
      if (!settings.one_profile) AddOnce(profiles, LoadProfile(spec, {.default_family = profiles[0].Family()}));
    }
  }
  std::vector<CaseReport> reports;
  std::set<std::string> known_crashes;
  for (size_t at = 0; at < profiles.size(); ++at) {
    const Instance& instance = session.Open(profiles[at]);
    std::vector<Case> seeds;
    for (const PlannedCase& planned : cases) {
      if (planned.profile->Family() == instance.profile.Family()) seeds.push_back(planned.bound);
    }
    const std::vector<PropertyInfo> infos = ListProperties(*instance.worker);
    for (uint32_t i = 0; i < infos.size(); ++i) {
      if (!infos[i].has_body || !infos[i].covers_profile || (at >= usual_profiles && infos[i].profiles.empty()))
        continue;
      CaseSource source(*instance.worker, instance.signature, instance.profile, infos[i].sources, seeds,
                        settings.seed + i);
      SearchResult result =
          SearchProperty(*instance.worker, i, source, {settings.seed, static_cast<int>(settings.runs)}, known_crashes);
      reports.push_back(Report(session, settings, instance.profile, infos[i].name, std::move(result)));
    }
  }
  return reports;
}

}  // namespace tilecheck

#include "tools/app/unjudged.h"

#include <fmt/format.h>

#include "harness/files/case_file.h"
#include "harness/files/text_file.h"
#include "harness/profiles/load_profile.h"
#include "harness/verdict/judge.h"
#include "tools/report/phrases.h"
#include "tools/report/text.h"

namespace tilecheck {

void ListUnjudged(const TestSubject& op, const std::vector<PlatformProfile>& chips, const TriageResult& triaged,
                  const std::filesystem::path& folder, OperatorResult& result) {
  if (!triaged.corpus_was_examined) {
    result.LeaveUntested({Untested::What::kCheck, "unset variables and leaks of state on " + chips[0].name,
                          "the time ended before they were looked for; give more --time"});
  }
  const std::filesystem::path path = folder / (SafeFileName("unjudged-" + op.Type() + "-" + chips[0].name) + ".json");
  CaseFile file{.op = op.Type()};
  for (const Suspect& suspect : triaged.unjudged) {
    Case& saved = file.cases.emplace_back(suspect.test_case);
    saved.name = fmt::format("unjudged_{}", file.cases.size());
    saved.profile = chips[suspect.chip].name;
    KeepProfile(chips[suspect.chip], file);
    result.LeaveUntested(
        {Untested::What::kCheck,
         fmt::format("a suspected {} fault at {}", ToString(suspect.finding.kind), ShortPath(suspect.finding.location)),
         fmt::format("the time ended before it was judged; `tilecheck run` judges it with --cases {}", ShortPath(path)),
         MayDoHarm(suspect.finding)});
  }
  if (file.cases.empty()) {
    std::filesystem::remove(path);
  } else {
    WriteFileAtomically(path, FormatCaseFile(file));
  }
}

}  // namespace tilecheck

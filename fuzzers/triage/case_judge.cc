#include "fuzzers/triage/case_judge.h"

#include <fmt/format.h>

#include "fuzzers/triage/leak_observer.h"
#include "harness/contract/doc_quotes.h"
#include "harness/verdict/judge.h"

namespace tilecheck {

FaultyCase CaseJudge::JudgeOne(const Case& bound_case, const Outcome& observed, const Finding& fault) const {
  FoundReach found = ReachOf(*observer_, contract_, knowledge_, bound_case, observed, fault);
  for (const DocQuote& quote : found.reach.question ? QuoteDocs(folder_, found.asks_about) : std::vector<DocQuote>{}) {
    found.reach.question->text +=
        fmt::format("\n{}:{}: {}", quote.file.lexically_relative(folder_).string(), quote.line, quote.text);
  }
  Finding finding = Judge(fault, std::move(found.reach), gate_);
  finding.cause = std::move(found.cause);
  return {std::move(found.plainest), std::move(finding)};
}

Outcome CaseJudge::JudgeAll(const Case& bound_case, Outcome observed) const {
  std::vector<Finding> judged;
  judged.reserve(observed.findings.size());
  for (const Finding& fault : observed.findings) judged.push_back(JudgeOne(bound_case, observed, fault).finding);
  observed.findings = std::move(judged);
  return observed;
}

Finding CaseJudge::JudgeCalls(const Reproducer& unjudged) const {
  std::optional<Finding> least;
  for (size_t position = 0; position < unjudged.cases.size(); ++position) {
    const Case& call = unjudged.cases[position];
    CaseJudge judge = *this;
    if (unjudged.cases.size() > 1) judge.observer_ = std::make_shared<LeakObserver>(*observer_, unjudged, position);
    Finding finding = judge.JudgeOne(call, observer_->Host().Run(call, Depth::kQuick), unjudged.finding).finding;
    if (!least || Outranks(*least, finding)) least = std::move(finding);
  }
  return *least;
}

}  // namespace tilecheck

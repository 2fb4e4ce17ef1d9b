#include "fuzzers/search/properties/search.h"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <chrono>

#include "harness/contract/relations/likelihood.h"
#include "rapidcheck/detail/TestListenerAdapter.h"

namespace tilecheck {
namespace {

using Clock = std::chrono::steady_clock;
using RunResult = rc::detail::CaseResult::Type;

constexpr int kMaxDiscardsPerRun = 20;
constexpr size_t kMaxFailures = 16;
/// Shrinking a hang costs a whole timeout for each step.
constexpr std::chrono::seconds kMaxShrinkingTime{30};

std::string ReportKey(const Finding& finding, Likelihood likelihood) {
  return finding.Signature() + "|" + ToString(likelihood);
}

/// One pass of RapidCheck, which ends at the first failure.
class Pass {
 public:
  Pass(Worker& worker, uint32_t index, std::string name, CaseSource& source, const Relations& relations,
       const std::set<std::string>& reported)
      : worker_(worker),
        index_(index),
        name_(std::move(name)),
        source_(source),
        relations_(relations),
        reported_(reported) {}

  void Run(const SearchSettings& settings) {
    const rc::Gen<Sample> samples([this](const rc::Random& random, int /*size*/) {
      return rc::shrinkable::shrinkRecur(source_.Next(rc::Random(random).next()), [this](const Sample& sample) {
        return rc::seq::fromContainer(Clock::now() < deadline_ ? source_.Simpler(sample) : std::vector<Sample>{});
      });
    });
    const rc::detail::Property property = rc::gen::map(samples, [this](const Sample& sample) {
      rc::detail::CaseDescription description;
      description.result = rc::detail::CaseResult(Try(sample));
      description.example = [] { return rc::detail::Example(); };
      return description;
    });
    rc::detail::TestListenerAdapter silent;
    const rc::detail::TestParams parameters{
        .seed = settings.seed, .maxSuccess = settings.runs, .maxDiscardRatio = kMaxDiscardsPerRun};
    gave_up = rc::detail::checkProperty(property, {}, parameters, silent, {}).is<rc::detail::GaveUpResult>();
  }

  std::optional<Reproducer> failure;
  bool gave_up = false;
  int passed = 0;
  int filtered = 0;
  int refused = 0;
  std::string reason;  // Why the latest case was refused.

 private:
  const Finding* Relevant(const Outcome& outcome) const {
    const auto found = std::ranges::find_if(outcome.findings, [&](const Finding& finding) {
      if (!finding.Gates()) return false;
      if (failure) {
        return finding.Signature() == failure->finding.Signature() &&
               finding.reach.likelihood <= failure->finding.reach.likelihood;
      }
      if (reported_.contains(ReportKey(finding, finding.reach.likelihood))) return false;
      if (finding.kind == FindingKind::kProperty) return finding.subject == name_;
      return outcome.status > Status::kRejected && &finding == LastFault(outcome);
    });
    return found == outcome.findings.end() ? nullptr : &*found;
  }

  static const Finding* LastFault(const Outcome& outcome) {
    const auto last = std::find_if(outcome.findings.rbegin(), outcome.findings.rend(),
                                   [](const Finding& finding) { return finding.kind != FindingKind::kProperty; });
    return last == outcome.findings.rend() ? nullptr : &*last;
  }

  RunResult Try(const Sample& sample) {
    const std::optional<Case> bound = Clock::now() < deadline_ ? sample.bound : std::nullopt;
    if (!bound) {
      ++filtered;
      return RunResult::Discard;
    }
    const auto rated = [&](Outcome outcome) {
      Rate(relations_, *bound, outcome);
      return outcome;
    };
    const Outcome outcome = rated(worker_.RunWarm(*bound, Depth::kQuick));
    if (!failure) source_.Observe(outcome);
    // A failure counts only if a fresh process shows it too.
    const Outcome fresh = Relevant(outcome) != nullptr ? rated(worker_.Run(*bound, Depth::kQuick)) : Outcome{};
    if (const Finding* finding = Relevant(fresh)) {
      if (!failure) deadline_ = Clock::now() + kMaxShrinkingTime;
      failure = {*finding, {*bound}};
      return RunResult::Failure;
    }
    if (std::ranges::find(outcome.properties_run, index_) != outcome.properties_run.end()) {
      passed += failure ? 0 : 1;
      return RunResult::Success;
    }
    const bool usable = outcome.Accepted() && outcome.input_class != InputClass::kOutOfContract;
    ++(usable ? filtered : refused);
    if (!usable)
      reason = !outcome.incomplete.empty() ? outcome.incomplete
               : outcome.Reason().empty()  ? outcome.contract_breach
                                           : outcome.Reason();
    return RunResult::Discard;
  }

  Worker& worker_;
  uint32_t index_;
  std::string name_;
  CaseSource& source_;
  const Relations& relations_;
  const std::set<std::string>& reported_;
  Clock::time_point deadline_ = Clock::time_point::max();
};

std::string Advice(const Pass& pass) {
  const std::string counts =
      fmt::format("gave up after {} usable cases in {}: ", pass.passed, pass.passed + pass.filtered + pass.refused);
  if (pass.filtered >= pass.refused) {
    return counts + fmt::format(
                        "the domain discarded {}. Make the values that you want with Between, MultipleOf or arithmetic "
                        "on Dims, and not with Where",
                        pass.filtered);
  }
  return counts + fmt::format(
                      "{} were refused or out of contract{}. Give the property a domain that the operator accepts, or "
                      "add an accepted case to cases.json",
                      pass.refused, pass.reason.empty() ? "" : " (" + pass.reason + ")");
}

}  // namespace

SearchResult SearchProperty(Worker& worker, uint32_t index, CaseSource& source, const SearchSettings& settings,
                            std::set<std::string>& reported) {
  const std::string name = ListProperties(worker).at(index).name;
  SearchResult result;
  // A pass ends at its first failure. The search then starts again without it, or a known bug would hide a new one.
  while (result.failures.size() < kMaxFailures) {
    Pass pass(worker, index, name, source, settings.relations, reported);
    pass.Run(settings);
    result.passed = pass.passed;
    if (pass.gave_up && result.failures.empty()) result.gave_up = Advice(pass);
    if (!pass.failure) break;
    std::erase_if(result.failures, [&](const Reproducer& less_likely) {
      return less_likely.finding.Signature() == pass.failure->finding.Signature();
    });
    result.failures.push_back(std::move(*pass.failure));
    const Finding& finding = result.failures.back().finding;
    if (finding.kind == FindingKind::kHang) break;
    // The same failure is looked for again on likelier inputs, or a gate could pass it for its first, odd case.
    for (const Likelihood likelihood : {Likelihood::kTypical, Likelihood::kEdge, Likelihood::kMalformed}) {
      if (likelihood >= finding.reach.likelihood) reported.insert(ReportKey(finding, likelihood));
    }
  }
  return result;
}

}  // namespace tilecheck

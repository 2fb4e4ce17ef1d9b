// Observes a case, finds out whether its call can occur, and has the judge give each fault its verdict. Every command
// and the library get their findings from here.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "fuzzers/triage/observer.h"
#include "fuzzers/triage/reach.h"
#include "fuzzers/triage/time_limit.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

/// A case, and a finding that it shows.
struct FaultyCase {
  Case test_case{};
  Finding finding{};
};

/// One operator on one chip, under one gate.
class CaseJudge {
 public:
  /// Borrows the contract. `folder` is the operator's, whose documents a question quotes.
  CaseJudge(std::shared_ptr<Observer> observer, const BoundContract& contract, KnowledgeSource knowledge,
            GateLevel gate, std::filesystem::path folder)
      : observer_(std::move(observer)),
        contract_(contract),
        knowledge_(std::move(knowledge)),
        gate_(gate),
        folder_(std::move(folder)) {}

  Observer& ItsObserver() const { return *observer_; }
  const BoundContract& ItsContract() const { return contract_; }
  const Knowledge& Known() const { return knowledge_(); }

  /// A judge whose observations throw OutOfTime once the time is over.
  CaseJudge Within(TimeLeft time_left) const {
    return {LimitInTime(observer_, std::move(time_left)), contract_, knowledge_, gate_, folder_};
  }

  /// The case's outcome under every check, with each finding judged.
  Outcome Examine(const Case& bound_case) const { return JudgeAll(bound_case, observer_->Observe(bound_case, {})); }

  /// Judges each finding of an outcome that has been observed.
  Outcome JudgeAll(const Case& bound_case, Outcome observed) const;

  /// Judges one of them. The result has the plainest form of the case that still shows it.
  FaultyCase JudgeOne(const Case& bound_case, const Outcome& observed, const Finding& fault) const;

  /// Judges a fault that takes all of these calls, such as a leak. It is as reachable as the least reachable call.
  Finding JudgeCalls(const Reproducer& unjudged) const;

 private:
  std::shared_ptr<Observer> observer_;
  const BoundContract& contract_;
  KnowledgeSource knowledge_;
  GateLevel gate_;
  std::filesystem::path folder_;
};

}  // namespace tilecheck

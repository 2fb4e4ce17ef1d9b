// Observes a case, finds out whether its call can occur, and has the judge give each fault its verdict. Every command
// and the library get their findings from here.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "fuzzers/triage/observer.h"
#include "fuzzers/triage/reach.h"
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
  CaseJudge(std::shared_ptr<Observer> observer, KnowledgeSource knowledge, GateLevel gate)
      : observer_(std::move(observer)), knowledge_(std::move(knowledge)), gate_(gate) {}

  Observer& ItsObserver() const { return *observer_; }
  const Knowledge& Known() const { return knowledge_(); }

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
  KnowledgeSource knowledge_;
  GateLevel gate_;
};

}  // namespace tilecheck

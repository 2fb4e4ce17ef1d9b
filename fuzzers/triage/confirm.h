// Takes the suspects of one fault, of the host or of the kernel, to the likeliest and smallest case that shows it in a
// fresh process.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "fuzzers/search/target/harvest.h"
#include "fuzzers/triage/case_judge.h"
#include "harness/contract/relations/model_sizes.h"

namespace tilecheck {

/// What triage works with.
struct TriageSubject {
  /// The judge for the search's own chip, which is 0, or for one of the siblings on which the kernel was tried.
  std::function<const CaseJudge&(size_t chip)> judge_on;
  std::optional<ModelSizes> model{};
  TimeLeft time_left = EndlessTime;  ///< The judges keep to it too.
  /// The signatures of faults that the run has reported already. These wait until the others have been judged.
  std::set<std::string> known{};
};

struct ConfirmedFault {
  Reproducer reproducer;
  size_t chip = 0;  ///< A sibling is named only if the search's own chip does not show the fault as well.
};

/// The work on one fault, in two steps, so that a timed run can give every fault a verdict before it polishes any.
/// Both throw OutOfTime, and then keep what they have come to.
class Confirmation {
 public:
  /// Borrows the subject. `suspects` are located findings of one fault, the most promising first.
  Confirmation(const TriageSubject& subject, std::vector<Suspect> suspects)
      : subject_(&subject), suspects_(std::move(suspects)) {}

  /// Tries the suspects in turn until one reproduces, and judges that one.
  void Confirm();
  /// Judges further suspects, looks for a likelier case, and shrinks it.
  void Polish();

  const Suspect& MostPromising() const { return suspects_[0]; }
  /// Whether every suspect has been tried, and none reproduced.
  bool IsRefuted() const { return !best_ && next_ == suspects_.size(); }
  /// Nothing until a suspect has reproduced.
  std::optional<ConfirmedFault> Result() const;

 private:
  void JudgeNextSuspect();

  const TriageSubject* subject_;
  std::vector<Suspect> suspects_;
  size_t next_ = 0;
  size_t judged_ = 0;
  std::optional<Suspect> best_;
};

}  // namespace tilecheck

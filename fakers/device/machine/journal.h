// The record of one launch: which core is running, what it has spent, how far it can be believed, and the faults so
// far.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fakers/device/machine/content.h"
#include "fakers/device/machine/fibres.h"
#include "fakers/device/machine/launch.h"
#include "fakers/device/machine/sites.h"

namespace tilecheck::device {

enum class Ending : uint8_t {
  kNotYet,
  kReturned,
  kFault,        ///< It crashed or hung, which has been reported.
  kLost,         ///< The model cannot tell how it goes on.
  kOutOfBudget,  ///< Its share of the steps is used up.
  kNotCovered,   ///< It came to something that the model does not cover.
};

class Journal {
 public:
  /// Borrows all three.
  Journal(const Launch& launch, Sites& sites, Fibres& fibres);

  /// The core may run until the launch has taken `step_limit` steps.
  void SwitchTo(uint32_t core, uint64_t step_limit);
  uint32_t Core() const { return core_; }
  /// "core 3", or in a launch with cube cores "cube core 1" or "vector core 2". The number is that of GetBlockIdx.
  std::string NameOf(uint32_t core) const;
  std::string CoreName() const { return NameOf(core_); }
  /// "cores 3 and 4".
  std::string NameOfPair(uint32_t one, uint32_t other) const;

  /// Spends steps of the budget, and stops the core if it has none left.
  void Charge(uint64_t steps = 1) {
    steps_ += steps;
    if (steps_ > step_limit_) StopOutOfBudget();
  }
  uint64_t Steps() const { return steps_; }

  /// Ends the running core. Its stack is not unwound, so no caller may have anything to destroy.
  [[noreturn]] void Stop(Ending ending);
  /// Ends it because of `reason`, which is about the model and not about the kernel. `detail` fills its "{}".
  [[noreturn]] void Lose(const char* reason, const char* detail);
  /// Ends it at something that makes the whole run count as skipped. `what` goes on from "it ".
  [[noreturn]] void StopNotCovered(const char* what);
  void NoteReturn() { cores_[core_].ending = Ending::kReturned; }
  Ending EndingOf(uint32_t core) const { return cores_[core].ending; }
  bool AnyEnded(Ending ending) const;
  /// Whether some core has ended in another way than by returning.
  bool AnyStopped() const { return has_stopped_cores_; }

  /// Notes that the running core's course now depends on the contents of this input, which were taken to be zeros.
  void Assume(const char* input);
  /// Notes that the running core goes on earlier than some of its pipes would, so that no order among cores is known.
  void LoseOrder(uint32_t site);
  /// Whether no value or order that the model made up has steered the core.
  bool IsCertain(uint32_t core) const { return !cores_[core].assumes && !has_lost_order_; }
  /// Whether a value that the model made up has steered any core.
  bool AssumesValues() const;
  /// Whether every core has run to its end, and is certain.
  bool IsComplete() const;

  /// Notes something that the run does not check. The first reason is the one that the user gets.
  void NoteUntested(std::string reason, uint32_t site = 0);
  const std::string& Untested() const { return untested_; }
  const Stack& UntestedStack() const { return StackOf(untested_site_); }

  uint32_t Site() { return sites_.Here(); }
  const Stack& StackOf(uint32_t site) const { return sites_.StackOf(site); }

  /// Whether Report would keep a fault like this one. Ask first where its message takes time to make.
  bool Wants(FindingKind kind, std::string_view rule, Severity severity = Severity::kError) const;
  /// Keeps the first fault of each kind, rule and severity.
  void Report(Fault fault);
  bool HasError(FindingKind kind) const;
  /// Without the warnings that have an error of the same kind and rule beside them.
  std::vector<Fault> TakeFaults();

  /// Keeps a fault that is one only if the bytes which it spoils are used, and returns its number for Junk::kRaced.
  uint32_t Suspect(Fault fault);
  void Confirm(uint32_t suspicion) { Report(suspicions_[suspicion]); }

  /// The sentence that ends the message of a race between cores.
  const char* MissingOrder() const {
    return launch_.mix.IsMixed() ? "There is no cross-core flag or SyncAll between the two"
                                 : "There is no SyncAll between the two";
  }
  /// "bytes 64 to 96 of y (elements 32 to 48)".
  std::string Describe(uint32_t region, Span span) const;
  /// The tensors of a list share their faults: for "x[3]" it is "x".
  std::string PortOf(uint32_t region) const;

 private:
  struct CoreRecord {
    Ending ending = Ending::kNotYet;
    bool assumes = false;
  };

  [[noreturn]] void StopOutOfBudget();

  const Launch& launch_;
  Sites& sites_;
  Fibres& fibres_;
  std::vector<CoreRecord> cores_;
  uint32_t core_ = 0;
  bool has_stopped_cores_ = false;
  bool has_lost_order_ = false;
  uint64_t steps_ = 0;
  uint64_t step_limit_ = 0;
  std::string untested_;
  uint32_t untested_site_ = 0;
  std::vector<Fault> faults_;
  std::vector<Fault> suspicions_;
};

}  // namespace tilecheck::device

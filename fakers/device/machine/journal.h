// The record of one launch: which core is running, how far it can be believed, and the faults so far.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

/// How well the model knows a value, and so a core whose course such a value has steered.
enum class Knowledge : uint8_t {
  kReal,     ///< It follows from the plan and the case.
  kAssumed,  ///< It is from an input without contents, and was taken to be zero.
  kUnknown,  ///< It is a result of the vector unit, or was never written.
};

/// Where the running kernel is. The model reads it only when it has something to remember.
class CallStacks {
 public:
  virtual ~CallStacks() = default;
  /// Fills `addresses` with the stack of the current call into the model, and returns how many there are.
  virtual size_t Capture(std::array<uint64_t, 16>& addresses) const = 0;
};

class Journal {
 public:
  explicit Journal(const CallStacks& stacks) : stacks_(stacks) {}

  void StartCore(uint32_t core);
  uint32_t Core() const { return core_; }

  /// The least that was known of any value that has steered this core, or any core.
  Knowledge CoreKnowledge() const { return core_knowledge_; }
  Knowledge RunKnowledge() const { return run_knowledge_; }

  /// Notes that the core's course now depends on such a value. `reason` is called for the first of the worst kind.
  void Doubt(Knowledge knowledge, const std::function<std::string()>& reason);
  const std::string& Reason() const { return reason_; }
  const Stack& ReasonStack() const { return reason_stack_; }

  /// A small number for the current call stack, equal for equal stacks.
  uint32_t Site();
  const Stack& StackOf(uint32_t site) const { return sites_[site]; }

  /// Whether Report would keep a fault like this one. Ask first where its message takes time to make.
  bool Wants(FindingKind kind, Severity severity, std::string_view rule) const;

  /// Keeps the first fault of each kind and rule; an error replaces a warning. On a core that an unknown value has
  /// steered, it is only a warning.
  void Report(Fault fault);
  /// As Report, at the current call stack.
  void ReportHere(Fault fault);
  /// As Report, for a fault that does not depend on how the running core has fared since.
  void ReportAsCertain(Fault fault);

  bool HasError(FindingKind kind) const;
  std::vector<Fault> TakeFaults() { return std::move(faults_); }

 private:
  Severity Believable(Severity severity) const;

  const CallStacks& stacks_;
  uint32_t core_ = 0;
  Knowledge core_knowledge_ = Knowledge::kReal;
  Knowledge run_knowledge_ = Knowledge::kReal;
  std::string reason_;
  Stack reason_stack_;
  std::vector<Stack> sites_;
  std::map<uint64_t, uint32_t> site_by_hash_;
  std::vector<Fault> faults_;
};

}  // namespace tilecheck::device

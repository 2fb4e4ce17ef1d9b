// Something that an operator may take for granted of its callers, in the form in which a contract would say it. Every
// question is about one of these.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fuzzers/triage/fault_trial.h"
#include "fuzzers/triage/knowledge.h"

namespace tilecheck {

struct Assumption {
  std::string question{};  ///< Worded so that "yes" rules the failing call out.
  /// Lines of a contract (harness/contract/contract_text.h). Both are empty if no contract can answer the question.
  std::string if_yes{};
  std::string if_no{};
  std::vector<std::string> names{};  ///< The tensors and attributes that it is about, the main one first.
};

/// That a condition holds in every call.
Assumption AssumeCondition(std::string question, const std::string& condition, std::vector<std::string> names);

/// That an integer attribute lies between two expressions, of which `max` may be empty.
Assumption AssumeRange(std::string question, const std::string& attribute, const std::string& min,
                       const std::string& max, std::vector<std::string> names);

/// That a tensor's shape follows from the rest of the call, in a way that the user has to fill in.
Assumption AssumeSomeShape(const Term& port, const Case& bound_case);

/// Whether the given calls keep the assumption, and the trial's case does not. Only such a one is worth asking about.
bool SetsTheCaseApart(const FaultTrial& trial, const Knowledge& knowledge, const Assumption& assumption);

/// The nearest call to `bound_case` that keeps the assumption, if there is one.
std::optional<Case> RepairedBy(const FaultTrial& trial, const Assumption& assumption, Case bound_case);

/// The first of them that sets the case apart, and whose repair makes the fault go away.
std::optional<Assumption> FirstThatRepairs(FaultTrial& trial, const Knowledge& knowledge,
                                           const std::vector<Assumption>& assumptions);

}  // namespace tilecheck

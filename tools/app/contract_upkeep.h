// `tilecheck contract`: drafting an operator's contract, and recording answers in it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/app/session/test_subject.h"

namespace tilecheck {

/// The contract that the operator has in a file, if any. A file of `--contract` that does not exist yet is none.
Contract WrittenContract(TestSubject& op);

/// Tries `runs` cases in search of accepted calls, and writes a draft where the contract belongs.
/// Throws HarnessError if the operator accepts no call.
Contract WriteDraft(TestSubject& op, uint64_t runs);

struct Answers {
  std::vector<std::string> yes{};  ///< Finding files whose question is answered with yes.
  std::vector<std::string> no{};
  std::vector<std::string> lines{};  ///< Lines of a contract, as JSON.
  bool reviewed = false;             ///< Whether a draft is to count from now on.

  bool Empty() const { return yes.empty() && no.empty() && lines.empty() && !reviewed; }
};

/// Adds the answers to the operator's contract, or starts one with them. Throws InputError, and leaves the file as it
/// was, if the result would not be a contract of the operator that some call keeps.
Contract RecordAnswers(TestSubject& op, const Answers& answers);

}  // namespace tilecheck

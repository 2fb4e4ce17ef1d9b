// `tilecheck contract`: holding a contract against what the operator does.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

struct CallOutside {
  std::string name{};  ///< Its file and its name.
  std::string reason{};
};

struct Refusal {
  std::string reason{};
  uint64_t count = 0;
  Case example{};
};

struct ContractTrial {
  std::string op{};
  std::string profile{};
  Contract contract{};
  size_t given_calls = 0;                    ///< Those that tiling does not refuse.
  std::vector<CallOutside> given_outside{};  ///< Either the contract is too narrow, or the call is wrong.
  uint64_t drawn = 0;
  uint64_t accepted = 0;
  std::vector<Refusal> refusals{};         ///< Of the drawn calls, the most common first.
  std::vector<std::string> left_open{};    ///< The inputs, outputs and attributes of which some form says nothing.
  std::set<uint64_t> keys_only_outside{};  ///< Tiling keys that only accepted calls outside the contract reached.
  std::vector<SourceCoverage> lines_only_outside{};  ///< The same for lines, which are listed as `uncovered`.

  RunStatus Status() const;
};

/// On the operator's default chip. `runs` is the length of each of two searches, one with the contract and one without.
/// Throws InputError if the contract has no form for that chip.
ContractTrial TryContract(TestSubject& op, uint64_t runs);

}  // namespace tilecheck

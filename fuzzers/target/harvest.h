// What a fuzzing run has turned up so far.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "harness/model/finding.h"

namespace tilecheck {

/// A case that reached new code.
struct CorpusEntry {
  Case test_case{};
  bool accepted = false;
  InputClass input_class = InputClass::kLegal;
  bool costly = false;  ///< It is slow to run.

  TILECHECK_FIELDS(test_case, accepted, input_class, costly)
};

/// A finding that is yet to be confirmed in a fresh process.
struct Suspect {
  Finding finding{};
  Case test_case{};
  bool shrunk = false;
  bool killed_process = false;  ///< Then `finding` says only that.

  TILECHECK_FIELDS(finding, test_case, shrunk, killed_process)
};

/// Equal for findings that are surely one fault. It needs no source lines, which only triage has.
uint64_t FaultKey(const Finding& finding);

/// Whether `finding` matters more than `other`: it is about a likelier input, or as likely and more severe.
bool Outranks(const Finding& finding, const Finding& other);

struct Harvest {
  std::vector<CorpusEntry> corpus{};
  std::map<uint64_t, std::vector<Suspect>> suspects{};  ///< By FaultKey.
  std::set<uint64_t> tiling_keys{};
  std::map<uint32_t, std::string> reasons{};  ///< Why cases were rejected, by the slot that counts them.
  /// For each dtype column that was refused many times before it was ever accepted, one of those cases.
  std::map<uint64_t, Case> refused_columns{};

  /// Whether a suspect for this finding would add something. One on a likelier input always does, so that an
  /// out-of-contract case never hides a legal one.
  bool Wants(const Finding& finding) const;

  void Add(Harvest more);

  TILECHECK_FIELDS(corpus, suspects, tiling_keys, reasons, refused_columns)
};

}  // namespace tilecheck

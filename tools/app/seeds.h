// The cases that a search starts from. Every command that fuzzes gets them here.
#pragma once

#include <vector>

#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// The files of `--cases`, then, unless `--no-seeds` is given, the operator's own. Sets the operator's type from them.
std::vector<CaseFile> ReadSeedFiles(TestSubject& op);

/// Those of the cases that fit the signature, bound and without their names.
std::vector<Case> ThoseThatBind(const std::vector<Case>& cases, const OpSignature& signature);

/// The same cases, marked as ones that vouch for nothing. Corpora and baselines do not say who made theirs.
std::vector<Case> AsGenerated(std::vector<Case> cases);

/// Every call that a user has written or recorded for the operator, bound: those of its own case files and TTK tables,
/// with or without `--no-seeds`, and those of `--cases`.
std::vector<Case> GivenCalls(const TestSubject& op, const OpSignature& signature);

/// The cases of ReadSeedFiles and of the operator's TTK tables, then samples of its legal domains, bound for this chip.
/// A case that only this chip rules out is listed in `result`. Throws InputError if one does not fit its own chip.
std::vector<Case> GatherSeeds(TestSubject& op, const PlatformProfile& chip, uint64_t seed, OperatorResult& result);

}  // namespace tilecheck

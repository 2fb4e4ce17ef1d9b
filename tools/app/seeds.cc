#include "tools/app/seeds.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fuzzers/search/corpus/corpus_store.h"
#include "fuzzers/search/properties/case_source.h"
#include "harness/model/binary_codec.h"
#include "harness/model/bind.h"
#include "tools/app/session/planned_case.h"
#include "tools/import/seeds.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kSeedsPerDomain = 100;

// A seed serves every chip, whichever it names. Only one that does not fit here is held to its own chip, which tells
// a case for other hardware from a typing error.
void RequireFitsItsOwnChip(TestSubject& op, const CaseFile& file, const Case& seed) {
  try {
    PlanCases(op, {file.path, file.op, {seed}, file.profiles});
  } catch (const BuildError&) {
    return;  // That chip is reported as not tested in its own right.
  }
}

}  // namespace

std::vector<CaseFile> ReadSeedFiles(TestSubject& op) {
  std::vector<fs::path> paths = CaseFilesAt(op.Spec().cases);
  for (const fs::path& own : op.Spec().no_seeds ? OperatorFiles::Paths{} : op.Files().OwnCaseFiles()) {
    std::error_code missing;
    if (std::ranges::none_of(paths, [&](const fs::path& given) { return fs::equivalent(given, own, missing); }))
      paths.push_back(own);
  }
  std::vector<CaseFile> files;
  files.reserve(paths.size());
  for (const fs::path& path : paths) op.AdoptType(files.emplace_back(ReadCaseFile(path)));
  return files;
}

std::vector<Case> ThoseThatBind(const std::vector<Case>& cases, const OpSignature& signature) {
  std::vector<Case> bound;
  for (const Case& test_case : cases) {
    try {
      bound.push_back(AsSeed(Bind(test_case, signature)));
    } catch (const InputError&) {
      continue;
    }
  }
  return bound;
}

std::vector<Case> AsGenerated(std::vector<Case> cases) {
  for (Case& test_case : cases) test_case.generated = true;
  return cases;
}

std::vector<Case> GivenCalls(const TestSubject& op, const OpSignature& signature) {
  std::vector<Case> calls;
  for (const OperatorFiles::Paths& paths : {op.Files().OwnCaseFiles(), CaseFilesAt(op.Spec().cases)}) {
    for (const fs::path& path : paths) {
      CaseFile file = ReadCaseFile(path);
      if (file.op.empty() || FindType({signature.type}, file.op) != nullptr)
        std::ranges::move(file.cases, std::back_inserter(calls));
    }
  }
  std::ranges::move(TtkSeeds(op.Folder().path, signature), std::back_inserter(calls));
  std::vector<Case> given;
  std::set<std::string> seen;
  for (Case& call : ThoseThatBind(calls, signature)) {
    if (!call.generated && seen.insert(Encode(call)).second) given.push_back(std::move(call));
  }
  return given;
}

std::vector<Case> GatherSeeds(TestSubject& op, const PlatformProfile& chip, uint64_t seed, OperatorResult& result) {
  const std::vector<CaseFile> files = ReadSeedFiles(op);
  const OpSignature& signature = op.Open(chip).signature;
  std::vector<Case> seeds;
  const auto add = [&](const std::vector<Case>& cases) {
    const size_t before = seeds.size();
    std::ranges::move(ThoseThatBind(cases, signature), std::back_inserter(seeds));
    return seeds.size() - before;
  };
  for (const CaseFile& file : files) {
    size_t unfit = 0;
    for (const Case& test_case : file.cases) {
      if (add({test_case}) != 0) continue;
      RequireFitsItsOwnChip(op, file, test_case);
      ++unfit;
    }
    if (unfit == 0) continue;
    result.LeaveUntested({Untested::What::kSeed, file.path,
                          fmt::format("passed over {} that the operator's signature on {} rules out",
                                      Counted(unfit, "case"), chip.name)});
  }
  if (!op.Spec().no_seeds) add(TtkSeeds(op.Folder().path, signature));
  add(DomainSamples(*op.Open(chip).worker, seed, kSeedsPerDomain));
  return seeds;
}

}  // namespace tilecheck

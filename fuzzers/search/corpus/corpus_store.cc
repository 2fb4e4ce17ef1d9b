#include "fuzzers/search/corpus/corpus_store.h"

#include <algorithm>
#include <map>
#include <set>

#include "fuzzers/generation/shrink.h"
#include "harness/files/case_file.h"
#include "harness/files/folder_lock.h"
#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "harness/model/bind.h"

namespace tilecheck {

namespace fs = std::filesystem;

Case AsSeed(Case test_case) {
  test_case.name.clear();
  test_case.profile.clear();
  test_case.mask.clear();
  // A buffer that was just big enough for one case would be too small for its mutants.
  test_case.tiling_capacity = 0;
  return test_case;
}

namespace {

// A case in a corpus vouches for nothing, even if the search first met it as a given one.
Case AsStored(const Case& test_case) {
  Case stored = AsSeed(test_case);
  stored.generated = true;
  return stored;
}

}  // namespace

CorpusStore::CorpusStore(fs::path folder, const OpSignature& signature, std::string profile)
    : folder_(std::move(folder)), op_(signature.type), profile_(std::move(profile)) {
  if (!fs::is_directory(folder_)) return;
  const FolderLock lock(
      folder_,
      FolderLock::Use::kUsersFiles);  // Another run's Replace would remove files that are listed and not yet read.
  std::map<std::pair<double, std::string>, Case> ordered;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.path().extension() != ".json") continue;
    const CaseFile file = ReadCaseFile(entry.path());
    if (file.op != op_) continue;
    size_t taken = 0;
    for (const Case& stored : file.cases) {
      if (stored.profile != profile_) continue;
      try {
        const Case bound = AsStored(Bind(stored, signature));
        ordered.emplace(std::pair(Complexity(bound), ToString(bound) + Encode(bound)), bound);
        ++taken;
      } catch (const InputError&) {
        ++outdated_;
      }
    }
    if (taken == file.cases.size()) files_read_whole_.push_back(entry.path());
  }
  for (auto& [order, bound] : ordered) cases_.push_back(std::move(bound));
}

size_t CorpusStore::Add(const std::vector<Case>& cases) const {
  std::set<std::string> known;
  for (const Case& stored : cases_) known.insert(Encode(stored));
  std::vector<Case> fresh;
  for (const Case& offered : cases) {
    if (known.insert(Encode(AsStored(offered))).second) fresh.push_back(offered);
  }
  if (!fresh.empty()) Write(std::move(fresh));
  return known.size();
}

void CorpusStore::Replace(const std::vector<Case>& cases) const {
  if (cases.empty()) return;
  const FolderLock lock(folder_, FolderLock::Use::kUsersFiles);
  const fs::path kept = Write(cases);
  for (const fs::path& path : files_read_whole_) {
    if (path != kept) fs::remove(path);
  }
}

fs::path CorpusStore::Write(std::vector<Case> cases) const {
  for (size_t i = 0; i < cases.size(); ++i) {
    cases[i].name = "case_" + std::to_string(i + 1);
    cases[i].profile = profile_;
  }
  const std::string text = FormatCaseFile({.op = op_, .cases = std::move(cases)});
  fs::path path = folder_ / (ContentHash(text) + ".json");
  WriteFileAtomically(path, text);
  return path;
}

}  // namespace tilecheck

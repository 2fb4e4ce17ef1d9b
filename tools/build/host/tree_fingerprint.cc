#include "tools/build/host/tree_fingerprint.h"

#include <sys/stat.h>

#include <chrono>

#include "harness/files/text_file.h"
#include "tools/build/host/cache_record.h"

namespace tilecheck {
namespace {

// A record is a list of strings, each ended by a zero: the fingerprint, then each watched path and its stamp.
std::string RecordOf(const SourceTree& tree) {
  const std::string program = "/proc/self/exe";  // Another version may watch other paths.
  std::string record = tree.fingerprint + '\0' + program + '\0' + FileStamp(program) + '\0';
  for (const auto& [path, stamp] : tree.watched) record += path + '\0' + stamp + '\0';
  return record;
}

bool StillHolds(const std::string& record) {
  if (!record.ends_with('\0')) return false;
  for (size_t path = record.find('\0') + 1; path < record.size();) {
    const size_t stamp = record.find('\0', path) + 1;
    if (FileStamp(&record[path]) != &record[stamp] || stamp == record.size()) return false;
    path = record.find('\0', stamp) + 1;
  }
  return true;
}

bool HasSettled(const SourceTree& tree, std::chrono::seconds settling_time) {
  const std::time_t limit = std::chrono::system_clock::to_time_t(tree.listed_at - settling_time);
  for (const auto& [path, stamp] : tree.watched) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || status.st_ctime > limit) return false;
  }
  return true;
}

}  // namespace

std::string TreeFingerprint(const std::filesystem::path& root, const std::filesystem::path& cache,
                            SourceLibrary& library, std::chrono::seconds settling_time) {
  const std::filesystem::path file = cache / "trees" / ContentHash(root.native());
  if (const auto record = ReadRecord(file); record && StillHolds(*record)) return record->substr(0, record->find('\0'));
  const SourceTree& tree = library.Tree(root);
  if (HasSettled(tree, settling_time)) WriteRecord(file, RecordOf(tree));
  return tree.fingerprint;
}

}  // namespace tilecheck

#include "tools/build/host/tree_fingerprint.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <chrono>

#include "harness/files/text_file.h"
#include "harness/isolation/descriptor.h"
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

// The files of a folder follow each other in the record, so each folder is opened once.
bool StillHolds(const std::string& record) {
  if (!record.ends_with('\0')) return false;
  std::string folder_name;
  Descriptor folder;
  for (size_t at = record.find('\0') + 1; at < record.size();) {
    const std::string_view path(&record[at]);
    const size_t stamp = at + path.size() + 1;
    const size_t name = path.rfind('/') + 1;
    if (path.substr(0, name) != folder_name) {
      folder_name = path.substr(0, name);
      const int opened = open(folder_name.c_str(), O_PATH | O_CLOEXEC);
      if (opened < 0) return false;
      folder = Descriptor(opened, "open");
    }
    if (stamp == record.size() || FileStampIn(folder.Get(), &record[at + name], path) != &record[stamp]) return false;
    at = record.find('\0', stamp) + 1;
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

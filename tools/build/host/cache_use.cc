#include "tools/build/host/cache_use.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>

#include "harness/isolation/descriptor.h"
#include "harness/model/error.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kDefaultCapMib = 10240;
constexpr uint64_t kBytesInMib = 1 << 20;
constexpr std::array kEntryKinds = {"headers", "kernels", "objects", "preludes", "programs", "revisions", "trees"};
/// Measuring a large cache takes seconds, so the cap is not applied more often than this.
constexpr std::chrono::minutes kTimeBetweenPrunings{1};

Descriptor OpenInCache(const fs::path& file) {
  return {open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), file.c_str()};
}

/// Held shared to mark entries, and alone to remove them.
class CacheGate {
 public:
  CacheGate(const fs::path& cache, int how) {
    RestoreFolder(cache / "runs");
    file_ = OpenInCache(cache / "runs/.gate");
    TEMP_FAILURE_RETRY(flock(file_.Get(), how));
  }
  // A child that was forked meanwhile shares the descriptor, so closing it would not be enough.
  ~CacheGate() { flock(file_.Get(), LOCK_UN); }

 private:
  Descriptor file_;
};

/// Every time is set by the file system, so that machines which share a cache need not agree on it.
void MarkNow(const fs::path& file) { futimens(OpenInCache(file).Get(), nullptr); }

/// An entry of `trees` is a single file.
fs::path MarkOf(const fs::path& entry) { return fs::is_directory(entry) ? entry / ".lock" : entry; }

fs::file_time_type TimeOf(const fs::path& file) {
  std::error_code absent;
  return fs::last_write_time(file, absent);  // The earliest time, if it is absent.
}

/// This process's use of caches. The children that it forks share it.
class CacheLeases {
 public:
  ~CacheLeases() {
    if (owner_ != getpid()) return;
    for (auto& [cache, lease] : leases_) {
      std::error_code gone;
      const bool has_grown = TimeOf(cache / "runs/.grown") >= TimeOf(lease.file);
      fs::remove(lease.file, gone);
      try {
        if (has_grown && fs::exists(cache)) ApplyCap(cache);
      } catch (const std::exception& error) {
        std::fprintf(stderr, "tilecheck: the cache was not pruned: %s\n", error.what());
      }
    }
  }

  /// The caller holds the gate.
  void Take(const fs::path& cache) {
    const std::scoped_lock lock(mutex_);
    if (leases_.contains(cache) && fs::exists(leases_[cache].file)) return;
    std::string file = cache / "runs/XXXXXX";
    Descriptor held(mkostemp(file.data(), O_CLOEXEC), file.c_str());
    if (fchmod(held.Get(), 0666) != 0 || flock(held.Get(), LOCK_EX) != 0)
      throw HarnessError(fmt::format("{}: cannot write: {}", file, std::strerror(errno)));
    leases_[cache] = {file, std::move(held)};
  }

 private:
  struct Lease {
    fs::path file;
    Descriptor held;
  };

  static void ApplyCap(const fs::path& cache) {
    const fs::path last = cache / "runs/.pruned";
    if (fs::exists(last) && TimeOf(cache / "runs/.grown") - TimeOf(last) < kTimeBetweenPrunings) return;
    MarkNow(last);
    PruneCache(cache, CacheCapInMib());
  }

  const pid_t owner_ = getpid();
  std::mutex mutex_;
  std::map<fs::path, Lease> leases_;
} cache_leases;

/// When the oldest live run began. The files of runs that were killed are cleared away.
fs::file_time_type StartOfOldestRun(const fs::path& cache) {
  fs::file_time_type oldest = fs::file_time_type::max();
  for (const fs::path& file : Paths(fs::directory_iterator(cache / "runs"), {})) {
    if (file.filename().native().starts_with('.')) continue;
    const int opened = open(file.c_str(), O_RDWR | O_CLOEXEC);
    if (opened < 0) continue;  // The run has just ended.
    const Descriptor run(opened, "open");
    if (flock(run.Get(), LOCK_EX | LOCK_NB) == 0) {
      fs::remove(file);
    } else if (const fs::file_time_type start = TimeOf(file); start != fs::file_time_type::min()) {
      oldest = std::min(oldest, start);
    }
  }
  return oldest;
}

struct CacheEntry {
  fs::path path;
  uint64_t bytes;
  fs::file_time_type used;
};

/// Other runs may add and remove files meanwhile, so what cannot be read counts as nothing.
uint64_t BytesUnder(const fs::path& entry) {
  const auto size = [](const fs::path& file) {
    struct stat status{};
    return lstat(file.c_str(), &status) == 0 && S_ISREG(status.st_mode) ? static_cast<uint64_t>(status.st_size) : 0;
  };
  uint64_t bytes = size(entry);
  std::error_code error;
  for (fs::recursive_directory_iterator file(entry, error), end; !error && file != end; file.increment(error)) {
    bytes += size(file->path());
  }
  return bytes;
}

std::vector<CacheEntry> ListCacheEntries(const fs::path& cache) {
  std::vector<CacheEntry> entries;
  for (const char* kind : kEntryKinds) {
    std::error_code absent;
    for (const fs::path& entry : Paths(fs::directory_iterator(cache / kind, absent), {})) {
      entries.push_back({entry, BytesUnder(entry), TimeOf(MarkOf(entry))});
    }
  }
  return entries;
}

}  // namespace

void UseCacheEntry(const fs::path& entry) {
  const fs::path cache = entry.parent_path().parent_path();
  const CacheGate gate(cache, LOCK_SH);
  cache_leases.Take(cache);
  if (!fs::is_directory(entry)) {
    RestoreFolder(entry);
    MarkNow(cache / "runs/.grown");
  }
  MarkNow(entry / ".lock");
}

void KeepCacheEntriesOf(const fs::path& cache, const Paths& files) {
  const std::string prefix = cache.native() + '/';
  std::set<fs::path> entries;
  for (const fs::path& file : files) {
    if (!file.native().starts_with(prefix)) continue;
    const size_t end_of_kind = file.native().find('/', prefix.size());
    if (end_of_kind != std::string::npos)
      entries.insert(file.native().substr(0, file.native().find('/', end_of_kind + 1)));
  }
  const CacheGate gate(cache, LOCK_SH);
  cache_leases.Take(cache);
  for (const fs::path& entry : entries) {
    if (fs::exists(entry)) MarkNow(MarkOf(entry));
  }
}

std::map<std::string, CacheShare> MeasureCache(const fs::path& cache) {
  std::map<std::string, CacheShare> shares;
  for (const CacheEntry& entry : ListCacheEntries(cache)) {
    CacheShare& share = shares[entry.path.parent_path().filename()];
    ++share.entries;
    share.bytes += entry.bytes;
  }
  return shares;
}

uint64_t CacheCapInMib() {
  const char* text = std::getenv("TILECHECK_CACHE_MAX_MIB");
  if (text == nullptr || *text == '\0') return kDefaultCapMib;
  uint64_t mib = 0;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), mib);
  if (error != std::errc() || *end != '\0')
    throw InputError(fmt::format("TILECHECK_CACHE_MAX_MIB: expected a whole number, but got \"{}\"", text));
  return mib;
}

Pruned PruneCache(const fs::path& cache, uint64_t max_mib) {
  std::vector<CacheEntry> entries = ListCacheEntries(cache);
  std::ranges::sort(entries, {}, &CacheEntry::used);
  Pruned pruned{.left = {.entries = entries.size()}};
  for (const CacheEntry& entry : entries) pruned.left.bytes += entry.bytes;
  // Entries are only moved while the gate is shut, so that no run waits for their files to be deleted.
  const fs::path discarded = cache / "discarded";
  {
    const CacheGate gate(cache, LOCK_EX);
    const fs::file_time_type in_use_since = StartOfOldestRun(cache);
    for (const CacheEntry& entry : entries) {
      if (max_mib != 0 && (pruned.left.bytes + kBytesInMib - 1) / kBytesInMib <= max_mib) break;
      if (TimeOf(MarkOf(entry.path)) >= in_use_since || !fs::exists(entry.path)) continue;
      RestoreFolder(discarded);
      std::string bin = discarded / "XXXXXX";
      if (mkdtemp(bin.data()) == nullptr)
        throw HarnessError(fmt::format("{}: cannot write: {}", discarded.string(), std::strerror(errno)));
      fs::rename(entry.path, fs::path(bin) / "entry");
      pruned.removed = {pruned.removed.entries + 1, pruned.removed.bytes + entry.bytes};
      pruned.left = {pruned.left.entries - 1, pruned.left.bytes - entry.bytes};
    }
  }
  // Another pruning may be filling or emptying the same folder, so only what is in it now is deleted.
  std::error_code deleted_by_another;
  Paths bins;
  {
    const CacheGate gate(cache, LOCK_SH);
    bins.assign(fs::directory_iterator(discarded, deleted_by_another), {});
  }
  for (const fs::path& bin : bins) fs::remove_all(bin, deleted_by_another);
  return pruned;
}

}  // namespace tilecheck

#include "tools/build/kernel/known_variant.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "harness/model/binary_codec.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/cache_use.h"
#include "tools/build/host/compiler_flags.h"
#include "tools/build/kernel/front_end.h"

namespace tilecheck {
namespace {

struct VariantRecord {
  Stamps stamps{};
  BuiltKernel built{};

  TILECHECK_FIELDS(stamps, built)
};

}  // namespace

KnownVariant::KnownVariant(const KernelSource& source, const KernelVariant& variant)
    : cache_(CacheFolder()), include_folders_(IncludeFolders(source.flags)) {
  if (source.trees_state.empty()) return;
  entry_ = cache_ / "kernels" /
           HashOf({source.trees_state, KernelToolsStamp(), source.folder, HashOf(source.flags),
                   Encode(source.signature), Encode(source.tiling_classes), Encode(source.npu_arch),
                   Encode(variant.key), HashOf(variant.definitions), variant.entry, variant.source});
}

std::optional<BuiltKernel> KnownVariant::Recall() const {
  const std::optional<std::string> bytes = entry_.empty() ? std::nullopt : ReadRecord(entry_ / "record");
  if (!bytes) return std::nullopt;
  const auto record = Decode<VariantRecord>(*bytes);
  KeepCacheEntriesOf(cache_, {entry_, record.built.vector_library, record.built.cube_library});
  if (!AreCurrent(record.stamps)) return std::nullopt;
  return record.built;
}

void KnownVariant::NoteInputs(const Paths& files_read) {
  namespace fs = std::filesystem;
  // A folder's stamp changes when it gets a new header, which might hide one that was read.
  std::set<fs::path> read(include_folders_.begin(), include_folders_.end());
  read.insert(files_read.begin(), files_read.end());
  // A file's time is coarse, so one that is this new may be written again and keep its stamp.
  constexpr std::chrono::seconds kSettlingTime{2};
  for (const fs::path& file : read) {
    if (IsUnder(file, cache_)) continue;
    std::error_code not_found;
    has_unsettled_input_ |= fs::last_write_time(file, not_found) > begun_ - kSettlingTime || not_found;
    inputs_[fs::absolute(file)] = FileStamp(file);
  }
}

void KnownVariant::Remember(const BuiltKernel& built) {
  if (entry_.empty() || inputs_.empty() || has_unsettled_input_) return;
  for (const std::string& library : {built.vector_library, built.cube_library}) {
    if (!library.empty()) inputs_[library] = FileStamp(library);
  }
  UseCacheEntry(entry_);
  WriteRecord(entry_ / "record", Encode(VariantRecord{inputs_, built}));
}

}  // namespace tilecheck

#include "tools/build/host/manifest.h"

#include "harness/model/binary_codec.h"
#include "harness/model/fields.h"
#include "tools/build/host/cache_record.h"
#include "tools/build/host/cache_use.h"

namespace tilecheck {
namespace {

struct Manifest {
  Stamps stamps{};
  std::string program{};
  std::vector<std::string> tiling_sources{};
  std::vector<std::string> inputs{};
  std::vector<std::string> notes{};
  std::vector<std::string> tiling_objects{};
  std::map<std::string, CallFacts> calls{};
  std::map<std::string, KernelFlags> kernel_flags{};
  std::optional<DirectKernels> direct_kernels{};

  TILECHECK_FIELDS(stamps, program, tiling_sources, inputs, notes, tiling_objects, calls, kernel_flags, direct_kernels)
};

std::vector<std::string> PathsAsText(const Paths& paths) { return {paths.begin(), paths.end()}; }
Paths TextAsPaths(const std::vector<std::string>& texts) { return {texts.begin(), texts.end()}; }

}  // namespace

void WriteManifest(const std::filesystem::path& folder, const std::string& state, const Stamps& stamps,
                   const BuiltOperator& built) {
  const Manifest manifest{stamps,
                          built.program,
                          PathsAsText(built.tiling_sources),
                          PathsAsText(built.inputs),
                          built.notes,
                          PathsAsText(built.tiling_objects),
                          built.calls,
                          built.kernel_flags,
                          built.direct_kernels};
  WriteRecord(folder / "manifest", state + Encode(manifest));
}

std::optional<BuiltOperator> ReadManifest(const std::filesystem::path& folder, const std::string& state) {
  // The state changes with tilecheck itself, so a manifest of another layout is never decoded.
  const std::optional<std::string> record = ReadRecord(folder / "manifest");
  if (!record || !record->starts_with(state)) return std::nullopt;
  const auto manifest = Decode<Manifest>(std::string_view(*record).substr(state.size()));
  Paths inputs;
  const std::filesystem::path cache = folder.parent_path().parent_path();
  for (const auto& [path, stamp] : manifest.stamps) {
    if (path.starts_with(cache.native())) inputs.emplace_back(path);
  }
  KeepCacheEntriesOf(cache, inputs);
  if (!AreCurrent(manifest.stamps)) return std::nullopt;
  return BuiltOperator{manifest.program,
                       TextAsPaths(manifest.tiling_sources),
                       TextAsPaths(manifest.inputs),
                       manifest.notes,
                       TextAsPaths(manifest.tiling_objects),
                       manifest.calls,
                       state,
                       manifest.kernel_flags,
                       manifest.direct_kernels};
}

}  // namespace tilecheck

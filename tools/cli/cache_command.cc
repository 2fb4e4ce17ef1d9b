// `tilecheck cache info` and `tilecheck cache prune`.
#include <fmt/format.h>

#include <memory>

#include "harness/files/json.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/cache_use.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

struct CacheOptions {
  std::optional<uint64_t> max_mib;
  bool json = false;
};

std::string InMib(uint64_t bytes) { return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / (1 << 20)); }

Json ShareAsJson(const CacheShare& share) { return {{"entries", share.entries}, {"bytes", share.bytes}}; }

RunStatus CacheInfo(const CacheOptions& options) {
  const std::filesystem::path cache = CacheFolder();
  const uint64_t cap = CacheCapInMib();
  CacheShare total;
  Json kinds = Json::object();
  std::string rows;
  for (const auto& [kind, share] : MeasureCache(cache)) {
    total = {total.entries + share.entries, total.bytes + share.bytes};
    kinds[kind] = ShareAsJson(share);
    rows += fmt::format("  {:<10} {:>12} in {}\n", kind, InMib(share.bytes), share.entries);
  }
  Json json = {{"folder", cache.string()}, {"max_mib", cap}, {"kinds", kinds}};
  json.update(ShareAsJson(total));
  fmt::print("{}", options.json ? FormatJson(json)
                                : fmt::format("{} holds {}, and its cap is {} MiB\n{}", cache.string(),
                                              InMib(total.bytes), cap, rows));
  return RunStatus::kClean;
}

RunStatus CachePrune(const CacheOptions& options) {
  const uint64_t max_mib = options.max_mib ? *options.max_mib : CacheCapInMib();
  const Pruned pruned = PruneCache(CacheFolder(), max_mib);
  if (options.json) {
    fmt::print("{}", FormatJson({{"removed", ShareAsJson(pruned.removed)}, {"left", ShareAsJson(pruned.left)}}));
  } else {
    fmt::print("removed {}; {} are left{}\n", InMib(pruned.removed.bytes), InMib(pruned.left.bytes),
               pruned.left.bytes >> 20 > max_mib ? ", since running commands use them" : "");
  }
  return RunStatus::kClean;
}

const SubcommandRegistration kCacheInfo([] {
  auto options = std::make_shared<CacheOptions>();
  return Subcommand{"cache info",
                    "Say where builds are kept, and how much room they take",
                    "  tilecheck cache info",
                    {{"--json", "Print one JSON document", &options->json}},
                    [options] { return CacheInfo(*options); }};
});

const SubcommandRegistration kCachePrune([] {
  auto options = std::make_shared<CacheOptions>();
  return Subcommand{"cache prune",
                    "Remove the builds that were used longest ago; safe while other commands run",
                    "  tilecheck cache prune --max-size 500",
                    {{"--max-size", "The size to prune to (default: the cache's cap)", &options->max_mib, false, "MIB"},
                     {"--json", "Print one JSON document", &options->json}},
                    [options] { return CachePrune(*options); }};
});

}  // namespace
}  // namespace tilecheck

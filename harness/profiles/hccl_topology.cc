#include "harness/profiles/hccl_topology.h"

#include <fmt/format.h>

#include <charconv>

#include "harness/model/error.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

struct WiringName {
  std::string_view name;
  Wiring wiring;
};

constexpr WiringName kWiringNames[] = {
    {"mesh", Wiring::kMesh}, {"switch", Wiring::kSwitch}, {"ring", Wiring::kRing}, {"pairwise", Wiring::kPairwise}};

std::string HcclFigure(const PlatformProfile& profile, const std::string& key) {
  if (const std::string& own = profile.Text("HCCL", key); !own.empty()) return own;
  const std::string family = profile.Family();
  for (const PlatformProfile& chip : BuiltinChips()) {
    if (chip.Family() == family) return chip.Text("HCCL", key);
  }
  return "";
}

std::optional<Wiring> StatedWiring(const PlatformProfile& profile, const std::string& key) {
  const std::string text = Lowercase(HcclFigure(profile, key));
  if (text.empty()) return std::nullopt;
  if (const WiringName* known = FindNamed(kWiringNames, text)) return known->wiring;
  throw InputError(
      fmt::format("profile {}: HCCL.{}: {}", profile.name, key, UnknownName("wiring", text, NamesOf(kWiringNames))));
}

std::optional<int64_t> StatedRanksPerServer(const PlatformProfile& profile) {
  const std::string text = HcclFigure(profile, "ranks_per_server");
  if (text.empty()) return std::nullopt;
  int32_t ranks = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), ranks).ptr == text.data() + text.size() && ranks > 0)
    return ranks;
  throw InputError(fmt::format("profile {}: HCCL.ranks_per_server: expected a whole number above 0, found \"{}\"",
                               profile.name, text));
}

}  // namespace

std::optional<HcclTopology> HcclTopologyOf(const PlatformProfile& profile) {
  const std::optional<int64_t> ranks = StatedRanksPerServer(profile);
  const std::optional<Wiring> in_server = StatedWiring(profile, "in_server");
  const std::optional<Wiring> between_servers = StatedWiring(profile, "between_servers");
  if (!ranks || !in_server || !between_servers) return std::nullopt;
  return HcclTopology{*ranks, *in_server, *between_servers};
}

}  // namespace tilecheck

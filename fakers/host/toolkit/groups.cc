// Communication groups, as hcom_topo_info.h and hcom.h show them.
#include <algorithm>
#include <cstring>
#include <map>
#include <optional>
#include <set>

#include "fakers/host/probe/observer.h"
#include "fakers/host/toolkit/active_chip.h"
#include "fakers/host/toolkit/hccl_types.h"
#include "fakers/host/toolkit/hcom.h"
#include "fakers/host/toolkit/hcom_topo_info.h"
#include "harness/profiles/hccl_topology.h"

namespace {

using TopoInfo = ge::HcomTopoInfo::TopoInfo;

/// Older declarations of TopoInfo end after the second level, so only that much of one is read or written.
constexpr size_t kCommonTopoInfoBytes =
    offsetof(TopoInfo, topo_level_descs) + 2 * sizeof(ge::HcomTopoInfo::TopoLevelDesc);

std::map<std::string, TopoInfo>& GroupsOfTests() {
  static std::map<std::string, TopoInfo> groups;
  return groups;
}

int64_t SizeInCase(const tilecheck::Case& running, const char* group) {
  for (const char* name : {group, tilecheck::kEveryGroup}) {
    if (const auto found = running.group_sizes.find(name); found != running.group_sizes.end()) return found->second;
  }
  return tilecheck::kDefaultGroupSize;
}

const tilecheck::Case* RunningCase() {
  const tilecheck::probe::Observer* observer = tilecheck::probe::CurrentObserver();
  return observer != nullptr ? observer->running_case : nullptr;
}

/// Nothing if there is no such group.
std::optional<int64_t> RanksIn(const char* group) {
  if (group == nullptr) return std::nullopt;
  if (const tilecheck::Case* running = RunningCase()) {
    tilecheck::probe::CurrentObserver()->OnGroupRead(group);
    return SizeInCase(*running, group);
  }
  const auto found = GroupsOfTests().find(group);
  return found != GroupsOfTests().end() ? std::optional(found->second.rank_size) : std::nullopt;
}

/// Null if there is no such group. The result holds until the next question.
TopoInfo* TopologyOf(const char* group) {
  const std::optional<int64_t> ranks = RanksIn(group);
  if (!ranks) return nullptr;
  if (RunningCase() == nullptr) return &GroupsOfTests()[group];
  const std::optional<tilecheck::HcclTopology> stated = tilecheck::HcclTopologyOf(tilecheck::ChipUnderTest());
  if (!stated) tilecheck::probe::Unsupported("HCCL's topology on a chip whose profile has no section HCCL");
  const auto in_server = static_cast<uint32_t>(std::min(*ranks, stated->ranks_per_server));
  const auto servers = static_cast<uint32_t>((*ranks + stated->ranks_per_server - 1) / stated->ranks_per_server);
  static TopoInfo answer;
  answer = {*ranks,
            nullptr,
            {{static_cast<uint32_t>(stated->in_server), in_server},
             {static_cast<uint32_t>(stated->between_servers), servers},
             {}}};
  return &answer;
}

/// Layer 0 lies within a server. A group that spans several has a layer 1, which joins all its ranks.
uint32_t LayersOf(const TopoInfo& topology) { return topology.topo_level_descs[1].rank_size > 1 ? 2 : 1; }

}  // namespace

namespace ge {

HcomTopoInfo& HcomTopoInfo::Instance() {
  // Zeroed room for the members that a project's own declaration has, and that its inline functions may touch.
  alignas(std::max_align_t) static char room[512];
  return *reinterpret_cast<HcomTopoInfo*>(room);
}

bool HcomTopoInfo::TopoInfoHasBeenSet(const char* group) { return RanksIn(group).has_value(); }

bool HcomTopoInfo::TryGetGroupTopoInfo(const char* group, TopoInfo& info) {
  const TopoInfo* found = TopologyOf(group);
  if (found != nullptr) std::memcpy(static_cast<void*>(&info), found, kCommonTopoInfoBytes);
  return found != nullptr;
}

uint32_t HcomTopoInfo::GetGroupRankSize(const char* group, int64_t& ranks) {
  const std::optional<int64_t> found = RanksIn(group);
  if (!found) return GRAPH_FAILED;
  ranks = *found;
  return GRAPH_SUCCESS;
}

HcomTopoInfo::TopoDescs* HcomTopoInfo::GetGroupTopoDesc(const char* group) {
  TopoInfo* found = TopologyOf(group);
  return found != nullptr ? &found->topo_level_descs : nullptr;
}

uint32_t HcomTopoInfo::GetGroupLocalWindowSize(const char*, uint64_t&) {
  tilecheck::probe::Unsupported("HcomTopoInfo::GetGroupLocalWindowSize");
}

uint32_t HcomTopoInfo::SetGroupTopoInfo(const char* group, const TopoInfo& info) {
  if (group == nullptr) return GRAPH_FAILED;
  std::memcpy(static_cast<void*>(&GroupsOfTests()[group]), &info, kCommonTopoInfoBytes);
  return GRAPH_SUCCESS;
}

void HcomTopoInfo::UnsetGroupTopoInfo(const char* group) { GroupsOfTests().erase(group); }

}  // namespace ge

HcclResult HcomGetRankSize(const char* group, uint32_t* ranks) {
  if (group == nullptr || ranks == nullptr) return HCCL_E_PTR;
  const std::optional<int64_t> found = RanksIn(group);
  if (!found) return HCCL_E_NOT_FOUND;
  *ranks = static_cast<uint32_t>(*found);
  return HCCL_SUCCESS;
}

// A handle is the group's name, kept for as long as the process lives.
HcclResult HcomGetCommHandleByGroup(const char* group, HcclComm* handle) {
  if (group == nullptr || handle == nullptr) return HCCL_E_PTR;
  if (!RanksIn(group)) return HCCL_E_NOT_FOUND;
  static std::set<std::string> names;
  *handle = const_cast<char*>(names.insert(group).first->c_str());
  return HCCL_SUCCESS;
}

HcclResult HcclGetRankSize(HcclComm handle, uint32_t* ranks) {
  return HcomGetRankSize(static_cast<const char*>(handle), ranks);
}

HcclResult CommGetNetLayers(HcclComm handle, uint32_t** layers, uint32_t* count) {
  const TopoInfo* topology = TopologyOf(static_cast<const char*>(handle));
  if (topology == nullptr || layers == nullptr || count == nullptr) return HCCL_E_PTR;
  static uint32_t numbers[] = {0, 1};
  *layers = numbers;
  *count = LayersOf(*topology);
  return HCCL_SUCCESS;
}

HcclResult CommGetInstSizeByNetLayer(HcclComm handle, uint32_t layer, uint32_t* ranks) {
  const TopoInfo* topology = TopologyOf(static_cast<const char*>(handle));
  if (topology == nullptr || ranks == nullptr) return HCCL_E_PTR;
  if (layer >= LayersOf(*topology)) return HCCL_E_PARA;
  const bool holds_all = layer + 1 == LayersOf(*topology);
  *ranks = holds_all ? static_cast<uint32_t>(topology->rank_size) : topology->topo_level_descs[0].rank_size;
  return HCCL_SUCCESS;
}

HcclResult CommGetInstTopoTypeByNetLayer(HcclComm handle, uint32_t layer, uint32_t* wiring) {
  const TopoInfo* topology = TopologyOf(static_cast<const char*>(handle));
  if (topology == nullptr || wiring == nullptr) return HCCL_E_PTR;
  if (layer >= LayersOf(*topology)) return HCCL_E_PARA;
  *wiring = topology->topo_level_descs[layer].comm_sets;
  return HCCL_SUCCESS;
}

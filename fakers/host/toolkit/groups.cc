// Communication groups, as hcom_topo_info.h and hcom.h show them.
#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "fakers/host/probe/observer.h"
#include "fakers/host/toolkit/hccl_types.h"
#include "fakers/host/toolkit/hcom.h"
#include "fakers/host/toolkit/hcom_topo_info.h"

namespace {

using TopoInfo = ge::HcomTopoInfo::TopoInfo;

constexpr int64_t kRanksPerServer = 8;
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

/// Null if there is no such group. The result holds until the next question.
TopoInfo* FindGroup(const char* group) {
  if (group == nullptr) return nullptr;
  tilecheck::probe::Observer* observer = tilecheck::probe::CurrentObserver();
  if (observer == nullptr || observer->running_case == nullptr) {
    const auto found = GroupsOfTests().find(group);
    return found != GroupsOfTests().end() ? &found->second : nullptr;
  }
  observer->OnGroupRead(group);
  const int64_t ranks = SizeInCase(*observer->running_case, group);
  const auto in_server = static_cast<uint32_t>(std::min(ranks, kRanksPerServer));
  const auto servers = static_cast<uint32_t>((ranks + kRanksPerServer - 1) / kRanksPerServer);
  static TopoInfo answer;
  return &(answer = {ranks, nullptr, {{ge::COMM_MESH, in_server}, {ge::COMM_SWITCH, servers}, {}}});
}

}  // namespace

namespace ge {

HcomTopoInfo& HcomTopoInfo::Instance() {
  // Zeroed room for the members that a project's own declaration has, and that its inline functions may touch.
  alignas(std::max_align_t) static char room[512];
  return *reinterpret_cast<HcomTopoInfo*>(room);
}

bool HcomTopoInfo::TopoInfoHasBeenSet(const char* group) { return FindGroup(group) != nullptr; }

bool HcomTopoInfo::TryGetGroupTopoInfo(const char* group, TopoInfo& info) {
  const TopoInfo* found = FindGroup(group);
  if (found != nullptr) std::memcpy(static_cast<void*>(&info), found, kCommonTopoInfoBytes);
  return found != nullptr;
}

uint32_t HcomTopoInfo::GetGroupRankSize(const char* group, int64_t& ranks) {
  const TopoInfo* found = FindGroup(group);
  if (found == nullptr) return GRAPH_FAILED;
  ranks = found->rank_size;
  return GRAPH_SUCCESS;
}

HcomTopoInfo::TopoDescs* HcomTopoInfo::GetGroupTopoDesc(const char* group) {
  TopoInfo* found = FindGroup(group);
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
  const TopoInfo* found = FindGroup(group);
  if (found == nullptr) return HCCL_E_NOT_FOUND;
  *ranks = static_cast<uint32_t>(found->rank_size);
  return HCCL_SUCCESS;
}

// A handle is the group's name, kept for as long as the process lives.
HcclResult HcomGetCommHandleByGroup(const char* group, HcclComm* handle) {
  if (group == nullptr || handle == nullptr) return HCCL_E_PTR;
  if (FindGroup(group) == nullptr) return HCCL_E_NOT_FOUND;
  static std::set<std::string> names;
  *handle = const_cast<char*>(names.insert(group).first->c_str());
  return HCCL_SUCCESS;
}

HcclResult HcclGetRankSize(HcclComm handle, uint32_t* ranks) {
  return HcomGetRankSize(static_cast<const char*>(handle), ranks);
}

HcclResult CommGetNetLayers(HcclComm handle, uint32_t** layers, uint32_t* count) {
  if (handle == nullptr || layers == nullptr || count == nullptr) return HCCL_E_PTR;
  static uint32_t only_layer = 0;
  *layers = &only_layer;
  *count = 1;
  return HCCL_SUCCESS;
}

HcclResult CommGetInstSizeByNetLayer(HcclComm handle, uint32_t layer, uint32_t* ranks) {
  return layer == 0 ? HcclGetRankSize(handle, ranks) : HCCL_E_PARA;
}

HcclResult CommGetInstTopoTypeByNetLayer(HcclComm handle, uint32_t layer, uint32_t* topology) {
  if (handle == nullptr || topology == nullptr) return HCCL_E_PTR;
  if (layer != 0) return HCCL_E_PARA;
  *topology = ge::COMM_MESH;
  return HCCL_SUCCESS;
}

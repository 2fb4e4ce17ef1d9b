// What the graph engine knows of the communication groups. Their sizes come from the case that is being run.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>

#include "fakers/host/graph/ascend_string.h"

namespace ge {

constexpr uint32_t COMM_MESH = 1;
constexpr uint32_t COMM_SWITCH = 2;
constexpr uint32_t COMM_RING = 4;
constexpr uint32_t COMM_PAIRWISE = 8;

/// Projects carry their own declarations of this class, so it keeps no data in its object.
class HcomTopoInfo {
 public:
  enum class TopoLevel { L0, L1, L2, MAX };
  struct TopoLevelDesc {
    uint32_t comm_sets;
    uint32_t rank_size;
  };
  using TopoDescs = TopoLevelDesc[static_cast<int32_t>(TopoLevel::MAX)];
  struct TopoInfo {
    int64_t rank_size;
    void* notify_handle;
    TopoDescs topo_level_descs;
    uint64_t local_window_size = 0;
  };

  static HcomTopoInfo& Instance();

  bool TopoInfoHasBeenSet(const char* group);
  bool TryGetGroupTopoInfo(const char* group, TopoInfo& info);
  uint32_t GetGroupRankSize(const char* group, int64_t& ranks);
  TopoDescs* GetGroupTopoDesc(const char* group);
  /// Not implemented: how HCCL sizes the window is not public.
  uint32_t GetGroupLocalWindowSize(const char* group, uint64_t& bytes);

  /// Existing tests, which have no case, make their groups with these.
  uint32_t SetGroupTopoInfo(const char* group, const TopoInfo& info);
  void UnsetGroupTopoInfo(const char* group);
};

}  // namespace ge

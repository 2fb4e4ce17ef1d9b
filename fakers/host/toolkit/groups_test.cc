#include <gmock/gmock.h>

#include "fakers/host/platform/active_profile.h"
#include "fakers/host/testing/probe_transcript.h"
#include "fakers/host/toolkit/hccl_types.h"
#include "fakers/host/toolkit/hcom.h"
#include "fakers/host/toolkit/hcom_topo_info.h"
#include "harness/model/error.h"
#include "harness/profiles/load_profile.h"

namespace tilecheck {
namespace {

// The wiring and the ranks of each layer of a group of 16.
std::vector<std::pair<uint32_t, uint32_t>> LayersOn(const std::string& profile) {
  ActivateProfile(LoadProfile(profile));
  const Case sixteen{.group_sizes = {{"ep", 16}}};
  ProbeTranscript transcript;
  transcript.running_case = &sixteen;
  HcclComm group = nullptr;
  uint32_t* numbers = nullptr;
  uint32_t count = 0;
  HcomGetCommHandleByGroup("ep", &group);
  CommGetNetLayers(group, &numbers, &count);
  std::vector<std::pair<uint32_t, uint32_t>> layers(count);
  for (uint32_t i = 0; i < count; ++i) {
    CommGetInstTopoTypeByNetLayer(group, numbers[i], &layers[i].first);
    CommGetInstSizeByNetLayer(group, numbers[i], &layers[i].second);
  }
  EXPECT_EQ((*ge::HcomTopoInfo::Instance().GetGroupTopoDesc("ep"))[0].comm_sets, layers.at(0).first);
  return layers;
}

TEST(Groups, TheTopologyIsThatOfTheProfile) {
  using testing::ElementsAre;
  using testing::Pair;
  EXPECT_THAT(LayersOn("910B4"), ElementsAre(Pair(ge::COMM_MESH, 8), Pair(ge::COMM_SWITCH, 16)));
  EXPECT_THAT(LayersOn("compat"), ElementsAre(Pair(ge::COMM_MESH, 8), Pair(ge::COMM_SWITCH, 16)));
  EXPECT_THAT(LayersOn("910_93"), ElementsAre(Pair(ge::COMM_SWITCH, 16)));
  EXPECT_THAT(LayersOn("910B4:hccl.ranks_per_server=16,hccl.in_server=ring"), ElementsAre(Pair(ge::COMM_RING, 16)));
  EXPECT_THAT([] { LoadProfile("910B4:HCCL.in_server=mash"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("HCCL.in_server: unknown wiring")));
}

}  // namespace
}  // namespace tilecheck

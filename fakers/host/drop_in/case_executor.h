// The entry points of ops-math's test executor. They report to GoogleTest; see docs/drop-in.md.
// Each throws if the operator is not registered or no context can be built from the description.
#pragma once

#include "fakers/host/drop_in/context_para.h"

inline namespace tilecheck_drop_in {

/// As the expected data: do not compare it.
inline const std::string EMPTY_EXPECT_TILING_DATA = "EMPTY_EXPECT_TILING_DATA";

struct TilingInfo {
  int64_t tilingKey = -1;
  std::vector<int64_t> workspaceSizes;
  std::unique_ptr<uint8_t[]> tilingData;
  size_t tilingDataSize = 0;
  size_t blockNum = 0;
};

/// `data` is the tiling data as int64 words in decimal, each followed by a space.
void ExecuteTestCase(const gert::TilingContextPara& call, ge::graphStatus status = ge::GRAPH_FAILED, uint64_t key = 0,
                     const std::string& data = "", const std::vector<size_t>& workspaces = {});
void ExecuteTestCase(const gert::TilingContextPara& call, ge::graphStatus status, uint64_t key,
                     const std::vector<size_t>& workspaces);

/// `data` is the first 80 bytes as an int64, two int32, seven int64 and a uint64.
void ExecuteTestCaseForEle(const gert::TilingContextPara& call, ge::graphStatus status, bool check_key, uint64_t key,
                           bool check_data, const std::string& data, const std::vector<size_t>& workspaces);

/// False if tiling fails. Appends to `info.workspaceSizes`.
bool ExecuteTiling(const gert::TilingContextPara& call, TilingInfo& info);

/// The chip family that the calls imitate, unless the environment's TILECHECK_SOC names one. At first "ascend910b".
bool SetBuildSoc(const char* family);

#ifdef BUILD_SOC_VERSION
#define TILECHECK_SOC_TEXT(family) #family
#define TILECHECK_SOC_NAME(family) TILECHECK_SOC_TEXT(family)
inline const bool kBuildSocIsSet = SetBuildSoc(TILECHECK_SOC_NAME(BUILD_SOC_VERSION));
#endif

}  // namespace tilecheck_drop_in

#include "fakers/host/drop_in/case_executor.h"

#include <gtest/gtest.h>

#include "fakers/host/drop_in/expectation.h"

inline namespace tilecheck_drop_in {
namespace {

using tilecheck::Expectation;
using tilecheck::ParaResult;

// Global because the entry points take no chip.
const char* build_soc = "ascend910b";

ParaResult Call(const gert::TilingContextPara& call) {
  const char* chosen = std::getenv("TILECHECK_SOC");
  return tilecheck::CallPara(call, chosen != nullptr ? chosen : build_soc);
}

void PrintWarnings(const ParaResult& result) {
  for (const std::string& warning : result.warnings) std::cout << "[  WARNING ] " << warning << '\n';
}

void Check(const gert::TilingContextPara& call, const Expectation& expected) {
  ParaResult result = Call(call);
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  for (const std::string& mismatch : FindMismatches(result, expected)) {
    ADD_FAILURE_AT(test != nullptr ? test->file() : nullptr, test != nullptr ? test->line() : -1) << mismatch;
  }
  PrintWarnings(result);
}

}  // namespace

bool SetBuildSoc(const char* family) {
  build_soc = family;
  return true;
}

void ExecuteTestCase(const gert::TilingContextPara& call, ge::graphStatus status, uint64_t key, const std::string& data,
                     const std::vector<size_t>& workspaces) {
  Check(call, {status, key, data != EMPTY_EXPECT_TILING_DATA ? std::optional(data) : std::nullopt, workspaces});
}

void ExecuteTestCase(const gert::TilingContextPara& call, ge::graphStatus status, uint64_t key,
                     const std::vector<size_t>& workspaces) {
  Check(call, {status, key, std::nullopt, workspaces});
}

void ExecuteTestCaseForEle(const gert::TilingContextPara& call, ge::graphStatus status, bool check_key, uint64_t key,
                           bool check_data, const std::string& data, const std::vector<size_t>& workspaces) {
  Check(call, {status, check_key ? std::optional(key) : std::nullopt, check_data ? std::optional(data) : std::nullopt,
               workspaces, tilecheck::DataForm::kElementwise});
}

bool ExecuteTiling(const gert::TilingContextPara& call, TilingInfo& info) {
  const ParaResult result = Call(call);
  PrintWarnings(result);
  for (const tilecheck::LogLine& line : result.outcome.log)
    std::cerr << "[error] " << line.location << ": " << line.text << '\n';
  if (!result.outcome.Accepted()) return false;
  const tilecheck::Plan& plan = result.outcome.plan;
  info.tilingKey = static_cast<int64_t>(plan.tiling_key);
  info.blockNum = plan.block_dim;
  info.workspaceSizes.insert(info.workspaceSizes.end(), plan.workspaces.begin(), plan.workspaces.end());
  info.tilingDataSize = plan.data.size();
  info.tilingData = std::make_unique<uint8_t[]>(plan.data.size());
  std::ranges::copy(plan.data, info.tilingData.get());
  return true;
}

}  // namespace tilecheck_drop_in

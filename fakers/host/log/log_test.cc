#include <gmock/gmock.h>

#include "fakers/host/log/dlog.h"
#include "fakers/host/log/op_log.h"
#include "fakers/host/testing/probe_transcript.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

TEST(Log, EvaluatesArgumentsOnlyForWantedLines) {
  ProbeTranscript transcript;
  int evaluated = 0;
  OP_LOGD("Op", "step %d", ++evaluated);
  EXPECT_EQ(CheckLogLevel(OP, DLOG_INFO), 0);
  transcript.log_level = LogLevel::kInfo;
  OP_LOGI(std::string("Op"), "step %d", ++evaluated);
  dlog_warn(OP, "100%%");
  DlogRecord(OP, DLOG_ERROR, "%s", "direct");
  EXPECT_THAT(transcript.lines, ElementsAre("info: step 1", "warning: 100%", "error: direct"));
  EXPECT_EQ(dlog_getlevel(OP, nullptr), DLOG_INFO);
}

TEST(Log, StructuredErrorsKeepTheirTextAsText) {
  ProbeTranscript transcript;
  OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON("Op", "x", Ops::Base::ToString(gert::Shape{2, 3}), "needs {0} or %s");
  OP_LOGE_FOR_INVALID_TENSORNUM("Op", std::string("xs"), 0, "1");
  OP_LOGE_FOR_INVALID_DTYPE("Op", "y", Ops::Base::ToString(ge::DT_INT8).c_str(), static_cast<const char*>(nullptr));
  REPORT_PREDEFINED_ERR_MSG("E1", {"key"}, {"value"});
  EXPECT_THAT(transcript.lines,
              ElementsAre("error: x: shape is [2, 3]: needs {0} or %s", "error: xs: tensor count is 0, expected 1",
                          "error: y: dtype is DT_INT8, expected (null)", "error: E1 key=value"));
}

TEST(Log, ChecksLeaveTheFunction) {
  ProbeTranscript transcript;
  const auto check = [](const int* rank) {
    OP_CHECK_NULL_WITH_CONTEXT(nullptr, rank);
    OP_CHECK_IF(*rank > 8, OP_LOGE("Op", "rank %d", *rank), return ge::GRAPH_PARAM_INVALID);
    return ge::GRAPH_SUCCESS;
  };
  const int ranks[] = {8, 9};
  EXPECT_EQ(check(nullptr), ge::GRAPH_FAILED);
  EXPECT_EQ(check(&ranks[0]), ge::GRAPH_SUCCESS);
  EXPECT_EQ(check(&ranks[1]), ge::GRAPH_PARAM_INVALID);
  EXPECT_THAT(transcript.lines, ElementsAre("error: rank is null", "error: rank 9"));
}

}  // namespace
}  // namespace tilecheck

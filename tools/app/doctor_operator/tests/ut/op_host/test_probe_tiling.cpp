// An existing test, as `tilecheck gtest` finds them.
#include <gtest/gtest.h>

#include "tiling_case_executor.h"

TEST(ProbeTiling, AcceptsEightElements) {
  const gert::TilingContextPara::TensorDescription x({{8}, {8}}, ge::DT_FLOAT, ge::FORMAT_ND);
  int compile_info = 0;
  TilingInfo plan;
  EXPECT_TRUE(ExecuteTiling(gert::TilingContextPara("Probe", {x}, {x}, &compile_info), plan));
}

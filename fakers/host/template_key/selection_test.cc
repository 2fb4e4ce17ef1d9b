#include "fakers/host/template_key/selection.h"

#include "fakers/host/template_key/template_argument.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

#define WIDE 40
#define BOTH_TAILS ASCENDC_TPL_BOOL_SEL(tail, false, 1U)
constexpr uint64_t kHalf = 1;
constexpr uint64_t kBfloat = 27;

ASCENDC_TPL_ARGS_DECL(Sample, ASCENDC_TPL_DTYPE_DECL(type, kHalf, kBfloat, 0),
                      ASCENDC_TPL_UINT_DECL(mode, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 1, 10, 12, WIDE),
                      ASCENDC_TPL_BOOL_DECL(tail, 0, 1), );
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY),
                                     ASCENDC_TPL_DTYPE_SEL(type, kHalf),
                                     ASCENDC_TPL_UINT_SEL(mode, ASCENDC_TPL_UI_RANGE, 1, 10, 11), BOTH_TAILS,
                                     ASCENDC_TPL_TILING_STRUCT_SEL(OnlyTheKernelKnows<1, 2>)),
                ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DTYPE_SEL(type, kernel::kUnknown),
                                     ASCENDC_TPL_UINT_SEL(mode, ASCENDC_TPL_UI_LIST, WIDE),
                                     ASCENDC_TPL_BOOL_SEL(tail, 0)), )

TEST(TemplateKey, PacksValuesAndIndexesFromBitZero) {
  EXPECT_EQ(GET_TPL_TILING_KEY(kBfloat, 11, 1), 27 | (1 << 8) | (1 << 12));
  EXPECT_EQ(GET_TPL_TILING_KEY(0, WIDE), 3 << 8);
  EXPECT_EQ(GET_TPL_TILING_KEY(0, 13, 0), INVALID_TILING_KEY);
  EXPECT_EQ(WhyNoKernelHas(INVALID_TILING_KEY), "mode=13 is not among the values of its ASCENDC_TPL_UINT_DECL");
}

TEST(TemplateKey, NamesTheFieldsOfAKeyThatNoRowHas) {
  std::filesystem::current_path(BinaryPath(""));  // This file is read again, by the path that it was compiled under.
  EXPECT_TRUE(TemplateKeysKnown());
  EXPECT_EQ(WhyNoKernelHas(GET_TPL_TILING_KEY(kHalf, 11, 1)), std::nullopt);
  EXPECT_EQ(WhyNoKernelHas(GET_TPL_TILING_KEY(kBfloat, WIDE, 0)), std::nullopt);
  EXPECT_EQ(WhyNoKernelHas(GET_TPL_TILING_KEY(kHalf, 12, 0)), "no row of ASCENDC_TPL_SEL has type=1, mode=12, tail=0");
  const uint64_t key = GET_TPL_TILING_KEY(kBfloat, 10, 0);
  EXPECT_EQ(WhyNoKernelHas(key), "no row of ASCENDC_TPL_SEL has type=27, mode=10, tail=0");
  ForgetTemplateUse();
  EXPECT_EQ(WhyNoKernelHas(key), std::nullopt);
}

TEST(TemplateKey, SaysNothingWhenTheKernelMaySeeOtherRows) {
  const ScratchFolder folder;
  const auto judge = [](const std::string& file, const char* rows) {
    KeyLayout* layout = DeclareKey({ASCENDC_TPL_BOOL_DECL(tail, 0, 1)});
    SelectKernels(file.c_str(), rows);
    return WhyNoKernelHas(EncodeKey(layout, {1})).has_value();
  };
  const char* rows = R"((("tail", 0)))";
  EXPECT_TRUE(judge(folder.Write("plain.h", "#ifndef GUARD\n#endif\n"), rows));
  EXPECT_FALSE(judge(folder.Write("plain.h", ""), R"((("tail", 0)), ROWS_FROM_ELSEWHERE)"));
  EXPECT_FALSE(judge(folder.Write("by_dtype.h", " # if ORIG_DTYPE_X == 1\n#endif\n"), rows));
  EXPECT_FALSE(judge("no_such_file.h", rows));
}

}  // namespace
}  // namespace tilecheck
